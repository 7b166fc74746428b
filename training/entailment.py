"""The entailment model in PyTorch: DeBERTa with adapters, run on packed sequences."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModelForSequenceClassification, PreTrainedTokenizerFast

from marking.packing import ATTENTION_FLOOR, ATTENTION_SCALE, PackedSequence, pack_sequence
from marking.sequence import VERDICT_LABELS, select_premise_context
from training.dataset import Example
from training.encoding import label_hypotheses, tokenize_example
from training.model import AdaptedModel, pool_mean

_MAX_ANSWER_TOKENS = 208
"""Longer than a window, so that few answers lose a labelled passage."""


@dataclass(frozen=True, slots=True)
class PackedExample:
    layout: PackedSequence
    labels: list[str]
    evidence: list[list[int]]
    """For each hypothesis, the indices of the answer's tokens that decide it."""


class EntailmentModel(AdaptedModel):
    evidence_weight = 0.5

    def __init__(self, repository: str, revision: str, rank: int, first_layer: int) -> None:
        pretrained = AutoModelForSequenceClassification.from_pretrained(
            repository, revision=revision, dtype=torch.float32
        )
        super().__init__(pretrained.base_model, ("verdict",), rank, first_layer)
        self.pooler = pretrained.pooler.requires_grad_(False)
        covered, missed, wrong = pretrained.classifier.weight.data
        self.verdict.weight.data = 0.4 * torch.stack([covered, (covered + missed) / 2, missed, wrong])
        self.verdict.bias.data = torch.tensor([0, -1.5, 0, 0])
        feature_count = self.base.config.num_hidden_layers * self.base.config.num_attention_heads
        self.evidence_token, self.evidence_answer = nn.Linear(feature_count, 1), nn.Linear(feature_count, 1)
        for parameter in *self.evidence_token.parameters(), *self.evidence_answer.parameters():
            nn.init.zeros_(parameter)
        # The position tables are computed once, while the adapters are still zero.
        with torch.no_grad():
            positions = self.base.encoder.get_rel_embedding()
            tables = [
                [self._split_heads(projection(positions)).mT for projection in (each.key_proj, each.query_proj)]
                for each in (layer.attention.self for layer in self.base.encoder.layer)
            ]
        self.register_buffer("position_tables", torch.stack([torch.stack(pair) for pair in tables]))

    def encode_example(self, tokenizer: PreTrainedTokenizerFast, example: Example) -> list[PackedExample]:
        if example.is_structural or not example.hypotheses:
            return []
        tokens = tokenize_example(tokenizer, example, _MAX_ANSWER_TOKENS)
        if not (rows := label_hypotheses(example, tokens)):
            return []
        hypotheses, labels, evidence = map(list, zip(*rows, strict=True))
        context = select_premise_context(tokens.context, len(tokens.answer), is_reply="\n" in example.context)
        return [PackedExample(pack_sequence(context, tokens.answer, hypotheses), labels, evidence)]

    def collate_batch(self, examples: list[PackedExample]) -> dict[str, Tensor]:
        """The inputs have a row for each example; the labels and masks have one for each hypothesis."""
        length = max(len(example.layout.token_ids) for example in examples)
        labels = [VERDICT_LABELS.index(label) for example in examples for label in example.labels]
        batch = {
            "token_ids": torch.zeros(len(examples), length, dtype=torch.long),
            "attention_bias": torch.full((len(examples), length, length), -1e9),
            "buckets": torch.full((len(examples), length, length), self.base.config.position_buckets),
            "hypothesis_masks": torch.zeros(len(examples), length, max(len(each.labels) for each in examples)),
            "verdict": torch.tensor(labels),
        }
        batch |= {name: torch.zeros(len(labels), length) for name in ("answer_mask", "evidence")}
        starts = []
        for row, example in enumerate(examples):
            layout, size = example.layout, len(example.layout.token_ids)
            batch["token_ids"][row, :size] = torch.tensor(layout.token_ids)
            batch["attention_bias"][row, :size, :size] = torch.from_numpy(layout.build_attention_bias())
            batch["buckets"][row, :size, :size] = torch.from_numpy(layout.build_position_buckets())
            batch["hypothesis_masks"][row, :size, : len(example.labels)] = torch.from_numpy(
                layout.build_hypothesis_masks()
            )
            for slot, (hypothesis, evidence) in enumerate(zip(layout.hypotheses, example.evidence, strict=True)):
                batch["answer_mask"][len(starts), layout.answer] = 1
                batch["evidence"][len(starts), layout.answer][evidence] = 1
                starts.append((row, hypothesis.start - 1, slot))
        return batch | {"starts": torch.tensor(starts)}

    def forward(self, batch: dict[str, Tensor]) -> dict[str, Tensor]:
        """A token's evidence logit is read from the attention that it pays to the hypothesis, in every head."""
        with torch.autocast("cuda", torch.bfloat16, enabled=batch["token_ids"].is_cuda):
            states, attention_shares = self._encode_packed(batch)
        rows, columns, slots = batch["starts"].T
        features = (attention_shares.float()[:, rows, :, slots].mT + ATTENTION_FLOOR).sqrt() * ATTENTION_SCALE
        answer_logits = self.evidence_answer(pool_mean(features, batch["answer_mask"]))
        return {
            "verdict": self.verdict(self.pooler(states.float()[rows, columns][:, None])),
            "evidence": self.evidence_token(features)[..., 0] + answer_logits,
        }

    def _encode_packed(self, batch: dict[str, Tensor]) -> tuple[Tensor, Tensor]:
        """Return the last states, and each token's attention to each hypothesis as (head, row, token, hypothesis)."""
        token_ids, attention_bias, buckets = batch["token_ids"], batch["attention_bias"], batch["buckets"]
        first, last = buckets.aminmax()
        head_count = self.base.config.num_attention_heads
        query_indices, key_indices = ((each - first).expand(head_count, -1, -1, -1) for each in (buckets, buckets.mT))
        states, attention_shares = self.base.embeddings(token_ids), []
        for layer, tables in zip(self.base.encoder.layer, self.position_tables[..., first : last + 1], strict=True):
            attention = layer.attention.self
            query, key, value = (
                self._split_heads(projection(states)).contiguous()
                for projection in (attention.query_proj, attention.key_proj, attention.value_proj)
            )
            scores = query @ key.mT
            scores += (query.flatten(1, 2) @ tables[0]).unflatten(1, token_ids.shape).gather(3, query_indices)
            scores += (key.flatten(1, 2) @ tables[1]).unflatten(1, token_ids.shape).gather(3, key_indices).mT
            weights = functional.softmax(attention_bias.add(scores, alpha=(3 * query.shape[-1]) ** -0.5), dim=-1)
            attention_shares.append(weights @ batch["hypothesis_masks"])
            states = layer.attention.output((weights @ value).movedim(0, -2).flatten(-2), states)
            states = layer.output(layer.intermediate(states), states)
        return states, torch.cat(attention_shares)

    def _split_heads(self, states: Tensor) -> Tensor:
        return states.unflatten(-1, (self.base.config.num_attention_heads, -1)).movedim(-2, 0)
