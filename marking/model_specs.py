"""The judge's models: each is a base model from the hub, with an adapter that ships with Viva."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

_MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_MDEBERTA = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
_ADAPTER_DIRECTORY = Path(__file__).parent / "adapters"


@dataclass(frozen=True, slots=True)
class ModelSpec:
    name: str
    repository: str
    adapter_path: Path

    def get_directory_name(self) -> str:
        """Return the converted model's directory name, which changes with the adapter."""
        return f"judge-{self.name}-{hashlib.sha256(self.adapter_path.read_bytes()).hexdigest()[:12]}"


ENTAILMENT_MODEL = ModelSpec("entailment", _MDEBERTA, _ADAPTER_DIRECTORY / "entailment.safetensors")
"""Decides entailment, which makes marks."""
SMALL_MODEL = ModelSpec("small", _MINILM, _ADAPTER_DIRECTORY / "small.safetensors")
"""Classifies requests and rates candidate key points."""
STRUCTURE_MODEL = ModelSpec("structure", _MINILM, _ADAPTER_DIRECTORY / "structure.safetensors")
"""Finds the parts of a story or of an account of a project."""
RELEVANCE_MODEL = ModelSpec("relevance", _MINILM, _ADAPTER_DIRECTORY / "relevance.safetensors")
"""Estimates whether a text bears on a key point. It uses only the base model's embedding table."""

MODEL_SPECS = {spec.name: spec for spec in (ENTAILMENT_MODEL, SMALL_MODEL, STRUCTURE_MODEL)}
"""The transformer models."""
