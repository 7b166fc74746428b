"""`python -m training MODEL`: trains and calibrates one adapter. It needs torch, transformers and peft."""

import argparse
import time
from pathlib import Path
from random import Random

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn import functional
from transformers import AutoTokenizer, PreTrainedTokenizerFast, get_linear_schedule_with_warmup

from marking.model_specs import MODEL_SPECS
from training import dataset
from training.augmentation import Augmenter
from training.encoding import EncodedExample
from training.entailment import EntailmentModel
from training.model import AdaptedModel, StructureModel, TextClassifier

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
_MODEL_CLASSES = {"entailment": EntailmentModel, "small": TextClassifier, "structure": StructureModel}
_DEFAULTS = {
    "entailment": {"rank": 16, "first_layer": 4, "batch_size": 8, "learning_rate": 1e-3},
    "small": {"rank": 32, "first_layer": 2, "batch_size": 16, "learning_rate": 1.5e-3},
    "structure": {"rank": 16, "first_layer": 4, "batch_size": 32, "learning_rate": 1.5e-3},
}
_VALIDATION_BATCH_SIZE = 16
_CHECKPOINT_STEPS = 100
_BATCHES_PER_BUCKET = 256


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=_DEFAULTS)
    spec = MODEL_SPECS[parser.parse_known_args()[0].model]
    parser.add_argument("--output", type=Path, default=spec.adapter_path)
    parser.add_argument("--base", default=spec.repository, help="a hub repository or a directory")
    parser.add_argument("--revision", default="main")
    parser.add_argument("--first-layer", type=int, help="layers below this index get no adapter")
    parser.add_argument("--rank", type=int)
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--learning-rate", type=float)
    parser.add_argument("--examples", type=int, help="examples that each epoch samples; default: all")
    parser.add_argument("--focus", type=Path, nargs="+", default=[], help="answer files that each epoch adds in full")
    parser.add_argument("--resume", type=Path, help="an adapter to start from, of the same rank")
    parser.add_argument("--batch-size", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.set_defaults(**_DEFAULTS[spec.name])
    return parser.parse_args()


def encode_examples(
    tokenizer: PreTrainedTokenizerFast, examples: list[dataset.Example], model: AdaptedModel
) -> list[EncodedExample]:
    return [each for example in examples for each in model.encode_example(tokenizer, example)]


def split_chunks[T](items: list[T], size: int) -> list[list[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def create_batches(examples: list[EncodedExample], batch_size: int, random: Random) -> list[list[EncodedExample]]:
    """Shuffle, and sort within buckets by length so that a batch has little padding and few distinct answers."""
    batches = []
    for bucket in split_chunks(random.sample(examples, len(examples)), batch_size * _BATCHES_PER_BUCKET):
        bucket.sort(key=lambda example: (len(example.layout.token_ids), example.layout.token_ids))
        batches += split_chunks(bucket, batch_size)
    return random.sample(batches, len(batches))


def move_to_device(batch: dict[str, Tensor]) -> dict[str, Tensor]:
    return {name: tensor.to(DEVICE, non_blocking=True) for name, tensor in batch.items()}


@torch.no_grad()
def predict_logits(model: AdaptedModel, examples: list[EncodedExample]) -> dict[str, tuple[Tensor, Tensor]]:
    """Return (logits, labels) of the labelled examples, for each classifier head."""
    model.eval()
    outputs = {head: [] for head in model.heads}
    for chunk in split_chunks(sorted(examples, key=lambda each: len(each.layout.token_ids)), _VALIDATION_BATCH_SIZE):
        batch = move_to_device(model.collate_batch(chunk))
        logits = model(batch)
        for head in model.heads:
            is_labelled = batch[head] >= 0
            outputs[head].append((logits[head][is_labelled], batch[head][is_labelled]))
    return {head: tuple(map(torch.cat, zip(*pairs, strict=True))) for head, pairs in outputs.items()}


def format_metrics(outputs: dict[str, tuple[Tensor, Tensor]]) -> str:
    return "; ".join(
        f"{head} loss {functional.cross_entropy(logits, labels):.3f}, "
        f"accuracy {(logits.argmax(-1) == labels).float().mean():.3f}"
        for head, (logits, labels) in outputs.items()
    )


@torch.no_grad()
def calibrate_heads(model: AdaptedModel, outputs: dict[str, tuple[Tensor, Tensor]]) -> None:
    """Divide each head by the temperature that minimizes its validation loss."""
    for head, (logits, labels) in outputs.items():
        temperatures = torch.arange(0.5, 3, 0.05).tolist()
        temperature = min(temperatures, key=lambda value: functional.cross_entropy(logits / value, labels).item())
        for parameter in model.get_submodule(head).parameters():
            parameter /= temperature
        print(f"{head} temperature {temperature:.2f}")


def save_adapter(model: AdaptedModel, path: Path) -> None:
    save_file({name: weight.detach().half().cpu() for name, weight in model.get_adapter_parameters().items()}, path)


def train_adapter(arguments: argparse.Namespace) -> None:
    torch.manual_seed(arguments.seed)
    torch.set_flush_denormal(True)
    tokenizer = AutoTokenizer.from_pretrained(arguments.base, revision=arguments.revision)
    questions = dataset.load_questions(dataset.list_files("answers", "training"))
    requests = dataset.load_requests(dataset.list_files("requests", "training"))
    augmenter = Augmenter(questions, requests, arguments.seed)
    focus_augmenter = arguments.focus and Augmenter(dataset.load_questions(arguments.focus), requests, arguments.seed)
    claims = dataset.load_claim_examples(dataset.list_files("claims", "training"))
    model = _MODEL_CLASSES[arguments.model](arguments.base, arguments.revision, arguments.rank, arguments.first_layer)
    for name, weight in (load_file(arguments.resume) if arguments.resume else {}).items():
        model.get_adapter_parameters()[name].data.copy_(weight)
    parameters = list(model.to(DEVICE).get_adapter_parameters().values())
    optimizer = torch.optim.AdamW(parameters, arguments.learning_rate, weight_decay=0.01, fused=True)
    random, schedule, started_at = Random(arguments.seed), None, time.monotonic()
    for epoch in range(1, arguments.epochs + 1):
        examples = encode_examples(tokenizer, augmenter.generate_epoch() + claims, model)
        sample = random.sample(examples, arguments.examples or len(examples))
        sample += encode_examples(tokenizer, focus_augmenter.generate_epoch() if focus_augmenter else [], model)
        batches = create_batches(sample, arguments.batch_size, random)
        step_count = len(batches) * arguments.epochs
        schedule = schedule or get_linear_schedule_with_warmup(optimizer, step_count // 16, step_count)
        model.train(DEVICE == "cuda")  # on a CPU, dropout costs more than it gains in a short run
        losses = []
        for step, batch in enumerate(batches, 1):
            loss = model.compute_loss(move_to_device(model.collate_batch(batch)))
            loss.backward()
            torch.nn.utils.clip_grad_norm_(parameters, 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
            losses.append(loss.detach())
            if step % _CHECKPOINT_STEPS == 0 or step == len(batches):
                mean_loss, seconds = torch.stack(losses[-_CHECKPOINT_STEPS:]).mean(), time.monotonic() - started_at
                print(
                    f"epoch {epoch}, step {step} of {len(batches)}: loss {mean_loss:.3f}, {seconds:.0f} s", flush=True
                )
                save_adapter(model, arguments.output)
    outputs = predict_logits(model, encode_examples(tokenizer, dataset.load_validation_examples(questions), model))
    print(format_metrics(outputs))
    calibrate_heads(model, outputs)
    save_adapter(model, arguments.output)


if __name__ == "__main__":
    train_adapter(parse_arguments())
