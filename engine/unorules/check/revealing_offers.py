"""Moves whose being legal tells the mover something that they cannot see."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from unorules.check.findings import Finding, finding
from unorules.check.subject import Subject
from unorules.typecheck import terms as t
from unorules.typecheck.calls import contents
from unorules.typecheck.model import Definition
from unorules.typecheck.secrecy import HiddenRead, hidden_reads
from unorules.typecheck.types import PLAYER


def revealing_offers(subject: Subject) -> Iterator[Finding]:
    for mix in subject.mixes:
        for move in mix.ruleset.rules.moves:
            for term in _terms(contents(move)):
                reads = hidden_reads(term, move.routine.parameters[0])
                if reads and not subject.owns(term.position):
                    names = {read.name for read in reads}
                    reads = [read for read in _added_reads(subject, term, set()) if read.name in names]
                for read in filter(lambda read: subject.owns(read.position), reads):
                    message = (
                        f"Whether `{move.name}` is legal depends on `{read.name}`, which `mover` may not "
                        "see, so the list of moves gives it away."
                    )
                    yield finding("revealing-offer", message, read.position)


def _terms(trees: Iterable[t.Tree]) -> list[t.Term]:
    return [tree for tree in trees if isinstance(tree, t.Term)]


def _added_reads(subject: Subject, term: t.Term, seen: set[Definition]) -> Iterator[HiddenRead]:
    """Those in what the file has added to, or changed in, the definitions that a base's term uses."""
    for use in term.walk():
        if isinstance(use, t.Use) and use.definition not in seen:
            seen.add(use.definition)
            player = next((one for one in use.definition.parameters if one.type == PLAYER), None)
            for part in _terms(contents(use.definition)):
                owned = subject.owns(part.position)
                yield from hidden_reads(part, player) if owned else _added_reads(subject, part, seen)
