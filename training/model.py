"""The models in PyTorch: each is a frozen base model with low-rank adapters and its heads."""

import torch
from peft import LoraConfig, inject_adapter_in_model
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel, PreTrainedModel, PreTrainedTokenizerFast

from marking.sequence import PART_TOKEN_COUNT, UNKNOWN_ID
from training import encoding
from training.dataset import Example
from training.encoding import HEAD_LABELS, PADDING_ID, EncodedExample

_LABEL_SMOOTHING = 0.02


class AdaptedModel(nn.Module):
    """`forward` returns the logits of each head."""

    evidence_weight = 1.0
    """Of the loss on the answer's tokens, beside that on the labels."""

    def __init__(self, base: PreTrainedModel, heads: tuple[str, ...], rank: int, first_layer: int) -> None:
        """Adapters are added to the layers from index `first_layer` up."""
        super().__init__()
        self.base, self.heads = base, heads
        layers = "|".join(map(str, range(first_layer, base.config.num_hidden_layers)))
        targets = rf"encoder\.layer\.({layers})\..*(query|key|value|_proj|dense)"
        # With lora_alpha equal to the rank, the update of a weight matrix is exactly B @ A.
        inject_adapter_in_model(LoraConfig(r=rank, lora_alpha=rank, target_modules=targets), base)
        for head in heads:
            self.add_module(head, nn.Linear(base.config.hidden_size, len(HEAD_LABELS[head])))

    def encode_example(self, tokenizer: PreTrainedTokenizerFast, example: Example) -> list[EncodedExample]:
        """Return the sequences of `example` that train a head of this model."""
        return [each for each in encoding.encode_example(tokenizer, example) if each.head in self.heads]

    def collate_batch(self, examples: list[EncodedExample]) -> dict[str, Tensor]:
        return encoding.collate_batch(examples)

    def encode_tokens(self, token_ids: Tensor) -> Tensor:
        with torch.autocast(token_ids.device.type, torch.bfloat16, enabled=token_ids.is_cuda):
            return self.base(token_ids, attention_mask=token_ids != PADDING_ID).last_hidden_state.float()

    def compute_loss(self, batch: dict[str, Tensor]) -> Tensor:
        """Sum the losses of the heads, divided by the batch size, so that each label has the same weight."""
        logits = self(batch)
        options = {"reduction": "sum", "label_smoothing": _LABEL_SMOOTHING}
        loss = sum(functional.cross_entropy(logits[head], batch[head], **options) for head in self.heads)
        if "evidence" in logits:
            expected = batch["evidence"]
            # Only the structure model's token logits also say that nothing is there.
            mask = batch["answer_mask"] * (1 if "part" in logits else expected.amax(-1, keepdim=True))
            losses = functional.binary_cross_entropy_with_logits(logits["evidence"], expected, mask, reduction="none")
            loss += self.evidence_weight * (losses.sum(-1) / mask.sum(-1).clamp(min=1)).sum()
        return loss / len(batch["token_ids"])

    def get_adapter_parameters(self) -> dict[str, nn.Parameter]:
        """Return the trained parameters, by their names in an adapter file."""
        return {
            name.removeprefix("base.").replace(".default.weight", ""): parameter
            for name, parameter in self.named_parameters()
            if parameter.requires_grad
        }


class TextClassifier(AdaptedModel):
    def __init__(self, repository: str, revision: str, rank: int, first_layer: int) -> None:
        base = AutoModel.from_pretrained(repository, revision=revision, add_pooling_layer=False)
        super().__init__(base, ("request", "claim"), rank, first_layer)

    def forward(self, batch: dict[str, Tensor]) -> dict[str, Tensor]:
        pooled = pool_mean(self.encode_tokens(batch["token_ids"]), batch["answer_mask"])
        return {head: self.get_submodule(head)(pooled) for head in self.heads}


class StructureModel(AdaptedModel):
    """A bi-encoder: scores each token of an answer against the description of a part."""

    evidence_weight = 4.0

    def __init__(self, repository: str, revision: str, rank: int, first_layer: int) -> None:
        base = AutoModel.from_pretrained(repository, revision=revision, add_pooling_layer=False)
        super().__init__(base, ("part",), rank, first_layer)
        self.part = nn.Linear(1, len(HEAD_LABELS["part"]))
        self.part.weight.data, self.part.bias.data = torch.tensor([[0.5], [-0.5]]), torch.zeros(2)
        self.evidence_query = nn.Linear(base.config.hidden_size, base.config.hidden_size)
        self.evidence_key = nn.Linear(base.config.hidden_size, base.config.hidden_size)
        for projection in self.evidence_query, self.evidence_key:
            nn.init.eye_(projection.weight)

    def forward(self, batch: dict[str, Tensor]) -> dict[str, Tensor]:
        description_ids, answer_mask = batch["description_ids"], batch["answer_mask"]
        description = pool_mean(self._encode_distinct_rows(description_ids), (description_ids >= UNKNOWN_ID).float())
        query, keys = (
            self.evidence_query(description),
            self.evidence_key(self._encode_distinct_rows(batch["token_ids"])),
        )
        evidence = (keys * query[:, None]).sum(-1) / query.shape[-1] ** 0.5
        indices = evidence.masked_fill(answer_mask == 0, -torch.inf).argsort(descending=True)[:, :PART_TOKEN_COUNT]
        best = pool_mean(evidence.gather(1, indices)[..., None], answer_mask.gather(1, indices))
        return {"part": self.part(best), "evidence": evidence}

    def _encode_distinct_rows(self, token_ids: Tensor) -> Tensor:
        rows, row_indices = token_ids.unique(dim=0, return_inverse=True)
        return self.encode_tokens(rows)[row_indices]


def pool_mean(states: Tensor, mask: Tensor) -> Tensor:
    return (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True).clamp(min=1)
