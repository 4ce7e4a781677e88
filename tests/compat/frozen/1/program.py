"""Uses the public API, and prints what must never change."""

import hashlib
import json
import random
from pathlib import Path

from unorules import (
    Bot, Diagnostic, Game, IllegalMove, Library, MalformedMove, Move, Refusal, RuleFault, Ruleset,
    RulesetError, SaveError, SetupError, Source, load, make_bot,
)
from unorules.check import Finding, check
from unorules.rl import AecEnv, Encoding, VectorEnv
from unorules.simulation import Comparison, Estimate, Simulation, WorkerError, compare, simulate

HERE = Path(__file__).parent
VIEW = ("you", "turn", "players", "waiting", "winners", "round", "over", "question", "state")
ZONE = ("size", "cards", "top", "backs", "top_back")
EVENT = ("kind", "text", "player", "move", "arguments", "card", "source", "target", "count", "private")


def known(game, player):
    view = game.view(player)
    zones = [view["zones"]["stock"], view["zones"]["heap"], *view["zones"]["hand"].values()]
    return [
        [view[key] for key in VIEW],
        [[zone[key] for key in ZONE] for zone in zones],
        [[item[key] for key in ("name", "label", "role", "player", "value", "text")] for item in view["display"]],
        [[move[key] for key in ("text", "name", "arguments", "required")] for move in view["moves"]],
    ]


def play(rules, players, seed):
    game, chance, seen = Game(rules, players=players, seed=seed), random.Random(seed), []
    while not game.over:
        moves = [(player, move) for player in game.players for move in game.legal_moves(player)]
        game.apply(*moves[int(chance.random() * len(moves))])
        seen.append(known(game, game.players[0]))
    seen.append([[event.get(key) for key in EVENT] for event in game.events(game.players[1], since=1)])
    digest = hashlib.sha256(json.dumps(seen, sort_keys=True).encode()).hexdigest()[:16]
    print(rules.name, len(game.history), game.round, game.winners, digest)
    assert Game.restore(game.clone().save()).history == game.history


def raised(kind, action):
    try:
        action()
    except kind as error:
        return error
    raise AssertionError(f"No {kind.__name__}")


base: Ruleset = load(HERE / "every_construct.yaml", options={"dealt": 5, "loud": False})
mixed = load(ruleset="every_construct", house_rules=["every_merge"], library=Library(folders=(HERE,), allow_paths=False))
print(base.title, base.options, base.player_counts, base.usual_players, mixed.house_rules, mixed.player_counts)
print(list(mixed.appearance()["cards"]), [base.appearance()["cards"]["sun_2"][key] for key in ("label", "glyph", "paint")])
for seed in (0, 1, 2**64 - 1, -5):
    play(base, 2 + seed % 4, seed)
    play(mixed, ["Ann", "Bo Bo", "Cy"], seed)

game = Game(base, 3, 7)
player = game.waiting[0]
refusal: Refusal = game.why_not(player, "grab sun")
print(player, refusal.rule, Path(refusal.file).name, refusal.line, game.why_not(player, Move("wave", ())))
print(raised(IllegalMove, lambda: game.apply(player, "offer 1")).refusal.rule)
raised(MalformedMove, lambda: game.apply(player, "fly"))
raised(SetupError, lambda: Game(base, 9))
raised(SaveError, lambda: Game.restore("{}"))
problem: Diagnostic = raised(RulesetError, lambda: load(Source("a.yaml", "format: 1\nname: a\nextends: oficial"))).diagnostics[0]
print(problem.file, problem.line, problem.column, problem.severity, problem.code)
endless = Source("b.yaml", "format: 1\nname: b\nextends: official\nrules: {b: {before: deal, do: penalty = 1 // 0}}")
fault = raised(RuleFault, lambda: Game(load(endless)))
print(fault.kind, fault.rules, fault.file, fault.line)

bot: Bot = make_bot(name="random", seed=1)
assert bot.answer(game, player) in game.legal_moves(player)
assert bot.interject(game, player) in [None, *game.legal_moves(player)]

findings: list[Finding] = check(endless, library=None, through="static")
assert "missing-text" in [finding.code for finding in findings]
result: Simulation = simulate(base, rounds=50, players=2, bots=["random"], seed=1, max_decisions=9999, workers=1, backend="compiled")
length: Estimate = result.estimate("round", "length")
assert length.low <= length.value <= length.high
print(result.as_dict()["rounds"], sum(result.as_dict()["round_wins"]), result.as_dict()["unfinished"])
comparison: Comparison = compare(base, mixed, rounds=50)
assert {"labels", "differences", "rows", "simulations"} <= set(comparison.as_dict())
assert issubclass(WorkerError, Exception)

table = AecEnv(base, players=2, max_decisions=200)
table.reset(seed=1)
print(table.agents, sorted(table.last()[0]), table.encoding.actions[-1])
many = VectorEnv(base, num_envs=3, players=2, opponents="random", seat=0, episode="round")
observations, _ = many.reset(seed=1)
assert len(many.step(observations["action_mask"].argmax(axis=1))) == 5
assert len(Encoding(base, 3).observe(game.view(player))) == len(Encoding(base, 3).columns)
