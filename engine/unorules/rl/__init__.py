"""Environments for reinforcement learning."""

try:
    from unorules.rl.aec import AecEnv
    from unorules.rl.encoding import Encoding
    from unorules.rl.vector import VectorEnv
except ModuleNotFoundError as error:
    if (error.name or "").partition(".")[0] not in ("gymnasium", "numpy", "pettingzoo"):
        raise
    raise ModuleNotFoundError(
        f"unorules.rl needs {error.name}. Install it with: pip install 'unorules[rl]'", name=error.name
    ) from None

__all__ = ["AecEnv", "Encoding", "VectorEnv"]
