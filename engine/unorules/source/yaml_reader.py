"""Builds nodes from YAML's event stream, counting size and depth before anything is expanded."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

import yaml

from unorules.source import limits
from unorules.source.diagnostics import Diagnostic, RulesetError, refusal
from unorules.source.files import TOO_LARGE
from unorules.source.nodes import Node
from unorules.source.positions import Position, Source
from unorules.source.text import did_you_mean, quoted
from unorules.source.yaml_errors import BLOCK_STYLE, TOO_DEEP, explain

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NUMBER = re.compile(r"-?[0-9]{1,30}")
_UNPRINTABLE = re.compile("[^\t\n\r\x20-\x7e\x85\xa0-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_WORDS: dict[str, bool | None] = {"": None, "~": None, "null": None, "true": True, "false": False}


def read_yaml(source: Source) -> tuple[Node, list[Diagnostic]]:
    """The file's one document, and the mistakes that did not keep it from being read."""
    if len(source.text) > limits.FILE_BYTES:
        raise refusal("limit", TOO_LARGE, Position(Source(source.path, "")))
    if found := _UNPRINTABLE.search(source.text):
        before = Source("", source.text[: found.start()]).lines
        message = f"The control character U+{ord(found[0]):04X} cannot stand in YAML. Is this UTF-8 text?"
        raise refusal("encoding", message, Position(source, len(before), len(before[-1]) + 1))
    reader = _Reader(source)
    try:
        for event in yaml.parse(source.text.removeprefix("\ufeff"), Loader=_LOADER):
            reader.take(event)
    except yaml.MarkedYAMLError as error:
        raise RulesetError([*reader.problems, explain(error, source)]) from None
    except (yaml.YAMLError, ValueError) as error:
        raise refusal("yaml-syntax", f"This is not valid YAML: {error}.", Position(source)) from None
    if any(problem.code == "split-statement" for problem in reader.problems):
        raise RulesetError(reader.problems)
    return reader.root or Node("scalar", Position(source)), reader.problems


@dataclass
class _Weighed:
    """A node, and its size with aliases expanded."""

    node: Node
    nodes: int = 1
    letters: int = 0
    depth: int = 0
    anchor: str | None = None
    key: Node | None = None  # of a mapping that is being read, awaiting its value


class _Reader:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.root: Node | None = None
        self.problems: list[Diagnostic] = []
        self._open: list[_Weighed] = []
        self._anchors: dict[str, _Weighed] = {}
        self._nodes = 0
        self._letters = 0

    def take(self, event: Any) -> None:
        start, end = event.start_mark, event.end_mark
        if isinstance(event, yaml.CollectionEndEvent):
            self._attach(self._open.pop())
        elif isinstance(event, yaml.NodeEvent):
            length = end.column - start.column if end.line == start.line else 1
            position = Position(self.source, start.line + 1, start.column + 1, max(1, length))
            if isinstance(event, yaml.AliasEvent):
                self._alias(event.anchor, position)
            else:
                self._start(event, position)

    def _alias(self, name: Any, position: Position) -> None:
        target = self._anchors.get(name)
        if target is None:
            message = f"No anchor {quoted(name)} is finished before here.{did_you_mean(name, self._anchors)}"
            raise refusal("yaml-syntax", message, position)
        self._count(target, position)
        self._attach(_Weighed(target.node, target.nodes, target.letters, target.depth))

    def _start(self, event: Any, position: Position) -> None:
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            message = "A value cannot start with `!`, which is a YAML tag. For a negation, write `not`."
            raise refusal("yaml-syntax", message, position)
        if isinstance(event, yaml.ScalarEvent):
            scalar = _Weighed(self._scalar(event, position), letters=len(event.value), anchor=event.anchor)
            self._count(scalar, position)
            self._attach(scalar)
            return
        node = Node("list" if isinstance(event, yaml.SequenceStartEvent) else "mapping", position)
        node.style = "flow" if event.flow_style else ""
        collection = _Weighed(node, depth=1, anchor=event.anchor)
        self._count(collection, position)
        self._open.append(collection)

    def _scalar(self, event: Any, position: Position) -> Node:
        text: str = event.value.strip()
        if event.anchor or event.tag:
            position = _past_properties(position)
        node = Node("scalar", position, text, text, event.style or "")
        if node.style or event.tag:
            return node
        if _NUMBER.fullmatch(text):
            node.value = int(text)
        elif len(text) < 6:
            node.value = _WORDS.get(text.lower(), text)
        if self._open and self._open[-1].node.style and text.count("(") > text.count(")"):
            message = f"Inside `[...]` or `{{...}}`, YAML splits {quoted(text)} at its comma. {BLOCK_STYLE}"
            self.problems.append(Diagnostic("split-statement", message, position))
        return node

    def _count(self, item: _Weighed, position: Position) -> None:
        self._nodes += item.nodes
        self._letters += item.letters
        if self._nodes > limits.YAML_NODES:
            message = (
                f"With aliases expanded, this file is past the limit of {limits.YAML_NODES:,} YAML nodes."
            )
            raise refusal("limit", message, position)
        if self._letters > limits.FILE_BYTES:
            raise refusal("limit", f"With aliases expanded: {TOO_LARGE}", position)
        if len(self._open) + item.depth > limits.NESTING:
            raise refusal("limit", TOO_DEEP, position)

    def _attach(self, item: _Weighed) -> None:
        node = item.node
        if node.kind == "mapping" and "<<" in node.entries:
            _merge(node)
        if item.anchor:
            self._anchors[item.anchor] = item
        if not self._open:
            if self.root and not node.is_empty:
                raise refusal(
                    "yaml-syntax", "A second YAML document starts here; a file holds one.", node.position
                )
            self.root = self.root if node.is_empty else node
            return
        parent = self._open[-1]
        parent.nodes += item.nodes
        parent.letters += item.letters
        parent.depth = max(parent.depth, item.depth + 1)
        if parent.node.kind == "list":
            parent.node.items.append(node)
        elif parent.key is None:
            if node.kind != "scalar":
                raise refusal("yaml-syntax", "A key must be a word, not a list or a mapping.", node.position)
            parent.key = node
        else:
            self._enter(parent.node, parent.key, node)
            parent.key = None

    def _enter(self, mapping: Node, key: Node, value: Node) -> None:
        if first := mapping.keys.get(key.text):
            message = (
                f"The key {quoted(key.text)} is already on line {first.position.line}. Keep one of them."
            )
            self.problems.append(Diagnostic("duplicate-key", message, key.position))
        else:
            mapping.keys[key.text] = key
            mapping.entries[key.text] = value


def _past_properties(position: Position) -> Position:
    """A scalar's mark is at its anchor or tag, but its text starts after them."""
    found = re.compile(r"([&!]\S*\s+)+").match(position.line_text, position.column - 1)
    skipped = len(found[0]) if found else 0
    return Position(
        position.source, position.line, position.column + skipped, max(1, position.length - skipped)
    )


def _merge(mapping: Node) -> None:
    key = mapping.keys.pop("<<")
    for other in mapping.entries.pop("<<").listed():
        if other.kind != "mapping":
            raise refusal("yaml-syntax", "`<<` merges a mapping, or a list of mappings.", key.position)
        for name, value in other.entries.items():
            mapping.keys.setdefault(name, other.keys[name])
            mapping.entries.setdefault(name, value)
