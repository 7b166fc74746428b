"""Splits a reference answer into statements that can each be read alone."""

import re
from dataclasses import dataclass, field

from banks.enrichment.answer_lines import (
    BARE_YES_OR_NO,
    MAX_FRAGMENT_BYTES,
    NEUTRAL_LABEL,
    OWN_LABEL,
    get_item_name,
    read_lines,
    split_sentences,
    strip_bullet,
)
from banks.enrichment.claims import parse_claim
from banks.enrichment.sections import Section, SectionKind
from interview.text.tokenization import extract_lexical_units
from language.text import contains_han

_CONNECTIVE = re.compile(
    r"^(?:答案?[:：]|(?:首先|其次|再次|最后(?![一的])|另外(?!一)|此外|同时|总之|所以|因此|但是|不过)[，,]?|而且?"
    r"|(?:第[一二三四五六]|简单来说|简单地说|简而言之|也就是说|总的来说|一般来说)[，,]"
    r"|(?:first|second|third|final|also|however|in short|in addition|additional|moreover|furthermore|therefore|thus"
    r"|hence|so|basical|in other words|on the other hand|in contrast|similar)(?:ly)?,|but |answer:|a\) )\s*",
    re.IGNORECASE,
)
_EXAMPLE_OR_LEAD_IN = re.compile(
    r"^(?:例如|比如|举个|如[下上图]|接下来|ex[.:]|for (?:example|instance|e\.?g\b)|e\.?g\."
    r"|let's|let us|here (?:is|are))"
    r"|^[(（][^()（）]*[)）]$|https?://|如下|[下上]图|[?？]$|\b(?:above|below)\b(?! (?:\d|an?\b|the\b|zero))",
    re.IGNORECASE,
)
_ANAPHORIC_START = re.compile(
    r"这|[其该此](?!他|次)|是|(?:in |for )?(?:this|these|that|those|such|here)\b", re.IGNORECASE
)
_PRONOUN = re.compile(r"(?:It|They|it|they)(?= (?!is (?:\w+ ){1,2}(?:to|that)\b)\w)|它们?")
_DEFINITION_QUESTION = re.compile(
    r"(?:What (?:is|are)|Define|Tell me about) (?!the (?:\w+ ){1,2}(?:of|between))"
    r"((?:[\w.+#/()-]+ ?){1,4}?)(?: in [\w.+# ]+)?[?.]"
    r"|(?:什么是|请讲一讲) ?([^，？?和与的]{2,14})[？?。]|([^，？?和与的]{2,14}?) ?是什么[？?]"
)
ASPECT_LABEL = re.compile(r"[优缺特]点|作用|原[理因]|pros|cons|(?:dis)?advantages?", re.IGNORECASE)
_MAX_ITEM_BYTES = 200
_MAX_STATEMENTS = 200


@dataclass(frozen=True, slots=True)
class Statement:
    text: str = field(compare=False)
    index: int
    """Among the answer's statements. A statement keeps its identity when a label is added or removed."""
    is_leading: bool
    """It starts a paragraph or list item, where authors put the main claim."""
    section: Section

    @property
    def label(self) -> str:
        """The text up to and including a leading colon, or ""."""
        return match[0] if (match := OWN_LABEL.match(self.text)) else ""

    def list_labels(self) -> list[str]:
        """Return its own label and those that its sections' titles would give it, the outermost last."""
        titles = (section.title for section in self.section.list_ancestors() if section.title)
        return [self.label, *(add_label(title, self.text)[: len(title) + 1] for title in titles)]


def extract_statements(answer: str, question: str) -> list[Statement]:
    """Return the statements in document order, without code, examples, lead-ins or labelled commentary."""
    statements: dict[str, Statement] = {}
    definition = _DEFINITION_QUESTION.match(question)
    subject = topic = definition[definition.lastindex or 0].strip() if definition else ""
    has_pronoun = _PRONOUN.search(answer) is not None
    for answer_line in read_lines(answer):
        label, line = answer_line.label, answer_line.text
        is_item = answer_line.section.kind is SectionKind.ITEM
        subject = label or (topic if is_item else subject)
        # The later sentences of a short item have no subject but the name that it starts with.
        sentences = split_sentences(line)
        is_named = get_item_name(line) or (is_item and len(sentences[0].encode()) <= MAX_FRAGMENT_BYTES)
        is_unit = len(line.encode()) <= _MAX_ITEM_BYTES and is_named and not _CONNECTIVE.match(line)
        for index, sentence in enumerate([line] if is_unit else sentences):
            text = NEUTRAL_LABEL.sub("", _CONNECTIVE.sub("", strip_bullet(sentence)))
            if not re.search(r"\w", text) or _EXAMPLE_OR_LEAD_IN.search(text) or text.endswith((":", "：")):
                continue
            if (
                statements and _ANAPHORIC_START.match(text) and not (label and index == 0)
            ):  # it cannot be read without the sentence before it
                continue
            own_label = OWN_LABEL.match(text) if index == 0 else None
            needs_label = label and (ASPECT_LABEL.match(text) if own_label else index == 0)
            if own_label:
                subject = subject if needs_label else own_label[0][:-1]
            elif (pronoun := _PRONOUN.match(text)) and _agrees_in_number(pronoun[0], subject):
                text = re.sub(r"^(?:an?|the) ", lambda article: article[0].title(), subject) + text[pronoun.end() :]
            elif (needs_label or has_pronoun) and (claim := parse_claim(text, "zh" if contains_han(text) else "en")):
                subject, needs_label = claim.subject, needs_label and ASPECT_LABEL.match(label)
            if needs_label and extract_lexical_units(label).isdisjoint(extract_lexical_units(text)):
                text = add_label(label, text)
            statements.setdefault(text, Statement(text, len(statements), index == 0, answer_line.section))
            if len(statements) == _MAX_STATEMENTS:
                return list(statements.values())
    found = list(statements.values())
    return [statement for statement in found if not BARE_YES_OR_NO.fullmatch(statement.text)] or found


def add_label(label: str, text: str) -> str:
    return label + ("：" if contains_han(label + text) else ": ") + text


def _agrees_in_number(pronoun: str, subject: str) -> bool:
    is_plural = subject.endswith("s") or " and " in subject
    return bool(subject) and (is_plural or pronoun.lower() != "they")
