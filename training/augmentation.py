"""Generates one epoch of examples from the corpus: each written one, and seeded variations."""

import re
from collections import defaultdict
from dataclasses import replace
from random import Random

from pypinyin import lazy_pinyin

from training.dataset import CorpusQuestion, Example, Request, Segment, Span

_CONTENTLESS_REQUESTS = ("amend", "wait", "plead", "filler", "hint", "repeat", "clarify", "dont_know")
_PUNCTUATION = re.compile(r"[，。！？；、]|[,.!?;](?=\s|$)")
_SHORT_ANSWER_BYTES = 200


class Augmenter:
    def __init__(self, questions: list[CorpusQuestion], requests: list[Request], seed: int) -> None:
        self._questions = questions
        self._requests = requests
        self._random = Random(seed)
        self._by_language = defaultdict(list)
        for question in questions:
            if not question.is_structural:
                self._by_language[question.language].append(question)
        characters = sorted({c for q in questions for e in q.examples for c in e.answer if "一" <= c <= "鿿"})
        by_syllable = defaultdict(list)
        for character in characters:
            by_syllable[lazy_pinyin(character)[0]].append(character)
        self._homophones = {character: group for group in by_syllable.values() for character in group}

    def generate_epoch(self) -> list[Example]:
        examples = []
        for question in self._questions:
            if question.is_structural:
                examples += self._vary_structural_answers(question)
                examples += [
                    Example(question.text, text, request="answer")
                    for text, _ in _list_segments(question)
                    if len(text.encode()) < _SHORT_ANSWER_BYTES and self._is_drawn(0.1)
                ]
                continue
            variations = [*question.examples, *self._synthesize_answers(question)]
            examples += [
                self._add_noise(self._vary_hypotheses(self._pad_answer(e, question), question)) for e in variations
            ]
            examples += [
                Example(example.context, example.answer, request="answer")
                for example in question.examples
                if len(example.answer.encode()) < _SHORT_ANSWER_BYTES
                and set(example.labels) != {"missed"}
                and self._is_drawn(0.1)
            ]
            if self._is_drawn(0.15):
                examples.append(Example(question.text, self._random.choice(question.key_points), claim="claim"))
            if self._is_drawn(0.04):
                unrelated = self._random.choice(self._choose_question(question.language).key_points)
                examples.append(Example(question.text, unrelated, claim="other"))
        return examples + [self._add_noise(self._build_request_example(request)) for request in self._requests]

    def _vary_structural_answers(self, question: CorpusQuestion) -> list[Example]:
        """Add a subset of one answer's parts, and at times an answer that recites the rubric or the question."""
        examples = list(question.examples)
        if segments := _extract_segments(self._random.choice(examples)):
            kept = self._random.sample(segments, self._random.randint(1, len(segments)))
            examples.append(self._join_segments(question, kept))
        if self._is_drawn(0.3):
            filler = self._random.choice([r for r in self._requests if r.label in _CONTENTLESS_REQUESTS]).utterance
            answer = self._random.choice([question.text, " ".join(question.key_points), filler])
            examples.append(Example(question.text, answer, question.key_points, ["missed"] * len(question.key_points)))
        return [replace(self._add_noise(example), is_structural=True) for example in examples]

    def _is_drawn(self, probability: float) -> bool:
        return self._random.random() < probability

    def _choose_question(self, language: str) -> CorpusQuestion:
        return self._random.choice(self._by_language[language])

    def _synthesize_answers(self, question: CorpusQuestion) -> list[Example]:
        """Recombine labelled passages, recite key points, and echo the interviewer."""
        choose = self._random.choice
        segments = _list_segments(question)
        examples = []
        for _ in range(min(len(segments), 2)):
            count = self._random.randint(1, min(len(segments), len(question.key_points)))
            chosen, decided = [], set()
            for segment in self._random.sample(segments, count):
                if decided.isdisjoint(indices := {index for index, _ in segment[1]}):
                    chosen.append(segment)
                    decided |= indices
            examples.append(self._join_segments(question, chosen))
        if self._is_drawn(0.4):
            recited = [(point, [(index, "covered")]) for index, point in enumerate(question.key_points)]
            count = self._random.randint(1, len(recited))
            examples.append(self._join_segments(question, self._random.sample(recited, count)))
        if self._is_drawn(0.3):
            context = choose(question.examples).context
            request = choose([r for r in self._requests if r.label in _CONTENTLESS_REQUESTS and not r.question])
            off_topic = choose(self._choose_question(question.language).examples).answer
            answer = choose([context.split("\n")[-1], question.text, request.utterance, off_topic])
            examples.append(Example(context, answer, question.key_points, ["missed"] * len(question.key_points)))
        return examples

    def _join_segments(self, question: CorpusQuestion, segments: list[Segment]) -> Example:
        separator = self._random.choice(["，", "。", "，然后"] if question.language == "zh" else [", ", ". ", " and "])
        answer, spans, labels = "", [], ["missed"] * len(question.key_points)
        for text, decisions in segments:
            answer += separator if answer else ""
            for index, label in decisions:
                labels[index] = label
                spans.append(Span(index, label, len(answer), len(answer) + len(text)))
            answer += text
        answer += self._random.choice(["", "。" if question.language == "zh" else "."])
        return Example(question.text, answer, question.key_points, labels, spans)

    def _pad_answer(self, example: Example, question: CorpusQuestion) -> Example:
        """Surround the answer with talk that decides none of its key points."""
        if not self._is_drawn(0.08):
            return example
        related = [e.answer for e in question.examples if set(e.labels) == {"missed"} and e.context == question.text]
        unrelated = [self._random.choice(self._choose_question(question.language).examples).answer for _ in range(2)]
        before, after = self._random.sample([*related, *related, *unrelated, "", ""], 2)
        offset = len(before) + 1
        spans = [replace(span, start=span.start + offset, end=span.end + offset) for span in example.spans]
        return replace(example, answer=f"{before} {example.answer} {after}", spans=spans)

    def _vary_hypotheses(self, example: Example, question: CorpusQuestion) -> Example:
        """Drop key points, and add another student's phrasing of one, or an unrelated point."""
        rows = list(zip(range(len(example.labels)), example.hypotheses, example.labels, strict=True))
        if self._is_drawn(0.2):
            rows = self._random.sample(rows, self._random.randint(1, len(rows)))
        segments = _list_segments(question)
        if segments and self._is_drawn(0.2):
            text, [(index, label), *others] = self._random.choice(segments)
            # A misconception as hypothesis: a right answer contradicts it. Two wrong answers need not agree.
            relation = {"covered": example.labels[index], "wrong": {"covered": "wrong", "missed": "missed"}.get(
                example.labels[index], "covered" if text in example.answer else None
            )}.get(label)  # fmt: skip
            if relation and not others and len(text.encode()) > 30:
                rows.append((index, text, relation))
        if self._is_drawn(0.05):
            rows.append((None, self._random.choice(self._choose_question(question.language).key_points), "missed"))
        spans = [
            replace(span, point_index=position)
            for position, (index, _, _) in enumerate(rows)
            for span in example.spans
            if span.point_index == index
        ]
        return replace(example, hypotheses=[row[1] for row in rows], labels=[row[2] for row in rows], spans=spans)

    def _add_noise(self, example: Example) -> Example:
        """Imitate a recognizer: no punctuation, lower case, and homophones."""
        pieces = list(example.answer)
        if self._is_drawn(0.25):
            for match in _PUNCTUATION.finditer(example.answer):
                pieces[match.start()] = ""
            pieces = [piece.lower() for piece in pieces] if self._is_drawn(0.5) else pieces
        if self._is_drawn(0.15):
            pieces = [self._random.choice(self._homophones.get(p, [p])) if self._is_drawn(0.03) else p for p in pieces]
        if not (answer := "".join(pieces)).strip():
            return example
        spans = [
            replace(span, start=len("".join(pieces[: span.start])), end=len("".join(pieces[: span.end])))
            for span in example.spans
        ]
        return replace(example, answer=answer, spans=spans)

    def _build_request_example(self, request: Request) -> Example:
        context = request.question or self._random.choice(self._choose_question(request.language).examples).context
        ending = self._random.choice(["", "", "。" if request.language == "zh" else "."])
        utterance = request.utterance + ending if request.utterance[-1].isalnum() else request.utterance
        return Example(context, utterance, request=request.label)


def _list_segments(question: CorpusQuestion) -> list[Segment]:
    first_answers = [example for example in question.examples if example.context == question.text]
    return [*question.statements, *(segment for example in first_answers for segment in _extract_segments(example))]


def _extract_segments(example: Example) -> list[Segment]:
    decisions = defaultdict(list)
    for span in example.spans:
        # A point with several spans is a self-correction, or is made in pieces that do not stand alone.
        if sum(other.point_index == span.point_index for other in example.spans) == 1:
            decisions[span.start, span.end].append((span.point_index, span.label))
    return [(example.answer[start:end], pairs) for (start, end), pairs in decisions.items()]
