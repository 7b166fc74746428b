from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from asr.hotword_correction import MatchKind, find_candidates


def list_candidates(text, *terms):
    return [(text[each.start : each.stop], each.term, each.match_kind) for each in find_candidates(text, terms)]


@pytest.mark.parametrize(
    ("text", "actual", "term", "match_kind"),
    [
        ("多个现成共享内存", "现成", "线程", MatchKind.SAME_SOUND),
        ("默认比较地质", "地质", "地址", MatchKind.OTHER_TONES),
        ("每个京城都独立", "京城", "进程", MatchKind.NEAR),
        ("用的是B+数", "B+数", "B+ 树", MatchKind.SAME_SOUND),
        ("底层是hashmap。", "hashmap", "HashMap", MatchKind.SAME_WORDS),
        ("a hash map is used", "hash map", "HashMap", MatchKind.SAME_SOUND),
        ("走的是T C P协议", "T C P", "TCP", MatchKind.SAME_SOUND),
        ("we used Cafka there", "Cafka", "Kafka", MatchKind.NEAR),
    ],
)
def test_homophones_and_misspellings_are_candidates(text, actual, term, match_kind):
    assert list_candidates(text, term) == [(actual, term, match_kind)]


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("所以很慢", ["索引"]),
        ("这里用了进程", ["线程"]),
        ("用的是悲观锁", ["乐观锁"]),
        ("出现，成功了", ["线程"]),
        ("先赋值再复制", ["赋值", "复制"]),
        ("it is mutable", ["immutable"]),
        ("over HTTP", ["HTTPS"]),
        ("two indexes", ["index"]),
        ("written in C", ["C++", "C#"]),
        ("it is on the net", ["O(n)", ".NET"]),
    ],
)
def test_different_words_are_not_candidates(text, terms):
    assert list_candidates(text, *terms) == []


@settings(derandomize=True, max_examples=100, deadline=None)
@given(*[st.text("线程现成地址质㐂鿿 ，.+#-abAB1é😊", max_size=size) for size in (30, 4, 4)])
def test_candidates_never_overlap(text, one, other):
    spans = find_candidates(text, [one, other])
    assert all(0 <= each.start < each.stop <= len(text) for each in spans)
    assert all(left.stop <= right.start for left, right in pairwise(spans))
