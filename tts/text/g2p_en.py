"""English grapheme-to-phoneme (G2P) conversion to IPA, with pronunciations for technical terms."""

import re
import threading
from functools import cache

from piper_tts.phonemize_espeak import EspeakPhonemizer

_TERMS = {
    "async": "eigh sink",
    "await": "a wait",
    "cglib": "C G lib",
    "epoll": "E poll",
    "innodb": "inno D B",
    "ioc": "I O C",
    "js": "J S",
    "json": "jason",
    "mybatis": "my battis",
    "myisam": "my eye sam",
    "mysql": "my sequel",
    "nginx": "engine X",
    "nosql": "no sequel",
    "postgresql": "post gress Q L",
    "redis": "reddiss",
    "redo": "ree do",
    "sql": "sequel",
    "vue": "view",
}
_CAPITAL_WORDS = {"ALL", "AND", "BY", "DOM", "GET", "IN", "KEY", "NET", "NOT", "ON", "OR", "PUT", "RAM", "SET", "SYN"}
_lock = threading.Lock()  # eSpeak keeps its state in globals.
_get_phonemizer = cache(EspeakPhonemizer)


def respell_terms(text: str) -> str:
    return re.sub("[A-Za-z]+", lambda match: _respell_word(match[0]), text)


def _respell_word(word: str) -> str:
    if term := _TERMS.get(word.lower()):
        return term
    if word.isupper() and 1 < len(word) <= 3 and word not in _CAPITAL_WORDS:
        return " ".join(word).replace("A", "eigh")  # A lone "A" would be read as the article.
    return word


def convert_to_phonemes(text: str) -> str:
    with _lock:
        return " ".join("".join(sentence) for sentence in _get_phonemizer().phonemize("en-us", respell_terms(text)))
