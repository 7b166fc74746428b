"""Turns examples into token sequences, and those into batches of tensors."""

from dataclasses import dataclass, field

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from transformers import PreTrainedTokenizerFast

from marking import sequence
from training.dataset import Example

HEAD_LABELS = {
    "verdict": sequence.VERDICT_LABELS,
    "request": sequence.REQUEST_LABELS,
    "claim": sequence.CLAIM_LABELS,
    "part": sequence.PART_LABELS,
}
PADDING_ID = 1
_IGNORED = -100


@dataclass(frozen=True, slots=True)
class EncodedExample:
    layout: sequence.InputSequence
    head: str
    label: str
    evidence: list[int] = field(default_factory=list)
    """The indices of the answer's tokens that decide the hypothesis."""
    description: list[int] = field(default_factory=list)
    """For the structure model, the hypothesis as a sequence of its own."""


@dataclass(frozen=True, slots=True)
class ExampleTokens:
    context: list[int]
    answer: list[int]
    offsets: list[tuple[int, int]]
    hypotheses: list[list[int]]
    is_truncated: bool


def tokenize_example(tokenizer: PreTrainedTokenizerFast, example: Example, max_answer_tokens: int) -> ExampleTokens:
    texts = [example.context, example.answer, *example.hypotheses]
    encoding = tokenizer(texts, add_special_tokens=False, return_offsets_mapping=True)
    context, answer, *hypotheses = encoding["input_ids"]
    offsets = encoding["offset_mapping"][1][:max_answer_tokens]
    return ExampleTokens(context, answer[:max_answer_tokens], offsets, hypotheses, len(answer) > max_answer_tokens)


def label_hypotheses(example: Example, tokens: ExampleTokens) -> list[tuple[list[int], str, list[int]]]:
    """Return (token ids, label, indices of the deciding answer tokens), omitting a point that truncation may change."""
    last_spans = {span.point_index: span for span in example.spans}
    rows = []
    for index, (hypothesis, label) in enumerate(zip(tokens.hypotheses, example.labels, strict=True)):
        span = last_spans.get(index)
        if not tokens.is_truncated or label == "missed" or (span and span.end <= tokens.offsets[-1][1]):
            evidence = [
                position
                for position, (start, end) in enumerate(tokens.offsets)
                if span and start < span.end and end > span.start
            ]
            rows.append((hypothesis, label, evidence))
    return rows


def encode_example(tokenizer: PreTrainedTokenizerFast, example: Example) -> list[EncodedExample]:
    """Return one sequence for a request or a claim, or one for each part. A long answer is cut to one window."""
    tokens = tokenize_example(tokenizer, example, sequence.MAX_ANSWER_TOKENS)
    if label := example.request or example.claim:
        layout = sequence.build_sequence(sequence.select_classifier_context(tokens.context), tokens.answer)
        return [EncodedExample(layout, "request" if example.request else "claim", label)]
    context = sequence.select_premise_context(tokens.context, len(tokens.answer), is_reply="\n" in example.context)
    layout = sequence.build_sequence(context, tokens.answer)
    return [
        EncodedExample(layout, "part", label, evidence, sequence.build_sequence((), description).token_ids)
        for description, label, evidence in label_hypotheses(example, tokens)
        if example.is_structural and label in sequence.PART_LABELS
    ]


def collate_batch(examples: list[EncodedExample]) -> dict[str, Tensor]:
    shape = (len(examples), max(len(example.layout.token_ids) for example in examples))
    batch = {"token_ids": torch.full(shape, PADDING_ID)}
    descriptions = [torch.tensor(example.description, dtype=torch.long) for example in examples]
    batch["description_ids"] = pad_sequence(descriptions, batch_first=True, padding_value=PADDING_ID)
    batch |= {name: torch.zeros(shape) for name in ("answer_mask", "evidence")}
    batch |= {head: torch.full(shape[:1], _IGNORED) for head in HEAD_LABELS}
    for row, example in enumerate(examples):
        batch["token_ids"][row, : len(example.layout.token_ids)] = torch.tensor(example.layout.token_ids)
        batch["answer_mask"][row, example.layout.answer] = 1
        batch["evidence"][row, example.layout.answer][example.evidence] = 1
        batch[example.head][row] = HEAD_LABELS[example.head].index(example.label)
    return batch
