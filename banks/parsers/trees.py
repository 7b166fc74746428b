"""Parses YAML and JSON into trees whose scalars are the source text: `no` and `1.10` are not converted."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import yaml

from banks.diagnostics import WHOLE_INPUT, Code, Location, get_excerpt
from banks.parsers.builder import MAX_EXPANDED_LENGTH, BankBuilder
from banks.parsers.result import BankError

MAX_DEPTH = 20
MAX_VALUES = 2_000_000
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
# Unlike text before a real comment, truncated text does not end in a full stop or stand apart from the "#".
_ACCIDENTAL_COMMENT = re.compile(r"(?<![。？！.?!]) #.*|[ \t]+#[^\s#].*")
_JSON_EXTENSION = re.compile(r'"(?:[^"\\]++|\\.)*+"?|//.*|,(?=\s*+[]}])')
_PROSE_KEYS = {"question", "answer", "text", "title", "topic", "follow_up", "followUp", ""}


class MappingNode(dict[str, Any]):
    location: Location | None = None
    """None in JSON, whose parser reports no positions."""


def parse_json(text: str) -> Any:
    if sum(map(text.count, ",[{")) > MAX_VALUES:  # one of these precedes each value
        raise BankError.from_code(Code.TOO_MANY_VALUES, limit=MAX_VALUES)
    # Hand-edited JSON has comments and trailing commas. Strings are matched only so that they are skipped.
    text = _JSON_EXTENSION.sub(lambda match: match[0] if match[0][0] == '"' else "", text)
    try:
        return json.loads(
            text, object_pairs_hook=_build_mapping, parse_int=str, parse_float=str, parse_constant=str, strict=False
        )
    except json.JSONDecodeError as error:
        location = Location(line=error.lineno, column=error.colno)
        raise BankError.from_code(Code.JSON_SYNTAX, location, detail=error.msg) from None
    except RecursionError:
        raise BankError.from_code(Code.NESTED_TOO_DEEP, limit=MAX_DEPTH) from None


def _build_mapping(pairs: list[tuple[str, Any]]) -> MappingNode:
    if len(mapping := MappingNode(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise BankError.from_code(Code.DUPLICATE_KEY, Location(excerpt=get_excerpt(pairs[0][1])), text=key)
    return mapping


def parse_yaml(text: str, builder: BankBuilder) -> Any:
    try:
        return _Composer(text, builder).compose_document()
    except yaml.MarkedYAMLError as error:
        number = error.problem_mark.line + 1 if error.problem_mark else 1
        line = "".join(text.split("\n", number)[number - 1 : number])
        code = Code.YAML_TABS if "\t" in line else Code.YAML_SYNTAX
        raise BankError.from_code(code, Location(line=number), detail=error.problem, text=line) from None
    except (yaml.YAMLError, UnicodeError) as error:
        detail = " ".join(str(error).split())
        raise BankError.from_code(Code.YAML_SYNTAX, WHOLE_INPUT, detail=detail, text=text) from None


class _Composer:
    """Builds the tree from the parser's events, counting the values and characters that aliases expand to."""

    def __init__(self, text: str, builder: BankBuilder) -> None:
        self._text = text
        self._builder = builder
        self._events: Iterator[Any] = yaml.parse(text, _LOADER)
        self._anchors: dict[str, tuple[Any, int, int]] = {}
        self._unused_anchors: dict[str, Location] = {}
        self._value_count = self._text_length = 0

    def compose_document(self) -> Any:
        tree = None
        for event in self._events:
            if isinstance(event, yaml.NodeEvent) and (node := self._compose_node(event, 0, "-")):
                if tree:
                    raise BankError.from_code(Code.YAML_SECOND_DOCUMENT, _get_location(event))
                tree = node
        for name, location in self._unused_anchors.items():
            self._builder.add_problem(location, Code.YAML_ANCHOR, text=f"&{name}")
        return tree

    def _compose_node(self, event: Any, depth: int, key: str) -> Any:
        if isinstance(event, yaml.AliasEvent):
            name = event.anchor or ""
            if name not in self._anchors:
                raise BankError.from_code(Code.YAML_UNKNOWN_ALIAS, _get_location(event), text=f"*{name}")
            self._unused_anchors.pop(name, None)
            value, value_count, text_length = self._anchors[name]
            self._add_to_size(event, value_count, text_length)
            return value
        if event.tag and not event.tag.startswith("tag:yaml.org"):
            raise BankError.from_code(Code.YAML_TAG, _get_location(event), text=event.tag)
        if depth > MAX_DEPTH:
            raise BankError.from_code(Code.NESTED_TOO_DEEP, _get_location(event), limit=MAX_DEPTH)
        value_count, text_length = self._value_count, self._text_length
        if isinstance(event, yaml.ScalarEvent):
            self._add_to_size(event, 1, len(event.value))
            value = self._compose_scalar(event, key)
        else:
            self._add_to_size(event, 1, 0)
            if isinstance(event, yaml.MappingStartEvent):
                value = self._compose_mapping(event, depth + 1)
            else:
                value = [self._compose_node(item, depth + 1, "") for item in self._iterate_children()]
        if event.anchor:
            self._anchors[event.anchor] = value, self._value_count - value_count, self._text_length - text_length
            if isinstance(value, str):
                self._unused_anchors[event.anchor] = _get_location(event)
        return value

    def _iterate_children(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _compose_mapping(self, start: Any, depth: int) -> MappingNode:
        mapping = MappingNode()
        mapping.location = _get_location(start)
        for event in self._iterate_children():
            key = self._compose_node(event, depth, "-")
            if not isinstance(key, str):
                raise BankError.from_code(Code.YAML_COMPLEX_KEY, _get_location(event))
            if key in mapping:
                raise BankError.from_code(Code.DUPLICATE_KEY, _get_location(event), text=key)
            mapping[key] = self._compose_node(next(self._events), depth, key)
        merged = mapping.pop("<<", [])
        for source in merged if isinstance(merged, list) else [merged]:
            if not isinstance(source, dict):
                raise BankError.from_code(Code.YAML_INVALID_MERGE, _get_location(start))
            mapping.update({key: value for key, value in source.items() if key not in mapping})
        return mapping

    def _compose_scalar(self, event: Any, key: str) -> str | None:
        if event.style:
            return str(event.value)
        if key in _PROSE_KEYS and (comment := _ACCIDENTAL_COMMENT.match(self._text, event.end_mark.index)):
            self._builder.add_problem(_get_location(event), Code.YAML_COMMENT, text=comment[0], value=event.value)
        # In a list, such as that of the terms, "null" is a word.
        return None if key and event.value in ("~", "null", "Null", "NULL") else str(event.value)

    def _add_to_size(self, event: Any, value_count: int, text_length: int) -> None:
        self._value_count += value_count
        self._text_length += text_length
        if self._value_count > MAX_VALUES or self._text_length > MAX_EXPANDED_LENGTH:
            limits = {"limit": MAX_VALUES, "length_limit": MAX_EXPANDED_LENGTH}
            raise BankError.from_code(Code.ALIASES_TOO_LARGE, _get_location(event), **limits)


def _get_location(event: Any) -> Location:
    return Location(line=event.start_mark.line + 1)
