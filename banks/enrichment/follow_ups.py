"""Derives a follow-up for a key point: about its label or a subject that the question names, else an open one."""

import re
from collections.abc import Collection, Iterator
from itertools import accumulate

from banks.enrichment import follow_up_templates as templates
from banks.enrichment.claims import TRANSITIVE_VERBS, VERBS, Claim, get_base_form, parse_claim
from interview.planning.questions import KeyPoint, Question
from interview.text.leaks import reveals_key_point
from interview.text.tokenization import extract_phrases, segment_chinese
from language.text import HAN, Language, fold_text

_LABEL = re.compile(r"([^，,：:(（]{1,30})(?:[(（][^()（）]{1,40}[)）] ?)?[：:]\s*")
_SCRIPT_BOUNDARY = re.compile(f"(?<=[{HAN}])(?=[A-Za-z0-9])|(?<=[A-Za-z0-9+#])(?=[{HAN}])")
_NOUN_PHRASE = re.compile(r"[^\W\d][\w .+#/@-]*(?:\(\))?")
_NON_REFERRING = re.compile(
    r"任何|所有|[很许]多|有[些的]|大多"
    r"|每[个一次种]|一[个些种般]|[某这那该此其它他各你我]|[两三四五几][者个种部类点]|二者|方[法式案][一二三\d]|第[一二三\d]"
    r"|\b(?:any|some|many|most|all|each|every|both|other|another|such|one|no|our|your|its|their|step|example)\b",
    re.IGNORECASE,
)
_MAX_SUBJECT_BYTES = 32


def derive_follow_up(
    point: KeyPoint, question: Question, language: Language, siblings: Collection[KeyPoint] = ()
) -> str:
    """Return the most specific follow-up that does not reveal `point` and that none of its `siblings` has."""
    used = {sibling.follow_up for sibling in siblings}
    for follow_up in _iterate_follow_ups(point.text, question, language, [sibling.text for sibling in siblings]):
        follow_up = _SCRIPT_BOUNDARY.sub(" ", follow_up)
        if follow_up not in used and not reveals_key_point(follow_up, point, question.question):
            return follow_up
    return templates.OPEN[language][0]


def _iterate_follow_ups(text: str, question: Question, language: Language, siblings: list[str]) -> Iterator[str]:
    """A subject or a label is asked about only if it tells the point from its `siblings`."""
    label = _LABEL.match(text)
    sibling_labels = {match[1] for sibling in siblings if (match := _LABEL.match(sibling))}
    sibling_subjects = {
        claim.subject for sibling in siblings if (claim := parse_claim(_remove_label(sibling), language))
    }
    for pattern, options in templates.BY_OPENING[language]:
        if (match := pattern.match(text)) and _has_clean_groups(match, language):
            yield from (option.format(*(_lower_first_word(part) for part in match.groups())) for option in options)
    is_one_of_several = label and sibling_labels and label[1] not in sibling_labels
    if label and is_one_of_several and _is_name(name := label[1].strip()) and not _has_verb(name, language):
        yield from (option.format(name) for option in templates.ABOUT_SUBJECT[language])
    claim = parse_claim(_remove_label(text), language)
    if (
        claim
        and claim.subject not in sibling_subjects
        and _is_name(claim.subject)
        and _is_asked_about(claim.subject, question)
        and not _repeats_verb(claim, question)
    ):
        yield from (option.format(_lower_first_word(claim.subject)) for option in _get_claim_templates(claim, language))
    rules = templates.BY_QUESTION[language]
    yield from next((options for pattern, options in rules if pattern.search(question.question)), [])
    yield from templates.OPEN[language]


def _remove_label(text: str) -> str:
    return text[label.end() :] if (label := _LABEL.match(text)) else text


def _is_name(phrase: str) -> bool:
    """Whether `phrase` is a noun phrase that refers to something without its context."""
    if len(phrase.encode()) > _MAX_SUBJECT_BYTES or _NON_REFERRING.search(phrase) or not _NOUN_PHRASE.fullmatch(phrase):
        return False
    name = _fold_name(phrase)
    has_preposition = phrase.isascii() and len(extract_phrases(name)) < len(name.split())
    return len(name) >= 2 - (not name.isascii() and not name.isnumeric()) and not has_preposition


def _has_verb(label: str, language: Language) -> bool:
    if language == "zh" and not label.isascii():
        return parse_claim(label, language) is not None or segment_chinese(label)[0] in ("如何", "怎么", "为什么")
    words = label.lower().split()
    return len(words) > 2 or (len(words) == 2 and any(get_base_form(word) in VERBS for word in words))


def _is_asked_about(subject: str, question: Question) -> bool:
    """Whether the question or its terms name `subject`, other than as its setting, as in "in Java" or "Java 中"."""
    name = re.escape(_fold_name(subject).partition("的")[0])
    text = fold_text(" ".join([question.question, *question.terms]))
    return re.search(rf"(?<!\bin )(?<![a-z]){name}(?![a-rt-z]| ?[中里])", text) is not None


def _repeats_verb(claim: Claim, question: Question) -> bool:
    """After "How does BGP handle aggregation?", "What does BGP handle?" asks nothing new."""
    verb = get_base_form(claim.verb)
    return verb in TRANSITIVE_VERBS and verb in question.question


def _fold_name(phrase: str) -> str:
    return fold_text(re.sub(r"^(?:an?|the) ", "", phrase, flags=re.IGNORECASE))


def _has_clean_groups(match: re.Match[str], language: Language) -> bool:
    """False if the captured phrase depends on its context, or ends inside a word, as in the 时 of 时刻."""
    if match.lastindex is None:
        return True
    if _NON_REFERRING.search(match[1]) or re.search(r"[:：(（\"“]|\b(?:it|they|this|we)\b", match[1]):
        return False
    return language == "en" or match.end(1) in accumulate(map(len, segment_chinese(match.string[: match.end() + 4])))


def _get_claim_templates(claim: Claim, language: Language) -> Iterator[str]:
    predicate = claim.verb + " " * (language == "en") + claim.complement
    verb = get_base_form(claim.verb)
    if not claim.verb:
        yield "那{}怎么样？"
    elif verb in TRANSITIVE_VERBS and not re.match(r"(?:not?|against|from|with)\b", claim.complement):
        auxiliary = "do" if claim.verb in VERBS else "does"
        yield f"{{}}{verb}的是什么？" if language == "zh" else f"What {auxiliary} {{}} {verb}?"
    else:
        yield from next((options for pattern, options in templates.BY_VERB[language] if pattern.match(predicate)), [])
    yield from templates.ABOUT_SUBJECT[language]


def _lower_first_word(phrase: str) -> str:
    """Lower the article or conjunction that starts an English sentence. Any other word may be a proper noun."""
    return re.sub(r"^(?:An?|The|If|When|Once|After|During)\b", lambda word: word[0].lower(), phrase.strip())
