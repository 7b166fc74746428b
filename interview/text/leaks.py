"""Detects whether the interviewer's words reveal a key point.

It compares wording, not meaning: it detects a point that is quoted or lightly reworded, and not a free paraphrase.
"""

import re

from interview.planning.questions import KeyPoint
from interview.text.tokenization import extract_lexical_units, extract_phrases, get_bigrams, stem_word
from language.text import fold_to_alphanumeric

_MAX_REVEALED_SHARE = 0.4
# Weights relative to one Han character.
_WORD_WEIGHT = 3
_NUMBER_WEIGHT = 6
_METHOD_FIRST = re.compile(r"(?:可以|应该)?(?:使?用(?![于来户])|通过|靠)[^，,]+$|(?:use|add) [^,]+ to ", re.IGNORECASE)
"""In "use a salt to defeat precomputed tables" the new information comes first, and the purpose may be named."""


def reveals_key_point(text: str, point: KeyPoint, known: str) -> bool:
    """`known` is the question and the student's own words, which `text` may repeat."""
    folded = fold_to_alphanumeric(point.text)
    if len(folded) > 3 and folded in fold_to_alphanumeric(text) and folded not in fold_to_alphanumeric(known):
        return True
    text_units, known_units = extract_lexical_units(text), extract_lexical_units(known)
    tokens = _list_weighted_tokens(point.text)
    if _METHOD_FIRST.match(point.text):
        tokens.reverse()
    unknown_weight = revealed_weight = 0.0
    for index, (token_weight, units) in enumerate(tokens):
        if not known_units.isdisjoint(units):
            continue
        # A claim has its subject first and its new information last. A follow-up may name the subject.
        weight = token_weight * (0.3 + index / len(tokens))
        unknown_weight += weight
        if not text_units.isdisjoint(units):
            if units[0][0].isdigit() and len(units[0]) > 1:
                return True
            revealed_weight += weight
    return revealed_weight > _MAX_REVEALED_SHARE * unknown_weight


def _list_weighted_tokens(text: str) -> list[tuple[int, list[str]]]:
    """Return, for each word or Han character, its weight and the lexical units that contain it."""
    tokens = []
    for phrase in extract_phrases(text):
        if phrase.isascii():
            tokens.append((_NUMBER_WEIGHT if phrase[0].isdigit() else _WORD_WEIGHT, [stem_word(phrase)]))
        elif bigrams := get_bigrams(phrase):
            tokens += [(1, bigrams[max(index - 1, 0) : index + 1]) for index in range(len(phrase))]
    return tokens
