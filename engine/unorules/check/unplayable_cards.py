"""Cards that no move can ever take."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from unorules.check.findings import Finding, finding
from unorules.check.formulas import Formulas
from unorules.check.solver import can_hold
from unorules.check.subject import Subject
from unorules.source.positions import Position
from unorules.source.text import listing
from unorules.typecheck.model import Clause, Face, Move, Parameter, Rules
from unorules.typecheck.types import CARD

_NAMED = 4


def unplayable_cards(subject: Subject) -> Iterator[Finding]:
    rules = subject.mixes[0].ruleset.rules
    dead = _unplayable(rules, {face.name for face in rules.faces})
    for mix in subject.every_mix() if dead else []:
        dead -= {face.name for face in mix.ruleset.rules.faces} - _unplayable(mix.ruleset.rules, dead)
        if not dead:
            return
    causes: dict[tuple[Position, str], list[str]] = {}
    for face in rules.faces:
        if face.name in dead and (cause := _cause(subject, rules, face)):
            causes.setdefault(cause, []).append(f"`{face.name}`")
    for (position, reason), names in causes.items():
        shown = names if len(names) <= _NAMED else [*names[: _NAMED - 1], f"{len(names) - _NAMED + 1} more"]
        yield finding("unplayable-card", f"{listing(shown)} can never be played: {reason}.", position)


def _card_moves(rules: Rules) -> list[tuple[Move, Parameter]]:
    """The moves that take a card out of some zone, as against those that only name one."""
    return [
        (move, parameter)
        for move in rules.moves
        for parameter in move.parameters
        if parameter.local.type == CARD and (parameter.within or move.answers)
    ]


def _unplayable(rules: Rules, names: Collection[str], leaving_out: Collection[Clause] = ()) -> set[str]:
    formulas, moves = Formulas(rules, leaving_out), _card_moves(rules)

    def allowed(move: Move, parameter: Parameter, face: Face) -> bool:
        bound = {parameter.local: formulas.constant(face.index)}
        offered, forbidden = (
            formulas.apply(
                "or", *(formulas.of(one.value, bound) for one in clauses if one not in leaving_out)
            )
            for clauses in (move.offers, move.forbids)
        )
        return can_hold(formulas.apply("and", offered, formulas.apply("not", forbidden)), rules.faces)

    faces = [face for face in rules.faces if face.name in names] if moves else []
    return {face.name for face in faces if not any(allowed(*move, face) for move in moves)}


def _cause(subject: Subject, rules: Rules, face: Face) -> tuple[Position, str] | None:
    """None if the file is not to blame."""
    clauses = [clause for move, _ in _card_moves(rules) for clause in move.forbids]
    clauses += [clause for one in rules.definitions if one.combines == "all" for clause in one.terms]
    own = [clause for clause in clauses if subject.owns(clause.point.position)]
    if own and not _unplayable(rules, {face.name}, own):
        # The first that tips it, as those after it are still left out.
        last = next(one for at, one in enumerate(own, 1) if _unplayable(rules, {face.name}, own[at:]))
        return last.value.position, f"the rule `{last.rule.name}` always stands in the way"
    if subject.owns(face.kind.position):
        return face.kind.position, "no rule allows a move with such a card"
    edits = [subject.root.keys[key].position for key in ("change", "drop") if key in subject.root.keys]
    return (edits[0], "with this, no rule allows a move with such a card") if edits else None
