"""Selects key points from the statements of a reference answer."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import replace
from functools import partial
from itertools import batched, chain, filterfalse, repeat, takewhile
from statistics import median_low

from banks.enrichment.claims import Claim, parse_claim
from banks.enrichment.sections import Section, SectionKind
from banks.enrichment.statements import Statement
from banks.enrichment.summary import Summarizer
from interview.planning.questions import MAX_POINT_LENGTH
from interview.text.tokenization import extract_lexical_units
from language.text import contains_han, split_clauses

type ClaimRater = Callable[[str, Sequence[str]], Sequence[float]]
"""Maps a question and candidates to the probability that each is a self-contained claim that answers it."""
type ClaimRequest = tuple[str, tuple[str, ...]]
"""A question and its candidate key points."""

MAX_DERIVED_POINTS = 6
_DRAFT_POINTS = 9
"""The budget of the summary whose statements are rated, at one model run each."""
MIN_CLAIM_PROBABILITY = 0.5
_MIN_LONG_ANSWER_PROBABILITY = 0.75
"""A long answer has claims to spare, and more asides."""
_MIN_OPENING_PROBABILITY = 0.25
"""For the first statement, which answers the question more often than it is an aside."""
_MAX_STATEMENTS_TO_SPLIT = 2
"""An author who wrote more statements has already chosen the units."""
_MIN_CLAUSE_BYTES = 15
_MIN_ANSWER_BYTES = 60
_MAX_SHORT_ANSWER_LENGTH = 120
_MAX_OVERLAP = 0.6
_CONDITION_END = re.compile(r"[时后前中下话说][，,]$")


class ClaimTable:
    """A ClaimRater for synchronous code: it answers from `ratings`, and collects the requests that it cannot answer.

    An unrated candidate counts as a claim.
    """

    def __init__(self, ratings: Mapping[ClaimRequest, Sequence[float]] | None = None) -> None:
        self._ratings = ratings or {}
        self.unrated: list[ClaimRequest] = []

    def __call__(self, question: str, candidates: Sequence[str]) -> Sequence[float]:
        if (request := (question, tuple(candidates))) in self._ratings:
            return self._ratings[request]
        self.unrated.append(request)
        return [1.0] * len(candidates)


def select_key_points(
    statements: Sequence[Statement], question: str, rate_claims: ClaimRater | None, boilerplate: Set[str] = frozenset()
) -> list[str]:
    """Return all the claims of a short answer, or a summary of a long one, in the answer's order."""
    statements = [statement for statement in statements if statement.text not in boilerplate] or statements
    statements = _remove_labels(_remove_appended_sections(statements, boilerplate), boilerplate)
    question_units = extract_lexical_units(question)
    rate_statements = partial(_rate_statements, question=question, rate_claims=rate_claims)
    if len(statements) > MAX_DERIVED_POINTS and sum(len(each.text) for each in statements) > _MAX_SHORT_ANSWER_LENGTH:
        selected = _remove_labels(_summarize_long_answer(statements, question_units, rate_statements), boilerplate)
    else:
        ratings = rate_statements(_regroup_short_answer(statements))
        thresholds = chain([_MIN_OPENING_PROBABILITY], repeat(MIN_CLAIM_PROBABILITY))
        selected = [each for each, threshold in zip(ratings, thresholds, strict=False) if ratings[each] >= threshold]
    points = [text for text in dict.fromkeys(_trim_point(each.text) for each in selected) if text]
    if len(statements) > _MAX_STATEMENTS_TO_SPLIT:
        return points
    claims = dict.fromkeys(_trim_point(claim) for text in points for claim in _split_claims(text, question_units))
    return list(claims) if len(claims) <= MAX_DERIVED_POINTS else points


def _remove_appended_sections(statements: Sequence[Statement], labels: Set[str]) -> Sequence[Statement]:
    """Drop the sections of the author's template, such as "Common trap:", if an answer precedes them."""

    def is_in_template(statement: Statement) -> bool:
        *inner, _ = statement.section.list_ancestors()
        is_in_list = bool(inner) and inner[-1].kind is not SectionKind.HEADING
        return not is_in_list and not labels.isdisjoint(statement.list_labels()[-1:])

    opening = takewhile(lambda statement: not is_in_template(statement), statements)
    if sum(len(statement.text.encode()) for statement in opening) < _MIN_ANSWER_BYTES:
        return statements
    return list(filterfalse(is_in_template, statements))


def _remove_labels(statements: Sequence[Statement], labels: Set[str]) -> list[Statement]:
    return [
        replace(each, text=each.text.removeprefix(each.label).lstrip()) if each.label in labels else each
        for each in statements
    ]


def _summarize_long_answer(
    statements: Sequence[Statement],
    question_units: Set[str],
    rate_statements: Callable[[Sequence[Statement]], dict[Statement, float]],
) -> list[Statement]:
    """Only the statements of a generous summary are rated. The answer is then summarized without the rejected ones."""
    saliences = _score_salience(statements, question_units)
    summarizer = Summarizer(saliences, question_units)
    drafts = [*summarizer.summarize_answer(MAX_DERIVED_POINTS), *summarizer.summarize_answer(_DRAFT_POINTS)]
    ratings = rate_statements([each for each in dict.fromkeys(drafts) if each in saliences])
    accepted = {}
    for statement, salience in saliences.items():
        is_prose = not _get_list(statement)
        threshold = _MIN_LONG_ANSWER_PROBABILITY if is_prose and not statement.is_leading else MIN_CLAIM_PROBABILITY
        if ratings.get(statement, not is_prose or statement.is_leading) >= threshold:
            accepted[statement] = salience * ratings.get(statement, 0)
    return Summarizer(accepted, question_units).summarize_answer(MAX_DERIVED_POINTS) if accepted else []


def _rate_statements(
    statements: Sequence[Statement], question: str, rate_claims: ClaimRater | None
) -> dict[Statement, float]:
    """The items of a list are peers, so none is rated below their median."""
    texts = {statement: text for statement in statements if (text := _trim_point(statement.text))}
    probabilities = rate_claims(question, list(texts.values())) if rate_claims and texts else [1.0] * len(texts)
    ratings = dict(zip(texts, probabilities, strict=True))
    by_list = defaultdict(list)
    for statement, rating in ratings.items():
        by_list[_get_list(statement)].append(rating)
    floors: dict[Section | None, float] = {section: median_low(peers) for section, peers in by_list.items() if section}
    return {statement: max(rating, floors.get(_get_list(statement), 0)) for statement, rating in ratings.items()}


def _get_list(statement: Statement) -> Section | None:
    """Return the list in which `statement` starts an item, if any."""
    is_item = statement.is_leading and statement.section.kind is SectionKind.ITEM
    return statement.section.parent if is_item else None


def _trim_point(text: str) -> str:
    if text.count('"') % 2 or (text.count('"') == 2 and text[0] == text[-1] == '"'):  # the whole answer is quoted
        text = text.strip('"')
    return text[:MAX_POINT_LENGTH].strip().rstrip("。；;，,.").strip()


def _regroup_short_answer(statements: Sequence[Statement]) -> list[Statement]:
    """Join consecutive statements if there are more than MAX_DERIVED_POINTS."""
    groups = batched(statements, math.ceil(len(statements) / MAX_DERIVED_POINTS), strict=False)
    return [replace(group[0], text=" ".join(each.text for each in group)) for group in groups]


def _split_claims(sentence: str, question_units: Set[str]) -> list[str]:
    """Chinese joins whole claims with commas. They are split only where they are parallel or compared."""
    if not contains_han(sentence):
        return [sentence]
    claims: list[str] = []
    for index, clause in enumerate(split_clauses(sentence[:MAX_POINT_LENGTH])):
        previous = claims[-1] if claims else ""
        is_in_brackets = sum(map(previous.count, "(（")) > sum(map(previous.count, ")）"))
        next_claim = clause.strip().removeprefix("而")
        if not claims or (
            index <= 2 * MAX_DERIVED_POINTS
            and len(next_claim.encode()) >= _MIN_CLAUSE_BYTES
            and not (is_in_brackets or _CONDITION_END.search(previous))
            and _are_peers(parse_claim(previous, "zh"), parse_claim(next_claim, "zh"), question_units)
            and not extract_lexical_units(previous) <= question_units
        ):
            claims.append(next_claim if claims else clause)
        else:
            claims[-1] += clause
    return claims


def _are_peers(first: Claim | None, second: Claim | None, question_units: Set[str]) -> bool:
    """Whether two claims have the same verb, or the question names the second one's subject."""
    if not (first and second):
        return False
    is_named = not extract_lexical_units(second.subject).isdisjoint(question_units)
    return is_named or (bool(first.verb) and first.verb == second.verb)


def _score_salience(statements: Sequence[Statement], question_units: Set[str]) -> dict[Statement, float]:
    """Favour early statements that lead a paragraph, share the question's words and are of moderate length.

    One that mostly repeats an earlier statement scores 0.
    """
    unit_sets = [extract_lexical_units(statement.text) or {""} for statement in statements]
    counts = Counter(unit for units in unit_sets for unit in units)
    saliences = {}
    for position, (statement, units) in enumerate(zip(statements, unit_sets, strict=True)):
        own_units = units - question_units
        centrality = sum(counts[unit] > 1 for unit in units) / len(units)
        relevance = len(units & question_units) / max(len(question_units), 1)
        length_fit = min(len(own_units) / 5, 1, 30 / len(units))
        is_new = all(len(own_units & earlier) <= _MAX_OVERLAP * len(own_units) for earlier in unit_sets[:position])
        saliences[statement] = (
            (centrality + relevance + statement.is_leading + 2 / math.sqrt(position + 1)) * length_fit * is_new
        )
    return saliences
