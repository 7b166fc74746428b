"""Mandarin grapheme-to-phoneme (G2P) conversion to numbered pinyin, with numbers spelt out."""

import re
from itertools import product

import rjieba
from pypinyin import Style, lazy_pinyin
from pypinyin.constants import PHRASES_DICT

from language.numbers_zh import spell_numbers
from language.text import HAN

# Runs of Han characters, runs of Latin words, and single punctuation marks.
_RUN = re.compile(rf"([{HAN}]+)|([A-Za-zÀ-ɏ]+(?:[ '’.-][A-Za-zÀ-ɏ]+)*)|([,.!?;:，。！？；：、…—])")
_TO_ASCII_PUNCTUATION = str.maketrans("，。！？；：、", ",.!?;:,")

# Outside a dictionary phrase pypinyin uses a character's first reading. These are the usual ones in technical text.
_STANDALONE_READINGS = {"长": "chang2", "重": "chong2", "弹": "tan2", "行": "hang2", "为": "wei2"}
# Contexts that select a reading, with precedence over the dictionary and _STANDALONE_READINGS.
_POLYPHONES = {
    "chong2": "重(?=[载写入排试传连启建构置绘定发放复新做命用平哈])|(?<=可)重",
    "zhong4": "(?<=[很太更较最过越偏么加着注看繁尊惨隆])重|重(?=[量度心点要视大])",  # "heavy"
    "hang2": "行(?=[锁级数号列记内])|(?<=[一二两三四五六七八九十百千万每多单几整该按换令新末首空逐某各此本跨])行",
    "xing2": "(?<=[就都也才还不可串并进执运流推盛随])行|行(?=不行|[吗吧])",  # "is acceptable", or as a verb
    "tiao2": "调(?=[优参整试节大小高低长短快慢成为])",  # before a result complement
    "diao4": "调(?=[用度])|(?<=回)调",
    "chang2": "长(?=[连度事轮时期])|(?<=[变定最很多过太])长",
    "zhang3": "(?<=[增成生组队部班家校])长|长(?=[得出成大]|什么|[这那]样)",
    "huan2": "还(?=回(?![答复调滚])|给)|(?<=[归返退借])还",
    # The preposition "for".
    "wei4": "^为(?=..)(?![空零一二两三四五六七八九十真假主止例准])|(?<=因)为|为(?=[了何此啥每各你我他它]|什么)",
    "dan4": "(?<=[子炸导])弹|弹(?=幕)",
    "zai4": "(?<=[重加负下挂卸装])载",
    "se4": "(?<=[阻拥])塞",
    "mu2": "模(?=板)",
    "en1": "嗯",
}
_POLYPHONE = re.compile("|".join(f"(?P<{syllable}>{context})" for syllable, context in _POLYPHONES.items()))


def convert_to_pinyin(text: str) -> list[list[str] | str]:
    """Return each Mandarin word as a list of syllables (["xian4", "cheng2"]), and other tokens as strings."""
    result: list[list[str] | str] = []
    for han, latin, punctuation in _RUN.findall(spell_numbers(text)):
        if not han:
            result.append(latin or punctuation.translate(_TO_ASCII_PUNCTUATION))
            continue
        for word, start, _ in rjieba.tokenize(han):
            # A single-character word takes its context from its neighbours; a longer word is its own context.
            result.append(_get_syllables(word, han, start) if len(word) == 1 else _get_syllables(word, word, 0))
    return result


def _get_syllables(word: str, context: str, start: int) -> list[str]:
    syllables = lazy_pinyin(word, Style.TONE3, neutral_tone_with_five=True)
    for index, character in enumerate(word[: len(syllables)]):
        if polyphone := _POLYPHONE.match(context, start + index):
            syllables[index] = str(polyphone.lastgroup)
        elif character in _STANDALONE_READINGS and not _is_in_phrase(word, index):
            syllables[index] = _STANDALONE_READINGS[character]
    return [syllable for syllable in syllables if syllable.isascii()]  # pypinyin returns unknown characters as is.


def _is_in_phrase(word: str, index: int) -> bool:
    """Return whether a phrase of pypinyin's dictionary covers the character at `index`."""
    spans = product(range(index + 1), range(index + 1, len(word) + 1))
    return any(word[start:stop] in PHRASES_DICT for start, stop in spans)
