import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tts.text.chunker import split_into_chunks
from tts.text.normalization import normalize_for_speech


@pytest.mark.parametrize(
    ("text", "mandarin", "english"),
    [
        ("O(n)", "O n", "O of n"),
        ("O(nlogn)", "O n log n", "O of n log n"),
        ("O(n²)", "O n 的平方", "O of n squared"),
        ("O(2^n)", "O 2 的 n 次方", "O of 2 to the power of n"),
        ("O(n!)", "O n 的阶乘", "O of n factorial"),
        ("B+", "B 加", "B plus"),
        ("C++", "C 加加", "C plus plus"),
        ("i++", "i 加加", "i plus plus"),
        ("--i", "减减 i", "minus minus i"),
        ("==", "双等号", "double equals"),
        ("a !== b", "a 不全等于 b", "a not double equals b"),
        ("a<=b", "a 小于等于 b", "a less than or equal to b"),
        ("(n - 1) & hash", "n 减 1 与 hash", "n minus 1 and hash"),
        ("n % 2", "n 模 2", "n modulo 2"),
        ("LIKE '%x'", "LIKE ' 百分号 x'", "LIKE ' percent x'"),
        ("C#", "C sharp", "C sharp"),
        (".NET", "点 NET", "dot NET"),
        ("user_id_map", "user id map", "user id map"),
        ("`__init__`", "双下划线 init", "dunder init"),
        ("a * b", "a 乘 b", "a times b"),
        ("a*b*c", "a 乘 b 乘 c", "a times b times c"),
        ("SELECT *", "SELECT 星号", "SELECT star"),
        ("count(*)", "count 星号", "count star"),
        ("*args, **kwargs", "星号 args, 双星号 kwargs", "star args, double star kwargs"),
        ("List<List<String>>", "List List String", "List List String"),
        ("int[]", "int 数组", "int array"),
        ("#{}", "井号大括号", "hash braces"),
        ("3~5", "3到5", "3 to 5"),
    ],
)
def test_code_is_expanded_into_words(text, mandarin, english):
    assert (normalize_for_speech(text, "zh"), normalize_for_speech(text, "en")) == (mandarin, english)


@pytest.mark.parametrize(
    "text", ["命中率是99.5%。", "Node.js v1.2.3", "10,000 users.", "TCP/IP isn't UTF-8", "a $5 fee"]
)
def test_plain_text_is_unchanged(text):
    assert normalize_for_speech(text, "zh") == normalize_for_speech(text, "en") == text


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("**重点**\n## 标题\n- 第一\n* 第二\n> 引用\n---\n", ["重点", "标题", "第一", "第二", "引用"]),
        ("**重点，很重要**。*还有。这个*", ["重点，", "很重要。", "还有。", "这个"]),
        ("See *the* [guide](https://example.org/a) ~~now~~", ["See the guide now"]),
        ("*Well, that is fine.*", ["Well,", "that is fine."]),
        ("```java\nfoo\n```\n", ["foo"]),
        ("| a | b |\n|---|---|\n", ["a b"]),
    ],
)
def test_markdown_is_removed_across_chunks(markdown, expected):
    assert [text for chunk in split_into_chunks(markdown) if (text := normalize_for_speech(chunk, "zh"))] == expected


@pytest.mark.parametrize("text", ["", "”", "……", "😊", " \n", "**", "___", "？！", "\u200b"])
def test_text_without_letters_or_digits_is_empty(text):
    assert normalize_for_speech(text, "zh") == ""


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("O(n)^*_`#<>[]{}+-=$%.线2 \n") | st.text(), st.sampled_from(["zh", "en"]))
def test_output_never_contains_markup(text, language):
    normalized = normalize_for_speech(text, language)
    assert not normalized or any(char.isalnum() for char in normalized)
    assert not set(normalized) & set("*_`#<>[]{}\n\0")
    assert normalized.count("线") == text.count("线")
