"""Handlers of taps. Calling one returns the Message for a button, so mypy checks its arguments:

    @handler
    def step_creature(session: EncounterSession, direction: int) -> None: ...

    render_button("West", step_creature(-1))

The first parameter's name selects what the dispatcher passes: `app`, `session`, or `self` for a
screen. The other arguments travel in the markup as JSON. A handler may be async.
"""

import json
from collections.abc import Callable, Coroutine
from typing import Any, Concatenate

from snapcheck.components.controls import Message
from snapcheck.serialization.json_stream import ReadableFile

type Task = Coroutine[Any, Any, None]
type HandlerResult = Task | None

HANDLERS: dict[str, Handler[Any, ...]] = {}  # by name; rendering a button has imported its handler


class Handler[Owner, **P]:
    def __init__(
        self, function: Callable[..., HandlerResult], *, is_repeatable: bool = False
    ) -> None:
        self.name = f"{function.__module__.rpartition('.')[2]}.{function.__name__}"
        self.function, self._is_repeatable = function, is_repeatable
        self.takes_session = function.__code__.co_varnames[0] == "session"
        self.screen_class: type | None = None  # the class that it is a method of
        if HANDLERS.setdefault(self.name, self) is not self:
            raise NameError(f"Two handlers are named {self.name}.")

    def __set_name__(self, screen_class: type, _: str) -> None:
        self.screen_class = screen_class

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Message:
        if kwargs:
            raise TypeError(f"{self.name} takes no keyword arguments, but got {list(kwargs)}.")
        return Message(self.name, json.dumps(args)[1:-1], self._is_repeatable)

    def call_function(self, owner: Owner, *args: P.args, **kwargs: P.kwargs) -> HandlerResult:
        return self.function(owner, *args, **kwargs)


def handler[O, **P](function: Callable[Concatenate[O, P], HandlerResult]) -> Handler[O, P]:
    """Declare a handler that the second half of a double tap does not reach."""
    return Handler(function)


def repeatable_handler[O, **P](
    function: Callable[Concatenate[O, P], HandlerResult],
) -> Handler[O, P]:
    """Declare a handler for which two quick taps mean two, such as a swing or Undo."""
    return Handler(function, is_repeatable=True)


def input_handler[O, **P](
    function: Callable[Concatenate[O, str, P], HandlerResult],
) -> Handler[O, P]:
    """Declare a field's handler, which gets the field's text before its other arguments."""
    return Handler(function)


def file_handler[O](function: Callable[[O, ReadableFile], HandlerResult]) -> Handler[O, []]:
    return Handler(function)


def resolve_message(message: Message) -> tuple[Handler[Any, ...], list[object]]:
    return HANDLERS[message.action], json.loads(f"[{message.arg}]")
