"""Steps, functions and blocks as WebAssembly text."""

from __future__ import annotations

from unorules.compiler.expressions import Unit, const, get, scaled, trap_if
from unorules.compiler.loops import Loops, spend
from unorules.compiler.memory import CELL
from unorules.program import ir
from unorules.program.jumps import targets
from unorules.program.refinements import takes_top_card
from unorules.source import limits


class FunctionWriter(Loops):
    def write(self, name: str, function: ir.Function, makes_list: bool = False) -> str:
        """One that makes a list also takes its address, and gives the address of its end."""
        parameters = [self.temp(parameter) for parameter in function.parameters]
        if makes_list:
            parameters.append(self.local())
            start = f"(global.set $offered {get(parameters[-1])})"
            body = f"{start} {self.steps(function.steps)} (global.get $offered)"
        else:
            body = f"{self.steps(function.steps)} {self.value(function.result)}"
        return self.declare(name, parameters, body)

    def declare(self, name: str, parameters: list[str], body: str) -> str:
        head = "".join(f"(param {parameter} i32)" for parameter in parameters)
        rest = "".join(
            f"(local {local} {type_})" for local, type_ in self.locals.items() if local not in parameters
        )
        return f"(func {name} {head} (result i32) {rest}\n{body})"

    def unwind(self) -> str:
        return "(return (i32.const 0))"

    def stop(self, block: int) -> str:
        return f"(global.set $stop {const(block)}) {self.unwind()}"

    def steps(self, steps: ir.Steps) -> str:
        return "\n".join(map(self._step, steps))

    def _step(self, step: ir.Step) -> str:
        match step:
            case ir.Assign(temp, value):
                return f"(local.set {self.temp(temp)} {self.value(value)})"
            case ir.Store(address, value):
                return f"(i32.store {self.place(address)} {self.value(value)})"
            case ir.Evaluate(value):
                return f"(drop {self.value(value)})"
            case ir.If():
                return self._if(step)
            case ir.Switch():
                return self._switch(step)
            case ir.While(condition, body):
                done, again = self.label(), self.label()
                test = self.jump(condition, False, done)
                return (
                    f"(block {done} (loop {again} {test} {spend(const(1))} {self.steps(body)} (br {again})))"
                )
            case ir.For(body=body):
                return self.loop(step, self.steps(body))
            case ir.Spend(amount):
                compute, kept = self.keep(self.value(amount))
                return compute + spend(kept)
            case ir.Refuel():
                return f"(global.set $fuel {const(limits.STEPS)})"
            case ir.Offer(action):
                return self._offer(action, const(CELL))
            case ir.Reach(point, counted):
                count = const(self.unit.fires + 8 * point)
                return f"(i64.store {count} (i64.add (i64.load {count}) (i64.const 1)))" if counted else ""
            case ir.Emit():
                return ""
            case ir.Fail():
                return "(unreachable)"
            case ir.Stop(block):
                return self.stop(block)
        return self._move_cards(step)

    def _move_cards(self, step: ir.Step) -> str:
        match step:
            case ir.Put():
                return self._put(step)
            case ir.PutAll(source, target):
                return f"(call $put_all {self.bytes_of(source)} {self.bytes_of(target)})"
            case ir.Exchange(one, other):
                return f"(call $exchange {self.bytes_of(one)} {self.bytes_of(other)})"
            case ir.Shuffle(zone):
                return f"(call $shuffle {self.bytes_of(zone)})"
            case ir.TurnOver(zone):
                return f"(call $turn_over {self.bytes_of(zone)})"
            case ir.Snapshot(zone, address):
                return f"(call $snapshot {self.bytes_of(zone)} {const(address * CELL)})"
            case ir.Gather():
                return "(call $gather)"
        raise TypeError(f"{step} is no step")

    def _offer(self, action: ir.Expr, advance: str) -> str:
        compute, kept = self.keep(self.value(action))
        end = "(global.get $offered)"
        return f"{compute} (i32.store {end} {kept}) (global.set $offered (i32.add {end} {advance}))"

    def _if(self, step: ir.If) -> str:
        match step:
            case ir.If(condition, (ir.Offer(action),), ()) if self.cheap(condition) and self.cheap(action):
                return self._offer(action, scaled(self.value(condition)))
        skip = self.label()
        tried = f"{self.jump(step.condition, False, skip)} {self.steps(step.then)}"
        if not step.otherwise:
            return f"(block {skip} {tried})"
        done = self.label()
        return f"(block {done} (block {skip} {tried} (br {done})) {self.steps(step.otherwise)})"

    def _switch(self, step: ir.Switch) -> str:
        done = self.label()
        labels = {id(case): (self.label(), case) for case in step.cases if case}
        table = " ".join(labels[id(case)][0] if case else done for case in step.cases)
        opening = "".join(f"block {label} " for label, _ in reversed(labels.values()))
        cases = "".join(f" end {self.steps(case)} (br {done})" for _, case in labels.values())
        return f"(block {done} {opening} (br_table {table} {done} {self.value(step.value)}) {cases})"

    def _put(self, put: ir.Put) -> str:
        from_top = takes_top_card(put)
        compute_face, face = ("", "") if from_top else self.keep(self.value(put.face))
        compute_source, source = self.keep(self.bytes_of(put.source))
        compute_target, target = self.keep(self.bytes_of(put.target))
        card, size = self.local(), self.local()
        top = f"(i32.add {{}} {scaled(get(size))})"
        take = f"(local.set {card} (call $take {face} {source}))"
        if from_top:
            take = f"""{trap_if(f"(i32.eqz (local.tee {size} (i32.load {source})))")}
                (local.set {card} (i32.load {top.format(source)}))
                (i32.store {top.format(source)} {const(0)})
                (i32.store {source} (i32.sub {get(size)} {const(1)}))"""
        lay = f"""(i32.store {target} (local.tee {size} (i32.add (i32.load {target}) {const(1)})))
            (i32.store {top.format(target)} {get(card)})"""
        if put.under:
            lay = f"(call $lay_under {get(card)} {target})"
        return f"{compute_face} {compute_source} {compute_target} {take} {lay}"


class BlockWriter(FunctionWriter):
    """Writes all the blocks as one function, `$run`, which takes a block and gives a pause."""

    def __init__(self, unit: Unit) -> None:
        super().__init__(unit)
        self._order = _forward_order(unit.program.blocks)
        self._ahead = set(self._order)

    def write_blocks(self) -> str:
        blocks = self.unit.program.blocks
        opening = "".join(f"block $b{index} " for index in reversed(self._order))
        table = " ".join(f"$b{index}" for index in range(len(blocks)))
        code = [f"(loop $dispatch {opening} (block $pause (br_table {table} $pause (local.get $block)))"]
        code.append("(return (local.get $block))")
        for index in self._order:
            self._ahead.remove(index)
            code.append(f"end {self.steps(blocks[index].steps)} {self._go_on(blocks[index].next)}")
        return self.declare("$run", ["$block"], "\n".join(code) + ") (unreachable)")

    def unwind(self) -> str:
        return "(local.set $block (global.get $stop)) (global.set $stop (i32.const -1)) (br $dispatch)"

    def stop(self, block: int) -> str:
        return self._go_on(ir.Const(block))

    def _go_on(self, block: ir.Expr) -> str:
        match block:
            case ir.Const(pause) if pause < 0:
                return f"(return {const(pause)})"
            case ir.Const(index) if index in self._ahead:
                return f"(br $b{index})"
            case ir.Choose(condition, then, otherwise):
                skip = self.label()
                tried = f"(block {skip} {self.jump(condition, False, skip)} {self._go_on(then)})"
                return tried + self._go_on(otherwise)
        return f"(local.set $block {self.value(block)}) (br $dispatch)"


def _forward_order(blocks: tuple[ir.Block, ...]) -> list[int]:
    """An order in which most jumps go forwards, since only those can skip the dispatcher."""
    order: list[int] = []
    seen: set[int] = set()
    pending = [(index, False) for index in reversed(range(len(blocks)))]
    while pending:
        index, finished = pending.pop()
        if finished:
            order.append(index)
        elif index not in seen:
            seen.add(index)
            pending.append((index, True))
            pending.extend((target, False) for target in targets(blocks[index].next))
    return order[::-1]
