"""The fallback voice: eSpeak NG, which sounds robotic but needs no download."""

import ctypes
import os
import threading
from functools import cache

import espeakng_loader

from audio.pcm import Samples, to_float
from language.text import Language
from providers.errors import ProviderError
from tts.text import g2p_en, g2p_zh

_VOICES = {"zh": b"cmn-latn-pinyin", "en": b"en-us"}
# From speak_lib.h.
_OUTPUT_SYNCHRONOUS, _DONT_EXIT, _CHARS_UTF8 = 2, 0x8000, 1

_lock = threading.Lock()  # The library keeps its state in globals.
_chunks: list[bytes] = []


def _collect_samples(samples: int | None, count: int, _events: int | None) -> int:
    if samples and count > 0:
        _chunks.append(ctypes.string_at(samples, 2 * count))
    return 0


_callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)(_collect_samples)


@cache
def _load_library() -> tuple[ctypes.CDLL, int]:
    library = ctypes.CDLL(espeakng_loader.get_library_path())
    rate = library.espeak_Initialize(_OUTPUT_SYNCHRONOUS, 0, os.fsencode(espeakng_loader.get_data_path()), _DONT_EXIT)
    if rate <= 0:
        raise ProviderError("eSpeak NG could not start.", remedy="Reinstall the espeakng-loader package.")
    library.espeak_SetSynthCallback(_callback)
    return library, rate


class Espeak:
    name = "espeak-ng"

    def __init__(self, language: Language) -> None:
        self._language = language
        with _lock:
            self._library, self.sample_rate = _load_library()

    def render_text(self, text: str) -> Samples:
        if self._language == "zh":
            text = " ".join(
                word if isinstance(word, str) else " ".join(word) for word in g2p_zh.convert_to_pinyin(text)
            )
        else:
            text = g2p_en.respell_terms(text)
        data = text.encode()
        with _lock:
            _chunks.clear()
            self._library.espeak_SetVoiceByName(_VOICES[self._language])
            self._library.espeak_Synth(data, ctypes.c_size_t(len(data) + 1), 0, 0, 0, _CHARS_UTF8, None, None)
            return to_float(b"".join(_chunks))
