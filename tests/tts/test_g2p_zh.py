import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypinyin.pinyin_dict import pinyin_dict

from language.numbers_zh import spell_numbers
from tts.local.kokoro import convert_to_phonemes
from tts.text.g2p_zh import convert_to_pinyin
from tts.text.normalization import normalize_for_speech


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("99.5%", "百分之九十九点五"),
        ("0.75", "零点七五"),
        ("v1.2.3", "v一点二点三"),
        ("16和110", "十六和一百一十"),
        ("1024", "一千零二十四"),
        ("10,000", "一万"),
        ("100,050,000", "一亿零五万"),
        ("2024年", "二零二四年"),
        ("第2个有2个", "第二个有两个"),
        ("-128到127", "负一百二十八到一百二十七"),
        ("UTF-8", "UTF-八"),
        ("3-5", "三到五"),
        ("65535", "六五五三五"),
    ],
)
def test_numbers_are_spelt_as_they_are_said(text, spoken):
    assert spell_numbers(text) == spoken


@pytest.mark.parametrize(
    ("text", "pinyin"),
    [
        ("重载", "chong2 zai4"),
        ("重要", "zhong4 yao4"),
        ("行锁", "hang2 suo3"),
        ("执行内容", "zhi2 xing2 nei4 rong2"),
        ("调优", "tiao2 you1"),
        ("严重用户", "yan2 zhong4 yong4 hu4"),
    ],
)
def test_polyphonic_characters_get_the_right_pinyin(text, pinyin):
    assert [syllable for word in convert_to_pinyin(text) for syllable in word] == pinyin.split()


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("超过3/4", "超过四分之三"),
        ("1/2个", "二分之一个"),
        ("HTTP/2", "HTTP/二"),
        ("等2分钟或2 周", "等两分钟或两 周"),
        ("第 2 行，2月，2级缓存", "第 二 行，二月，二级缓存"),
        ("$1,200和¥2和€3.5", "一千二百美元和两元和三点五欧元"),
        ("2024-02-09", "二零二四年二月九日"),
        ("2023/11/30 08:05:02", "二零二三年十一月三十日 八点零五分两秒"),
        ("2020-2024年", "二零二零到二零二四年"),
        ("ISO-8859-1和arm64-8", "ISO-八千八百五十九-一和arm六十四-八"),
        ("凌晨2:15", "凌晨两点十五分"),
        ("9:00-18:30", "九点到十八点三十分"),
        ("6:3:1", "六比三比一"),
        ("比例是1:10", "比例是一比十"),
        ("10.0.0.1:80", "十点零点零点一:八十"),
        ("10%-20%", "百分之十到百分之二十"),
        ("2ms到50 ms", "两毫秒到五十毫秒"),
    ],
)
def test_notations_are_spelt_after_normalization(text, spoken):
    assert spell_numbers(normalize_for_speech(text, "zh")) == spoken


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text("0129-/:.,$%第个ms "))
def test_no_digit_remains(text):
    assert not any(character.isascii() and character.isdigit() for character in spell_numbers(text))


@pytest.mark.parametrize(
    ("character", "syllable", "texts"),
    [
        ("长", "chang2", "长字符串 链表那么长 长任务 耗时长 长列表"),
        ("长", "zhang3", "内存增长 长什么样 组长"),
        ("重", "chong2", "给消息去重 查重 任务重跑 重放"),
        ("重", "zhong4", "权重 负担很重 重量级锁 重点 重要"),
        ("弹", "tan2", "从栈顶弹出 弹框 弹层 弹性"),
        ("弹", "dan4", "弹幕 子弹"),
        ("行", "hang2", "第12行 行格式 匹配的行 十万行数据 按行读取"),
        ("行", "xing2", "串行化 进行 这样就行 并行度 行为 可行性 自行处理"),
        ("还", "huan2", "把连接还回去 还给线程池"),
        ("还", "hai2", "还回答了 还有 还要"),
        ("调", "tiao2", "把阈值调低 超时调长"),
        ("调", "diao4", "调接口 回调 调用"),
        ("为", "wei2", "队列为空 结果为真 容量为10 设为 不为空"),
        ("为", "wei4", "为什么 是因为 为每个请求 为接口加锁 为了"),
    ],
)
def test_context_selects_the_reading(character, syllable, texts):
    for text in texts.split():
        syllables = [each for word in convert_to_pinyin(text) for each in word]
        assert syllables[spell_numbers(text).index(character)] == syllable, text


def test_english_terms_keep_english_phonemes():
    assert convert_to_phonemes("线程用 map 吗？") == "ɕjɛ↘nꭧʰə↗ŋ jʊ↘ŋ mˈæp ma?"


def test_every_syllable_has_phonemes():
    examples = {readings.split(",")[0]: chr(code) for code, readings in pinyin_dict.items() if 0x4E00 <= code <= 0x9FA5}
    assert all(convert_to_phonemes(char) for char in examples.values())
