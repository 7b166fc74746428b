"""Derives the fields that a teacher omitted from a question. It never changes a field that was given."""

from collections import Counter
from collections.abc import Sequence, Set

from banks.enrichment.follow_ups import derive_follow_up
from banks.enrichment.key_points import ClaimRater, select_key_points
from banks.enrichment.statements import ASPECT_LABEL, Statement, extract_statements
from banks.enrichment.terms import derive_terms
from interview.planning.questions import Bank, KeyPoint, Question, derive_question_id
from interview.planning.story_rubric import STORY_KEY_POINTS
from language.text import Language

_MIN_BOILERPLATE_COUNT = 4
_MIN_SECTION_LABEL_SHARE = 0.1


def complete_question(
    question: Question, language: Language, rate_claims: ClaimRater | None = None, boilerplate: Set[str] = frozenset()
) -> Question:
    """Add an id, key points, follow-ups and terms. Without `rate_claims`, every statement counts as a claim."""
    return _complete_question(question, _extract_statements(question), language, rate_claims, boilerplate)


def complete_bank(bank: Bank, rate_claims: ClaimRater | None = None) -> Bank:
    return derive_bank(bank, rate_claims)[0]


def derive_bank(bank: Bank, rate_claims: ClaimRater | None) -> tuple[Bank, set[str]]:
    """Return the completed bank and its boilerplate: the statements and section labels that many answers repeat."""
    statement_lists = [_extract_statements(question) for question in bank.questions]
    counts = Counter(statement.text for statements in statement_lists for statement in statements)
    boilerplate = {text for text, count in counts.items() if count >= _MIN_BOILERPLATE_COUNT}
    boilerplate |= _find_section_labels(bank, statement_lists)
    questions = (
        _complete_question(question, statements, bank.language, rate_claims, boilerplate)
        for question, statements in zip(bank.questions, statement_lists, strict=True)
    )
    return bank.model_copy(update={"questions": tuple(questions)}), boilerplate


def _find_section_labels(bank: Bank, statement_lists: list[list[Statement]]) -> set[str]:
    """Return the labels of the author's template, such as "Approach:". They name no subject of any question."""
    label_sets = ({label for each in statements for label in each.list_labels()} for statements in statement_lists)
    counts = Counter(label for labels in label_sets for label in labels if label)
    min_count = max(_MIN_BOILERPLATE_COUNT, _MIN_SECTION_LABEL_SHARE * len(statement_lists))
    return {
        label
        for label, count in counts.items()
        if count >= min_count
        and not ASPECT_LABEL.match(label)
        and not any(label[:-1].casefold() in question.question.casefold() for question in bank.questions)
    }


def _extract_statements(question: Question) -> list[Statement]:
    if question.key_points or question.kind == "behavioural":
        return []
    return extract_statements(question.answer, question.question)


def _complete_question(
    question: Question,
    statements: Sequence[Statement],
    language: Language,
    rate_claims: ClaimRater | None,
    boilerplate: Set[str],
) -> Question:
    texts = select_key_points(statements, question.question, rate_claims, boilerplate) if statements else []
    derived = STORY_KEY_POINTS[language] if question.kind == "behavioural" else [KeyPoint(text=text) for text in texts]
    points = list(question.key_points or derived)
    for index, point in enumerate(points):
        if not point.follow_up:
            follow_up = derive_follow_up(point, question, language, points[:index] + points[index + 1 :])
            points[index] = point.model_copy(update={"follow_up": follow_up})
    terms = question.terms
    if not terms and question.kind != "behavioural":  # a story's vocabulary cannot be predicted
        terms = derive_terms([question.question, *(point.text for point in points)], language)
    question_id = question.id or derive_question_id(question.question, question.code)
    return question.model_copy(update={"id": question_id, "key_points": tuple(points), "terms": terms})
