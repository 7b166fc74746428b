"""The English voice: Piper on onnxruntime."""

import re

import numpy as np
import orjson
from piper_tts import PiperConfig, PiperVoice

from audio.pcm import Samples
from language.text import HAN
from providers.model_store import ModelStore
from tts.local.engine import load_onnx_model
from tts.text import g2p_en

REPO = "rhasspy/piper-voices"
MODEL = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"


class Piper:
    name = "piper-en_US-ljspeech-medium"

    def __init__(self, store: ModelStore, thread_count: int) -> None:
        config = PiperConfig.from_dict(orjson.loads(store.fetch_file(REPO, f"{MODEL}.json").read_bytes()))
        self._voice = PiperVoice(load_onnx_model(store.fetch_file(REPO, MODEL), thread_count), config)
        self.sample_rate = config.sample_rate

    def render_text(self, text: str) -> Samples:
        known = self._voice.config.phoneme_id_map
        phonemes = [
            phoneme
            for phoneme in g2p_en.convert_to_phonemes(re.sub(f"[{HAN}]+", _romanize_han, text))
            if phoneme in known
        ]
        return np.asarray(self._voice.phoneme_ids_to_audio(self._voice.phonemes_to_ids(phonemes)), np.float32)


def _romanize_han(name: re.Match[str]) -> str:
    """Return pinyin, because eSpeak pronounces each Han character as "Chinese letter"."""
    from pypinyin import lazy_pinyin

    return f" {' '.join(lazy_pinyin(name[0]))} "
