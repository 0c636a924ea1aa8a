"""Typed messages as JSON: between tabs, from JavaScript, and in `history.state`."""

import json
from typing import NamedTuple

from snapcheck.serialization.encode import to_json


def encode_message(message: NamedTuple) -> str:
    return to_json({"type": type(message).__name__, **message._asdict()})


def decode_message[M](text: str, *message_types: type[M]) -> M | None:
    """Return the message in `text`, or None if it is not one of `message_types`."""
    try:
        fields = json.loads(text)
        type_name = fields.pop("type")
        return next((each(**fields) for each in message_types if each.__name__ == type_name), None)
    except ValueError, TypeError, LookupError, AttributeError:
        return None
