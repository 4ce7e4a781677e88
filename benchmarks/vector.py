"""Steps a second of the vector environment and of RLCard's `uno` environment, with two players in each.

Both are timed in one process by its CPU time, with observations, masks and the choice of a random
legal action included. A step of ours is one action of the agent, and also holds the replies of the
`casual` bot; a step of RLCard's is one action of either player. Steps that only restart a game are
timed and not counted. Needs the extras `rl` and `peers`.
"""

from __future__ import annotations

import random
import time
from collections.abc import Callable

import numpy as np
import rlcard
from unorules import load
from unorules.rl import VectorEnv

GAMES = 4096
TARGET = 20


def our_steps() -> Callable[[], int]:
    """A function that takes some steps, and says how many."""
    env, rng = VectorEnv(load("official"), GAMES, players=2), np.random.default_rng(1)
    masks, ended = env.reset(seed=1)[0]["action_mask"], 0

    def step() -> int:
        nonlocal masks, ended
        counts = masks.sum(axis=1)
        legal = np.flatnonzero(masks.view(bool)) % masks.shape[1]
        observations, _, terminated, truncated, _ = env.step(
            legal[counts.cumsum() - 1 - rng.integers(counts)]
        )
        masks, restarted, ended = observations["action_mask"], ended, int((terminated | truncated).sum())
        return GAMES - restarted

    return step


def rlcard_steps() -> Callable[[], int]:
    env, rng = rlcard.make("uno", config={"seed": 1, "game_num_players": 2}), random.Random(1)

    def play() -> int:
        state, _ = env.reset()
        steps = 0
        while not env.is_over():
            state, _ = env.step(rng.choice(list(state["legal_actions"])))
            steps += 1
        return steps

    return play


def rates(seconds: float = 1.0, passes: int = 5) -> tuple[float, float]:
    """Ours and RLCard's. They take turns, so that a busy machine slows both alike."""
    runs = [our_steps(), rlcard_steps()]
    steps, spent = [0, 0], [0.0, 0.0]
    for side in [0, 1] * passes:
        started = time.process_time()
        while time.process_time() - started < seconds:
            steps[side] += runs[side]()
        spent[side] += time.process_time() - started
    return steps[0] / spent[0], steps[1] / spent[1]


def main() -> None:
    ours, theirs = rates()
    print(f"VectorEnv, {GAMES:,} games  {ours:12,.0f} steps a second")
    print(f"RLCard's uno environment {theirs:11,.0f} steps a second")
    print(f"Ratio {ours / theirs:.0f}x; the bar is {TARGET}x")


if __name__ == "__main__":
    main()
