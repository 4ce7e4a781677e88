"""The rules in force, in plain words."""

from __future__ import annotations

from dataclasses import dataclass

from unorules.game.ruleset import Ruleset
from unorules.source.text import counted, listing
from unorules.typecheck.model import Kind, Named, Rules


@dataclass(frozen=True)
class Entry:
    name: str
    title: str
    text: str


@dataclass(frozen=True)
class Section:
    title: str
    entries: tuple[Entry, ...]


def rulebook(ruleset: Ruleset) -> list[Section]:
    """What is dropped, or always replaced, is left out."""
    rules = ruleset.rules
    family = rules.composition.family
    routines = [routine for routine in rules.procedures if all(hook.when for hook in routine.instead)]
    described = [
        routine
        for routine in routines
        if any(entry.node.get("text") for entry in rules.composition.called(routine.name))
    ]
    offered = [move for move in rules.moves if move.offers]

    def entries(items: list[Named], file_name: str) -> tuple[Entry, ...]:
        own = [
            item for item in items if item.text and rules.composition.file_of(item.position).name == file_name
        ]
        return tuple(
            Entry(item.name, item.label, item.text) for item in sorted(own, key=lambda i: i.position.line)
        )

    root, *added = family.files
    sections = [
        Section(ruleset.title, (_about(ruleset),)),
        Section("The cards", tuple(_cards(rules, kind) for kind in rules.kinds if kind.faces)),
        Section("The round", entries([*described], root.name)),
        Section("The rules", entries([*rules.rules], root.name)),
        *(Section(file.title, entries([*described, *rules.rules], file.name)) for file in added),
        Section("The moves", tuple(Entry(move.name, move.title, move.text) for move in offered if move.text)),
        Section(
            "Options",
            tuple(
                Entry(o.name, f"{o.name} = {str(ruleset.options[o.name]).lower()}", o.text)
                for o in rules.options
            ),
        ),
    ]
    return [section for section in sections if section.entries]


def _about(ruleset: Ruleset) -> Entry:
    counts, game = ruleset.player_counts, ruleset.rules.composition.family.game
    unbroken = len(counts) == counts[-1] - counts[0] + 1 > 2
    players = f"{counts[0]} to {counts[-1]}" if unbroken else listing(counts, "or")
    facts = f"For {players} players, with {counted(len(ruleset.rules.deck), 'card')}."
    return Entry(game.name, "About", f"{game.root.word('text')} {facts}".strip())


def _cards(rules: Rules, kind: Kind) -> Entry:
    faces = {face.index for face in kind.faces}
    count = sum(len(faces & set(pair)) for pair in rules.deck)
    return Entry(kind.name, f"{kind.title} ({count})", kind.text)
