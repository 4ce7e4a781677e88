"""Builds a closure for each step."""

from __future__ import annotations

from typing import TYPE_CHECKING

from unorules.interpreter import zones
from unorules.interpreter.expressions import metered, reader
from unorules.interpreter.memory import Fault, Memory, Runner, Stopped
from unorules.program import generator, ir
from unorules.program.layout import GENERATOR
from unorules.source import limits

if TYPE_CHECKING:
    from unorules.interpreter.machine import Machine


def runner(machine: Machine, step: ir.Step) -> Runner:
    registers = machine.registers
    match step:
        case ir.Assign():
            return _store(machine, ir.Const(registers.temps + step.temp.index), step.value)
        case ir.Store():
            return _store(machine, step.address, step.value)
        case ir.Refuel():
            return _store(machine, ir.Const(registers.fuel), ir.Const(limits.STEPS))
        case ir.Evaluate():
            return reader(machine, step.value)
        case ir.If():
            test = reader(machine, step.condition)
            then, otherwise = machine.sequence(step.then), machine.sequence(step.otherwise)
            return lambda m: then(m) if test(m) else otherwise(m)
        case ir.Switch():
            index, cases = reader(machine, step.value), [machine.sequence(case) for case in step.cases]
            return lambda m: cases[index(m)](m)
        case ir.While():
            return _while(machine, step)
        case ir.For():
            return _for(machine, step)
        case ir.Spend():
            return _spend(machine, step)
        case ir.Offer():
            action, offered = reader(machine, step.action), registers.offered
            return lambda m: m[offered].append(action(m))
        case ir.Reach(point):
            reached = registers.reached
            return lambda m: m[reached].append(point)
        case ir.Emit():
            return _emit(machine, step)
        case ir.Fail():
            return _raising(Fault, step.site)
        case ir.Stop():
            return _raising(Stopped, step.block)
    return _on_zones(machine, step)


def _store(machine: Machine, address: ir.Expr, value: ir.Expr) -> Runner:
    where, what = reader(machine, address), reader(machine, value)

    def store(m: Memory) -> None:
        place = where(m)
        m[place] = what(m)

    return store


def _raising(kind: type[Fault | Stopped], number: int) -> Runner:
    def raising(m: Memory) -> None:
        raise kind(number)

    return raising


def _spend(machine: Machine, step: ir.Spend) -> Runner:
    amount, fuel = reader(machine, step.amount), machine.registers.fuel

    def spend(m: Memory) -> None:
        m[fuel] -= amount(m)
        if m[fuel] < 0:
            raise Fault(step.site)

    return spend


def _while(machine: Machine, step: ir.While) -> Runner:
    test, body, fuel = reader(machine, step.condition), machine.sequence(step.body), machine.registers.fuel

    def loop(m: Memory) -> None:
        while test(m):
            m[fuel] -= 1
            if m[fuel] < 0:
                raise Fault(step.site)
            body(m)

    return loop


def _for(machine: Machine, step: ir.For) -> Runner:
    members, body = metered(machine, step.items, step.site), machine.sequence(step.body)
    variable = machine.registers.temps + step.variable.index

    def loop(m: Memory) -> None:
        for m[variable] in members(m):
            body(m)

    return loop


def _emit(machine: Machine, step: ir.Emit) -> Runner:
    values = [reader(machine, value) for value in step.values]
    shown = [reader(machine, zone) for zone in step.zones]
    events = machine.registers.events
    return lambda m: m[events].append(
        (
            step.event,
            tuple([value(m) for value in values]),
            tuple([tuple(zones.cells(m, z(m))) for z in shown]),
        )
    )


def _on_zones(machine: Machine, step: ir.Step) -> Runner:
    layout = machine.program.layout
    match step:
        case ir.Put(under=under, site=site):
            face, source, target = (reader(machine, part) for part in (step.face, step.source, step.target))
            fail = _raising(Fault, site)
            return lambda m: zones.put(m, face(m), source(m), target(m), under) or fail(m)
        case ir.PutAll(one, other) | ir.Exchange(one, other):
            move = zones.put_all if isinstance(step, ir.PutAll) else zones.exchange
            first, second = reader(machine, one), reader(machine, other)
            return lambda m: move(m, first(m), second(m))
        case ir.Shuffle():
            return _shuffle(machine, step)
        case ir.TurnOver():
            pile, turn = reader(machine, step.zone), zones.turned if layout.two_sided else int
            return lambda m: zones.fill(
                m, zone := pile(m), [turn(card) for card in reversed(zones.cells(m, zone))]
            )
        case ir.Snapshot(address=copy):
            original = reader(machine, step.zone)

            def snapshot(m: Memory) -> None:
                cards = zones.cells(m, original(m))
                m[copy : copy + 1 + len(cards)] = [len(cards), *cards]

            return snapshot
    assert isinstance(step, ir.Gather)
    addresses, deck = list(layout.every_zone()), list(layout.deck)

    def gather(m: Memory) -> None:
        for address in addresses:
            zones.fill(m, address, deck if address == layout.home else [])

    return gather


def _shuffle(machine: Machine, step: ir.Shuffle) -> Runner:
    pile, stacked = reader(machine, step.zone), machine.registers.stacked

    def shuffle(m: Memory) -> None:
        zone = pile(m)
        cards = zones.cells(m, zone)
        generator.shuffle(m, GENERATOR, cards)
        if on_top := m[stacked]:
            cards = _stack(cards, on_top)
        zones.fill(m, zone, cards)

    return shuffle


def _stack(cards: list[int], on_top: list[int]) -> list[int]:
    """Takes from `on_top` each card that it finds."""
    found = []
    for card in list(on_top):
        if card in cards:
            cards.remove(card)
            on_top.remove(card)
            found.append(card)
    return cards + found[::-1]
