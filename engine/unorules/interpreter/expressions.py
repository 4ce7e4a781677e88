"""Builds a closure for each expression."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from unorules.interpreter.memory import Fault, Memory, Reader
from unorules.interpreter.zones import cells
from unorules.program import generator, ir
from unorules.program.build import OPERATORS
from unorules.program.layout import GENERATOR
from unorules.program.refinements import UNMETERED, Sifted
from unorules.typecheck.types import LARGEST, NONE

if TYPE_CHECKING:
    from unorules.interpreter.machine import Machine

Lister = Callable[[Memory], Sequence[int]]


def reader(machine: Machine, expression: ir.Expr) -> Reader:
    address = machine.address_of(expression)
    if address is not None:
        return lambda m: m[address]
    match expression:
        case ir.Const(number):
            return lambda m: number
        case ir.Load():
            where = reader(machine, expression.address)
            return lambda m: m[where(m)]
        case ir.Lookup():
            table, index = machine.program.tables[expression.table], reader(machine, expression.index)
            return lambda m: table[index(m)]
        case ir.Binary():
            return _binary(machine, expression)
        case ir.Not():
            negated = reader(machine, expression.value)
            return lambda m: not negated(m)
        case ir.And() | ir.Or():
            return _junction(
                [reader(machine, term) for term in expression.terms], isinstance(expression, ir.And)
            )
        case ir.Choose():
            test, then, otherwise = (
                reader(machine, part)
                for part in (expression.condition, expression.then, expression.otherwise)
            )
            return lambda m: then(m) if test(m) else otherwise(m)
        case ir.Required():
            return _required(reader(machine, expression.value), expression.site)
        case ir.TopCard():
            pile = reader(machine, expression.zone)
            return lambda m: m[zone + m[zone]] & ir.FACE_MASK if m[zone := pile(m)] else NONE
        case ir.Holds():
            face, held = reader(machine, expression.face), lister(machine, ir.Cards(expression.zone))
            return lambda m: face(m) in held(m)
        case ir.Random():
            bound = reader(machine, expression.bound)
            stream = machine.registers.bot_generator if expression.for_bots else GENERATOR
            return lambda m: generator.below(m, stream, bound(m))
        case ir.Call():
            return _call(machine, expression)
        case ir.After():
            return machine.sequence(expression.steps, reader(machine, expression.value))
    assert isinstance(expression, ir.Fold)
    return _fold(machine, expression)


def _binary(machine: Machine, expression: ir.Binary) -> Reader:
    apply, site = OPERATORS[expression.operator], expression.site
    left, right = reader(machine, expression.left), reader(machine, expression.right)
    if site is None:
        return lambda m: apply(left(m), right(m))

    def checked(m: Memory) -> int:
        try:
            result = apply(left(m), right(m))
        except ZeroDivisionError:
            raise Fault(site) from None
        if -LARGEST <= result <= LARGEST:
            return result
        raise Fault(site)

    return checked


def _junction(terms: list[Reader], is_and: bool) -> Reader:
    if len(terms) == 1:
        return terms[0]
    half = len(terms) // 2
    first, second = _junction(terms[:half], is_and), _junction(terms[half:], is_and)
    return (lambda m: first(m) and second(m)) if is_and else (lambda m: first(m) or second(m))


def _required(value: Reader, site: int) -> Reader:
    def required(m: Memory) -> int:
        if (result := value(m)) == NONE:
            raise Fault(site)
        return result

    return required


def _call(machine: Machine, call: ir.Call) -> Reader:
    body = machine.function(call.function)
    arguments = [reader(machine, argument) for argument in call.arguments]
    places = [machine.registers.temps + parameter.index for parameter in call.function.parameters]

    def called(m: Memory) -> int:
        # An argument may call this same function, so none is stored until all are known.
        for place, value in zip(places, [argument(m) for argument in arguments], strict=True):
            m[place] = value
        return body(m)

    return called if arguments else body


def lister(machine: Machine, items: ir.Items) -> Lister:
    if isinstance(items, ir.Span):
        low, high = reader(machine, items.low), reader(machine, items.high)
        return lambda m: range(low(m), high(m) + 1)
    if isinstance(items, ir.Seats):
        start, direction = reader(machine, items.start), reader(machine, items.direction)
        seats = range(machine.program.players)
        orders = [[[(seat + way * (k + 1)) % len(seats) for k in seats] for way in (1, -1)] for seat in seats]
        return lambda m: orders[start(m)][direction(m) < 0]
    zone = reader(machine, items.zone)
    if isinstance(items, Sifted):
        among = reader(machine, items.among)
        return lambda m: sorted(
            {f for card in cells(m, zone(m)) if among(m) >> (f := card & ir.FACE_MASK) & 1}
        )
    if isinstance(items, ir.Faces):
        return lambda m: sorted({card & ir.FACE_MASK for card in cells(m, zone(m))})
    return lambda m: [card & ir.FACE_MASK for card in reversed(cells(m, zone(m)))]


def metered(machine: Machine, items: ir.Items, site: int) -> Lister:
    listed, fuel = lister(machine, items), machine.registers.fuel

    def spend(m: Memory) -> Sequence[int]:
        members = listed(m)
        m[fuel] -= len(members)
        if m[fuel] < 0:
            raise Fault(site)
        return members

    return listed if site == UNMETERED else spend


def _fold(machine: Machine, fold: ir.Fold) -> Reader:
    members, variable = metered(machine, fold.items, fold.site), machine.registers.temps + fold.variable.index
    where, value, folding = reader(machine, fold.where), reader(machine, fold.value), fold.folding

    def search(m: Memory) -> int:
        for m[variable] in members(m):
            if where(m):
                return 1 if folding == "any" else value(m)
        return 0 if folding == "any" else NONE

    def total(m: Memory) -> int:
        result = 0
        for m[variable] in members(m):
            if where(m):
                result += 1 if folding == "count" else value(m) if folding == "sum" else 1 << value(m)
                if abs(result) > LARGEST and fold.overflow is not None:
                    raise Fault(fold.overflow)
        return result

    def extreme(m: Memory) -> int:
        found = []
        for m[variable] in members(m):
            if where(m):
                found.append(value(m))
        return (min if folding == "min" else max)(found, default=NONE)

    return search if folding in ("any", "first") else extreme if folding in ("min", "max") else total
