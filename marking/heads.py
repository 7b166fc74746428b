"""The trained parts of a model: the adapter that is merged into its base, and the linear heads on its output."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file

_HEADS_FILENAME = "heads.safetensors"

type TokenIds = tuple[int, ...]
type Floats = NDArray[np.float32]
type Weights = dict[str, Floats]


@dataclass(frozen=True, slots=True)
class Entailment:
    """The probabilities of how an answer relates to one hypothesis, and the answer's tokens that show it."""

    covered: float
    partial: float
    missed: float
    wrong: float
    evidence: range


class Heads:
    def __init__(self, directory: Path) -> None:
        self._weights = load_file(directory / _HEADS_FILENAME)

    def project_states(self, head: str, states: Floats) -> Floats:
        output: Floats = states @ self._weights[f"{head}.weight"].T + self._weights[f"{head}.bias"]
        return output

    def classify_vector(self, head: str, vector: Floats) -> list[float]:
        logits = self.project_states(head, vector)
        exponentials = np.exp(logits - logits.max())
        return [float(probability) for probability in exponentials / exponentials.sum()]


def merge_adapter(adapter_path: Path, weights: Weights, output_directory: Path) -> None:
    """Add the adapter's low-rank updates to `weights` in place, and write its heads to `output_directory`."""
    adapter = {name: weight.astype(np.float32) for name, weight in load_file(adapter_path).items()}
    for name in adapter:
        if name.endswith(".lora_A"):
            module = name.removesuffix(".lora_A")
            weights[f"{module}.weight"] += adapter[f"{module}.lora_B"] @ adapter[name]
    save_file({name: each for name, each in adapter.items() if "lora" not in name}, output_directory / _HEADS_FILENAME)


def find_best_span(logits: Floats) -> range:
    """Return the non-empty run of `logits` with the largest sum."""
    prefix_sums = np.concatenate([[0], logits.cumsum()])
    end = int((prefix_sums[1:] - np.minimum.accumulate(prefix_sums[:-1])).argmax()) + 1
    return range(int(prefix_sums[:end].argmin()), end)
