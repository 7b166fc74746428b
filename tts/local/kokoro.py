"""The Mandarin voice: Kokoro on onnxruntime. English terms in a sentence get English phonemes."""

import logging
import math
import re
from pathlib import Path

import numpy as np
import orjson
from pypinyin.contrib.tone_convert import to_finals, to_initials

from audio.pcm import Samples
from providers.errors import ProviderError
from providers.model_store import ModelStore
from tts.local.engine import load_onnx_model
from tts.text import g2p_en, g2p_zh

logger = logging.getLogger(__name__)

REPO = "onnx-community/Kokoro-82M-v1.0-ONNX"
SPEAKER, ACCENT = "zf_xiaoxiao", "af_heart"
_STYLES_SHAPE = (510, 1, 256)
_TIMBRE = slice(128)
"""The half of a style vector that the decoder reads; the other half sets duration and pitch."""


def _parse_table(pairs: str) -> dict[str, str]:
    return dict(pair.split("=") for pair in pairs.split())


# The model's phoneme set: IPA, with a tone arrow directly after the vowel.
_INITIALS = _parse_table("b=p p=pʰ d=t t=tʰ g=k k=kʰ h=x j=ʨ q=ʨʰ x=ɕ zh=ꭧ ch=ꭧʰ sh=ʂ r=ɻ z=ʦ c=ʦʰ")
_FINALS = _parse_table(
    "e=ɤ en=ən eng=əŋ er=ɚ o=wo ao=au ang=aŋ ong=ʊŋ ia=ja ie=je iao=jau iou=jou ian=jɛn iang=jaŋ ing=iŋ iong=jʊŋ "
    "ua=wa uo=wo uai=wai uei=wei uan=wan uen=wən uang=waŋ ueng=wəŋ v=y ve=ɥe van=ɥɛn vn=yn"
)
_TONES = {"1": "→", "2": "↗", "3": "↓", "4": "↘"}
# It was trained on single letters for English diphthongs and affricates, and without length marks.
_ENGLISH = _parse_table("eɪ=A aɪ=I aʊ=W oʊ=O ɔɪ=Y dʒ=ʤ tʃ=ʧ ɚ=əɹ ɜː=ɜɹ ɐ=ə ɾ=T ː=")
# The Mandarin speaker renders an unaspirated p, t or k as b, d or g.
_ASPIRATED = re.compile("(?<!s)[ptk](?=[ɹlwj]?[ˈˌ])")
_ENGLISH_PHONEME = re.compile("|".join(_ENGLISH))


class Kokoro:
    sample_rate = 24_000

    def __init__(self, store: ModelStore, thread_count: int) -> None:
        # Fetch the small files first: the model is unusable without them.
        speaker, accent = (f"voices/{name}.bin" for name in (SPEAKER, ACCENT))
        # A manually populated directory that has only the speaker file must work offline.
        has_speaker_only = (store.directory / REPO / speaker).exists() and not (
            store.directory / REPO / accent
        ).exists()
        self._styles = _load_styles(store.fetch_file(REPO, speaker))
        self.name = f"kokoro-1.0-{SPEAKER}"
        if not has_speaker_only:
            # The Mandarin speaker slurs English terms. Keep its prosody and average its timbre with the English one.
            try:
                english_timbre = _load_styles(store.fetch_file(REPO, accent))[..., _TIMBRE]
                self._styles[..., _TIMBRE] = (self._styles[..., _TIMBRE] + english_timbre) / 2
                self.name += f"-{ACCENT}"
            except ProviderError as error:
                logger.warning("English terms in Mandarin will be less clear. %s", error)
        self._phoneme_ids: dict[str, int] = orjson.loads(store.fetch_file(REPO, "tokenizer.json").read_bytes())[
            "model"
        ]["vocab"]
        self._model = load_onnx_model(store.fetch_file(REPO, "onnx/model_quantized.onnx"), thread_count)

    def render_text(self, text: str) -> Samples:
        ids = [self._phoneme_ids[phoneme] for phoneme in convert_to_phonemes(text) if phoneme in self._phoneme_ids]
        # There is one style vector for each supported input length.
        max_length = len(self._styles) - 1
        parts = [self._run_model(ids[start : start + max_length]) for start in range(0, len(ids), max_length)]
        return np.concatenate(parts) if parts else np.zeros(0, np.float32)

    def _run_model(self, ids: list[int]) -> Samples:
        inputs = {
            "input_ids": np.array([[0, *ids, 0]], np.int64),
            "style": self._styles[len(ids) - 1],
            "speed": np.ones(1, np.float32),
        }
        return np.ravel(self._model.run(None, inputs)[0])


def _load_styles(path: Path) -> Samples:
    styles = np.fromfile(path, "<f4")
    if styles.size != math.prod(_STYLES_SHAPE) or not styles.any():
        raise ProviderError(f"{path} is damaged.", remedy="Delete it, and it will be downloaded again.")
    return styles.reshape(_STYLES_SHAPE)


def convert_to_phonemes(text: str) -> str:
    phonemes = ""
    for word in g2p_zh.convert_to_pinyin(text):
        if isinstance(word, list):
            phonemes += " " + "".join(map(_convert_syllable, word))
        elif word[0].isalpha():
            term = _ASPIRATED.sub(r"\g<0>ʰ", g2p_en.convert_to_phonemes(word))
            phonemes += " " + _ENGLISH_PHONEME.sub(lambda match: _ENGLISH[match[0]], term)
        else:
            phonemes += word
    return phonemes.strip()


def _convert_syllable(pinyin: str) -> str:
    initial, final = to_initials(pinyin, strict=True), to_finals(pinyin, strict=True) or "en"
    if final == "i" and initial in {"z", "c", "s", "zh", "ch", "sh", "r"}:
        final = "ɨ"
    rhyme = _FINALS.get(final, final)
    vowel = rhyme.rstrip("nŋ")
    return _INITIALS.get(initial, initial) + vowel + _TONES.get(pinyin[-1], "") + rhyme[len(vowel) :]
