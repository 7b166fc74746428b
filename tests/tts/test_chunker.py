import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tts.text.chunker import MAX_WIDTH, Chunker, get_display_width, split_into_chunks

TOKENS = st.lists(st.text("好的线程ab9 .,!?:。，！“”()*`\n", max_size=40) | st.text(max_size=200), max_size=20)


def feed_tokens(tokens):
    chunker = Chunker()
    return [chunk for token in tokens for chunk in chunker.feed(token)] + chunker.flush()


@pytest.mark.parametrize(
    ("tokens", "chunks"),
    [
        (["命中率是99", ".", "5%。"], ["命中率是99.5%。"]),
        (["Try Node", ".", "js v1", ".", "2", ".", "3", ". Then go."], ["Try Node.js v1.2.3.", " Then go."]),
        (["About 10", ",", "000 users."], ["About 10,000 users."]),
        (["At 10", ":", "30, we met."], ["At 10:30,", " we met."]),
        ("他问“为什么？”我没答。", ["他问“为什么？”", "我没答。"]),
        ('He asked "why?" I left.', ['He asked "why?"', " I left."]),
        ("Hi. Use a pool, e.g. Hikari vs. Druid. Why?", ["Hi.", " Use a pool, e.g. Hikari vs. Druid.", " Why?"]),
        ("Is max(a, b) the same as a ? a : b here?", ["Is max(a, b) the same as a ? a : b here?"]),
        ("1. First\n2. Second", ["1. First\n", "2. Second"]),
        ("好的,请继续!还有呢?", ["好的,", "请继续!", "还有呢?"]),
        ("……，好。", ["……，好。"]),
    ],
)
def test_text_is_split_only_at_clause_boundaries(tokens, chunks):
    assert feed_tokens(tokens) == chunks


def test_the_first_chunk_is_a_clause_and_the_rest_are_sentences():
    assert split_into_chunks("好的，我们继续，下一题。先说原理，再举例。") == [
        "好的，",
        "我们继续，下一题。",
        "先说原理，再举例。",
    ]


def test_chinese_is_released_without_waiting_for_more():
    assert Chunker().feed("你好。请介绍") == ["你好。"]
    assert Chunker().feed("你好。") == ["你好。"]


def test_text_without_punctuation_is_split_at_the_maximum_width():
    assert Chunker().feed("线" * 200) == ["线" * 50] * 3


def test_the_maximum_width_splits_between_words():
    assert all(
        set(chunk.split()) == {"ConcurrentHashMap"}
        for chunk in split_into_chunks("ConcurrentHashMap " * 30 + "ConcurrentHashMap")
    )
    assert sum(chunk.count("99.5") for chunk in split_into_chunks("命中率99.5" * 60)) == 60


@settings(derandomize=True, deadline=None)
@given(TOKENS)
def test_chunks_are_the_input_however_it_arrives(tokens):
    text = "".join(tokens)
    chunks = feed_tokens(tokens)
    assert "".join(chunks) == text
    assert chunks == split_into_chunks(text)
    assert all(0 < get_display_width(chunk) <= MAX_WIDTH for chunk in chunks)
