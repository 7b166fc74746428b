"""`python -m training.relevance`: trains the model of marking/relevance.py. It needs torch and transformers."""

from random import Random

import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, AutoTokenizer, PreTrainedTokenizerFast

from language.text import split_clauses
from marking.model_specs import RELEVANCE_MODEL
from marking.sequence import MAX_ANSWER_TOKENS, MAX_HYPOTHESIS_TOKENS, SIMILARITY_POWERS
from training import dataset
from training.encoding import PADDING_ID

_VECTOR_SIZE = 128
_EPOCH_COUNT = 6
_BATCH_SIZE = 128
_WHOLE_ANSWER_PROBABILITY = 0.2

type Row = tuple[list[int], list[int], list[bool], bool]
"""The text's tokens, the key point's tokens, whether the question has each of those, and the label."""


class TrainableRelevanceModel(nn.Module):
    """The parameter names are those that `marking.relevance.RelevanceModel` reads."""

    def __init__(self, embeddings: Tensor) -> None:
        super().__init__()
        self._embeddings = embeddings
        self.projection = nn.Linear(embeddings.shape[1], _VECTOR_SIZE)
        self.salience = nn.Linear(embeddings.shape[1], 1)
        self.question_discount = nn.Parameter(torch.tensor([-1.0]))
        self.output = nn.Linear(len(SIMILARITY_POWERS) + 1, 1)
        with torch.no_grad():
            mean = embeddings.mean(dim=0)
            components = torch.linalg.eigh(torch.cov(embeddings.T)).eigenvectors.T[-_VECTOR_SIZE:]
            self.projection.weight.copy_(components)
            self.projection.bias.copy_(-components @ mean)
            self.output.weight.copy_(torch.tensor([[8.0, 0, 0, 0]]))
            self.output.bias.fill_(-4)

    def forward(self, text: Tensor, point: Tensor, is_in_question: Tensor) -> Tensor:
        text_vectors, point_vectors = (
            functional.normalize(self.projection(self._embeddings[ids]), dim=-1) for ids in (text, point)
        )
        similarities = (point_vectors @ text_vectors.mT) * (text != PADDING_ID)[:, None]
        saliences = self.salience(self._embeddings[point])[..., 0] + self.question_discount * is_in_question
        weights = saliences.masked_fill(point == PADDING_ID, -torch.inf).softmax(dim=-1)
        best = similarities.amax(dim=-1).relu()
        features = [(weights * best**power).sum(dim=-1) for power in SIMILARITY_POWERS]
        return self.output(torch.stack([*features, (text != PADDING_ID).sum(dim=-1).log()], dim=-1))[:, 0]


def sample_rows(tokenizer: PreTrainedTokenizerFast, split: str, random: Random) -> list[Row]:
    """Pair each key point with a random run of clauses, which resembles the unjudged tail of an answer."""
    rows = []
    for question in dataset.load_questions(dataset.list_files("answers", split)):
        for example in () if question.is_structural else question.examples:
            clauses = split_clauses(example.answer)
            first = random.randrange(len(clauses))
            start, end = (len("".join(clauses[:index])) for index in (first, first + random.randint(1, 3)))
            if random.random() < _WHOLE_ANSWER_PROBABILITY:
                start, end = 0, len(example.answer)
            texts = [example.context, example.answer[start:end], *example.hypotheses]
            context, text, *points = tokenizer(texts, add_special_tokens=False)["input_ids"]
            decided = {span.point_index for span in example.spans if span.start < end and span.end > start}
            rows += [
                (text, point, [token in context for token in point], index in decided)
                for index, point in enumerate(point[:MAX_HYPOTHESIS_TOKENS] for point in points)
                if 0 < len(text) <= MAX_ANSWER_TOKENS
            ]
    return rows


def create_batches(rows: list[Row], random: Random) -> list[tuple[Tensor, ...]]:
    """Rows of similar length share a batch, so that it has little padding."""
    rows, batches = sorted(rows, key=lambda row: len(row[0])), []
    for start in range(0, len(rows), _BATCH_SIZE):
        *sequences, labels = zip(*rows[start : start + _BATCH_SIZE], strict=True)
        padded = [pad_sequence(list(map(torch.tensor, each)), True, PADDING_ID) for each in sequences]
        batches.append((*padded, torch.tensor(labels)))
    return random.sample(batches, len(batches))


@torch.no_grad()
def print_metrics(model: TrainableRelevanceModel, batches: list[tuple[Tensor, ...]]) -> None:
    probabilities = torch.cat([model(*batch[:-1]) for batch in batches]).sigmoid()
    labels = torch.cat([batch[-1] for batch in batches])
    print(f"AUC {(probabilities[labels, None] > probabilities[~labels]).float().mean():.3f}")
    for threshold in (0.15, 0.25, 0.35):
        irrelevant, relevant = ((probabilities[mask] < threshold).float().mean() for mask in (~labels, labels))
        print(f"below {threshold}: {irrelevant:.1%} of irrelevant pairs, {relevant:.1%} of relevant ones")


def train_model() -> None:
    torch.manual_seed(0)
    tokenizer, random = AutoTokenizer.from_pretrained(RELEVANCE_MODEL.repository), Random(0)
    model = TrainableRelevanceModel(
        AutoModel.from_pretrained(RELEVANCE_MODEL.repository).get_input_embeddings().weight.data
    )
    heads = [parameter for name, parameter in model.named_parameters() if not name.startswith("projection")]
    optimizer = torch.optim.AdamW(
        [{"params": model.projection.parameters(), "lr": 1e-3}, {"params": heads, "lr": 3e-2}]
    )
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, _EPOCH_COUNT)
    for _ in range(_EPOCH_COUNT):
        for *inputs, labels in create_batches(sample_rows(tokenizer, "training", random), random):
            functional.binary_cross_entropy_with_logits(model(*inputs), labels.float()).backward()
            optimizer.step()
            optimizer.zero_grad()
        schedule.step()
    print_metrics(model, create_batches(sample_rows(tokenizer, "validation", Random(0)), random))
    save_file(
        {name: weight.half().contiguous() for name, weight in model.state_dict().items()}, RELEVANCE_MODEL.adapter_path
    )


if __name__ == "__main__":
    train_model()
