"""Picks the statements that summarize a long answer, breadth first through its outline.

A list is kept whole or reduced to the names of its items, because a rubric with some of a list's items is wrong.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Set
from dataclasses import replace
from functools import cache
from itertools import takewhile

from banks.enrichment.answer_lines import is_label, join_names
from banks.enrichment.sections import Section, SectionKind
from banks.enrichment.statements import Statement, add_label
from interview.text.tokenization import extract_lexical_units

MAX_LIST_POINTS = 8
"""A summary exceeds its budget only to keep a list whole, and then has at most this many statements."""
_MAX_PROSE_POINTS = 5
_MIN_NAMED_SHARE = 0.7
_MAX_ENUMERATION_BYTES = 200

type Part = Statement | Section


class Summarizer:
    def __init__(self, saliences: Mapping[Statement, float], question_units: Set[str]) -> None:
        """`saliences` has the statements in document order, and is not empty."""
        self._saliences, self._question_units = saliences, question_units
        self._parts: defaultdict[Section, dict[Part, None]] = defaultdict(dict)
        for statement in saliences:
            ancestors = statement.section.list_ancestors()
            path: list[Part] = [statement, *ancestors]
            for part, section in zip(path, ancestors, strict=False):
                self._parts[section][part] = None
        self._root = ancestors[-1]
        self._title_counts = Counter(each.title for each in self._parts if each.kind is SectionKind.ITEM)
        self._summarize_part = cache(self._summarize_uncached_part)

    def summarize_answer(self, budget: int) -> list[Statement]:
        """Return about `budget` statements, in document order."""
        return self._summarize_section(self._root, budget, max(budget, MAX_LIST_POINTS))

    def _summarize_uncached_part(self, part: Part, budget: int) -> list[Statement]:
        if isinstance(part, Statement):
            return [part]
        if part.kind is SectionKind.LIST:
            return self._summarize_list(part, budget)
        first, *others = self._summarize_section(part, budget, budget)
        is_under_name = first.section is not part or not first.label
        is_named = extract_lexical_units(part.title) - self._question_units <= extract_lexical_units(first.text)
        if is_under_name and not is_named and is_label(part.title) and (part.kind is SectionKind.ITEM or not others):
            first = replace(first, text=add_label(part.title, first.text))
        return [first, *others]

    def _summarize_list(self, section: Section, budget: int) -> list[Statement]:
        items = list(self._parts[section])
        if len(items) > budget and (names := self._list_names(section)):
            return [Statement(join_names(section.title, names), index=-1, is_leading=True, section=section)]
        budgets = dict.fromkeys(items[:budget], 1)
        self._spread_budget(budgets, budget)
        return self._summarize_parts(section, budgets)

    def _list_names(self, section: Section) -> list[str]:
        """Return what enumerates a list's items, or nothing if it is long. A title that recurs is no item's name."""
        items = list(self._parts[section])
        names = [item.title for item in items if isinstance(item, Section) and item.title]
        if 2 * sum(self._title_counts[name] > 1 for name in names) >= len(items):
            return []
        if len(names) < _MIN_NAMED_SHARE * len(items):
            names = [_remove_title(self._summarize_part(item, 1)[0], section) for item in items]
        return names if len("".join(names).encode()) <= _MAX_ENUMERATION_BYTES else []

    def _summarize_section(self, section: Section, budget: int, limit: int) -> list[Statement]:
        """Spend `budget` on the opening statement, the main subsections, their lists, other subsections, and prose."""
        parts = list(self._parts[section])
        subsections = [part for part in parts if isinstance(part, Section)]
        opening: list[Part] = [part for part in parts[:1] if isinstance(part, Statement)]
        asked_about = self._find_asked_about(subsections)
        main = [
            subsection
            for index, subsection in enumerate(subsections)
            if not (opening and index) or subsection in asked_about
        ]
        budgets = dict.fromkeys([*opening, *main][:limit], 1)
        for subsection in main:
            size = self._get_natural_size(subsection)
            reserved = min(len(subsections) - len(main), limit - budget)
            if subsection in budgets and sum(budgets.values()) - 1 + size <= limit - reserved * (len(main) > 1):
                budgets[subsection] = size
        prose = sorted(
            (part for part in parts if isinstance(part, Statement)), key=self._saliences.__getitem__, reverse=True
        )
        introduction = set(takewhile(lambda part: isinstance(part, Statement), parts))
        for candidates, total in (
            ([part for part in prose if part in introduction and subsections][:2], budget),
            (subsections, budget),
            (prose, min(budget, max(_MAX_PROSE_POINTS, budget - 1) - bool(subsections))),
        ):
            for part in candidates:
                if sum(budgets.values()) < total:
                    budgets.setdefault(part, 1)
        self._spread_budget(budgets, min(budget, _MAX_PROSE_POINTS))
        return self._summarize_parts(section, budgets)

    def _summarize_parts(self, section: Section, budgets: Mapping[Part, int]) -> list[Statement]:
        parts = (part for part in self._parts[section] if part in budgets)
        return [statement for part in parts for statement in self._summarize_part(part, budgets[part])]

    def _spread_budget(self, budgets: dict[Part, int], total: int) -> None:
        """Give what is left of `total` in turn to the parts that have more to say."""
        for part in list(budgets) * total:
            if sum(budgets.values()) < total and len(self._summarize_part(part, budgets[part] + 1)) > budgets[part]:
                budgets[part] += 1

    def _get_natural_size(self, section: Section) -> int:
        """Return the budget that keeps the first list of `section` whole."""
        parts = list(self._parts[section])
        if section.kind is SectionKind.LIST:
            return len(parts)
        first = next((part for part in parts if isinstance(part, Section)), None)
        return isinstance(parts[0], Statement) + (self._get_natural_size(first) if first else 0)

    def _find_asked_about(self, siblings: list[Section]) -> set[Section]:
        """Return those whose title has a word of the question that at least half of the titles lack."""
        shared_units = {each: extract_lexical_units(each.title) & self._question_units for each in siblings}
        counts = Counter(unit for units in shared_units.values() for unit in units)
        return {
            each for each, units in shared_units.items() if any(2 * counts[unit] <= len(siblings) for unit in units)
        }


def _remove_title(statement: Statement, section: Section) -> str:
    """Return the statement's text without a label that it got from `section` or from one around it."""
    is_inherited = any(each.title == statement.label[:-1] for each in section.list_ancestors())
    return statement.text.removeprefix(statement.label * is_inherited).lstrip()
