"""JSON to and from the page. Nothing that arrives is trusted to have the right shape."""

from __future__ import annotations

import json
from typing import Any, TypeVar

from unorules.server.limits import Refused

T = TypeVar("T")
Json = dict[str, Any]

_KINDS = {str: "text", int: "a whole number", bool: "true or false", list: "a list", dict: "an object"}


def encode(message: Json) -> str:
    return json.dumps(message, separators=(",", ":"))


def decode(data: str | bytes) -> Json:
    try:
        message = json.loads(data)
        json.dumps(message, ensure_ascii=False).encode()  # half a surrogate pair cannot be stored
    except (ValueError, RecursionError):
        raise Refused("malformed", "The message is not valid JSON text.") from None
    if not isinstance(message, dict):
        raise Refused("malformed", "The message must be a JSON object.")
    return message


def field(message: Json, name: str, kind: type[T], default: T | None = None) -> T:
    value = message.get(name)
    if value is None:
        value = default
    if type(value) is not kind:
        raise Refused("malformed", f"The message's `{name}` must be {_KINDS[kind]}.")
    return value


def texts(message: Json, name: str) -> tuple[str, ...]:
    values = field(message, name, list, [])
    if not all(isinstance(value, str) for value in values):
        raise Refused("malformed", f"The message's `{name}` must be a list of texts.")
    return tuple(dict.fromkeys(values))
