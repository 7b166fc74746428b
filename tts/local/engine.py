"""The interface of a local TTS engine, and ONNX model loading."""

from pathlib import Path
from typing import Protocol

import onnxruntime

from audio.pcm import Samples
from providers.errors import ProviderError


class Engine(Protocol):
    name: str
    sample_rate: int

    def render_text(self, text: str) -> Samples: ...


def load_onnx_model(path: Path, thread_count: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = thread_count
    # Idle threads must not spin on cores that ASR needs, and the arena would retain the longest sentence's memory.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_cpu_mem_arena = False
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no narrower base.
        raise ProviderError(f"{path} is damaged.", remedy="Delete it, and it will be downloaded again.") from error
