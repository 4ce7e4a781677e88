"""Reads an `expect` as checks, each of which says what is wrong with a game, if anything is."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from unorules.game.game import Game
from unorules.game.standing import faults_explained
from unorules.interpreter.zones import cells
from unorules.program.ir import BACK_SHIFT, FACE_MASK
from unorules.scenarios.reading import Reading, mistake, unknown
from unorules.source.nodes import Node
from unorules.typecheck.model import Definition, Variable, Zone
from unorules.typecheck.types import PLAYER, ZONE

_OF_MOVES = ("moves", "can", "cannot")
_OF_PLAYERS = ("waiting", "winners")


@dataclass(frozen=True)
class Expectation:
    node: Node
    complaint: Callable[[Game], str | None]


def read_expect(reading: Reading, node: Node) -> list[Expectation]:
    rules = reading.rules
    known: dict[str, Zone | Variable | Definition] = {
        named.name: named for named in (*reading.program.definitions, *rules.variables, *rules.zones)
    }
    found: list[Expectation] = []
    for key, value in node.pairs():
        with reading.carrying_on():
            named = known.get(key.text)
            if key.text in _OF_PLAYERS:
                found.append(_players(reading, key.text, value))
            elif key.text in _OF_MOVES:
                found += _moves(reading, key.text, value)
            elif isinstance(named, Zone):
                found += [_zone(reading, named, *one) for one in reading.per_seat(value, named.per_player)]
            elif named and named.type != ZONE:
                per_player = named.per_player if isinstance(named, Variable) else bool(named.parameters)
                found += [_value(reading, named, *one) for one in reading.per_seat(value, per_player)]
            elif any(definition.name == key.text for definition in rules.definitions):
                raise mistake(
                    "Only a definition of a value, which takes nothing or one player, can be checked.", key
                )
            else:
                raise unknown("zone, state variable or definition", key, [*known, *_OF_MOVES, *_OF_PLAYERS])
    return found


def _comparing(node: Node, subject: str, expected: str, observe: Callable[[Game], str]) -> Expectation:
    def complaint(game: Game) -> str | None:
        found = observe(game)
        return None if found == expected else f"expected {subject} to be {expected}, but found {found}"

    return Expectation(node, complaint)


def _listed(items: Iterable[str]) -> str:
    return f"[{', '.join(items)}]"


def _subject(reading: Reading, name: str, seat: int | None) -> str:
    return f"`{name}`" if seat is None else f"`{name}` of {reading.notation.players[seat]}"


def _players(reading: Reading, name: str, node: Node) -> Expectation:
    seats = sorted(reading.value(PLAYER, item) for item in node.listed())
    expected = _listed(reading.notation.players[seat] for seat in seats)
    return _comparing(node, f"`{name}`", expected, lambda game: _listed(getattr(game, name)))


def _moves(reading: Reading, name: str, node: Node) -> Iterator[Expectation]:
    for seat, written in reading.per_seat(node, True):
        player = reading.notation.players[seat or 0]
        if name == "moves":
            yield _exactly(written, player, [reading.move(item) for item in written.listed()])
        elif not written.listed():
            raise mistake(f"An empty `{name}` checks nothing. For no moves at all, write `moves`.", written)
        else:
            yield from (
                _allowed(item, player, reading.move(item), name == "can") for item in written.listed()
            )


def _exactly(node: Node, player: str, expected: list[str]) -> Expectation:
    def observe(game: Game) -> str:
        return _listed(sorted(map(str, game.legal_moves(player))))

    return _comparing(node, f"the moves of {player}", _listed(sorted(expected)), observe)


def _allowed(node: Node, player: str, move: str, wanted: bool) -> Expectation:
    def complaint(game: Game) -> str | None:
        refused = game.why_not(player, move)
        if wanted and refused:
            return f"expected that {player} can `{move}`, but found it refused: {refused}"
        return None if wanted or refused else f"expected that {player} cannot `{move}`, but found it allowed"

    return Expectation(node, complaint)


def _zone(reading: Reading, zone: Zone, seat: int | None, node: Node) -> Expectation:
    address, subject = reading.program.layout.zone_address(zone, seat), _subject(reading, zone.name, seat)
    if type(node.value) is int:
        return _comparing(
            node, f"the size of {subject}", str(node.value), lambda game: str(game.standing.cells[address])
        )
    if node.is_empty:
        raise mistake("Give the zone's size, or a list of its cards.", node)
    expected = [reading.card(item) for item in node.listed()]
    with_backs = any(back is not None for _, back in expected)
    if with_backs and any(back is None for _, back in expected):
        raise mistake("Write every card here as `face/back`, or none.", node)

    def shown(cards: Iterable[tuple[int, int | None]]) -> str:
        names = [
            "/".join(reading.rules.faces[side].name for side in card if side is not None) for card in cards
        ]
        return _listed(sorted(names) if zone.per_player else names)

    def observe(game: Game) -> str:
        found = reversed(cells(game.standing.cells, address))
        return shown((card & FACE_MASK, card >> BACK_SHIFT if with_backs else None) for card in found)

    return _comparing(node, subject, shown(expected), observe)


def _value(reading: Reading, named: Variable | Definition, seat: int | None, node: Node) -> Expectation:
    word = reading.notation.word

    def observe(game: Game) -> str:
        machine, memory = game.standing.machine, game.standing.memory()
        if isinstance(named, Variable):
            return word(named.type, memory[machine.program.layout.variables[named] + (seat or 0)])
        with faults_explained(machine, memory):
            return word(named.type, machine.call(memory, machine.program.definitions[named], seat or 0))

    expected = word(named.type, reading.value(named.type, node))
    return _comparing(node, _subject(reading, named.name, seat), expected, observe)
