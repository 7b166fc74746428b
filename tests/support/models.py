"""The local models, in the directory that Viva itself uses."""

import os
from functools import cache
from pathlib import Path

import platformdirs
import pytest

from providers.model_store import ModelStore

CACHE = platformdirs.user_cache_path("viva", appauthor=False)
STORE = ModelStore(
    Path(os.environ.get("VIVA_MODEL_DIR") or CACHE / "models"),
    os.environ.get("HF_ENDPOINT") or "https://huggingface.co",
)
KNOWN_MODEL_ERROR = pytest.mark.xfail(reason="the shipped adapter gets this wrong", raises=AssertionError)
"""For an expectation that a better-trained adapter should meet."""


@cache
def get_shared_judge():
    """Return one judge for the whole run: loading its models is most of the cost of starting a server."""
    from marking.offline import OfflineJudge

    return OfflineJudge(STORE)
