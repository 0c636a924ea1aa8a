"""One entry of the history: a play state, its log lines and its other metadata."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Literal, NamedTuple, Self

from snapcheck.history.play_state import PlayState
from snapcheck.rules.invariants import sanitize_text

MAX_LOG_LINES = 1_000  # per entry, and per file
MAX_LINE_LENGTH = 1_000  # characters

Severity = Literal["detail", "plain", "grave"]
EntryKind = Literal[
    "fight",
    "setup",  # a new length, scene or option
    "card",  # a command is waiting for an answer
    "log",  # imported log lines, which Undo cannot reach
]
LineKind = Literal[
    "event",  # its subject's name, if any, starts it: for the caption and the recap
    "summary",  # for the caption only
    "item",  # one event of a summary: for the recap only
    "private",  # for the GM only
    "departure",  # for the GM only; records the final name and visibility of a removed creature
    "continuation",  # starts a turn that the players were shown early, so their caption continues
]
PREPARATION_ROUND = 0


class LineSource(NamedTuple):
    """The details of a line's event that the players' caption and the recap need."""

    round: int  # PREPARATION_ROUND before the fight starts
    kind: LineKind = "event"
    creatures: tuple[tuple[int, str], ...] = ()  # the id and name at the time of each one named
    public_text: str = ""  # shown to the players instead of the line's text


class LogLine(NamedTuple):
    """One line of the log, formatted when its event occurred."""

    text: str
    severity: Severity = "plain"
    secret: str = ""  # a difficulty or hit points: never shown to the players
    is_hidden: bool = False  # it concerns a hidden creature, so the players do not receive it
    die: int = 0  # the face rolled, if the line reports a check
    source: LineSource | None = None  # None if no event made it, or format 1 or 2 stored it

    def sanitize_fields(self) -> LogLine:
        """Return the line within the stored limits. Both the writer and the reader apply this."""
        text, secret = (sanitize_text(part, MAX_LINE_LENGTH) for part in (self.text, self.secret))
        source = self.source
        if source and source.public_text:
            source = source._replace(public_text=sanitize_text(source.public_text, MAX_LINE_LENGTH))
        return LogLine(text, self.severity, secret, self.is_hidden, self.die, source)


LogLines = tuple[LogLine, ...]  # the lines of one entry


class ExternalChange(NamedTuple):
    """A change outside the fight, such as to a saved scene, that Undo and Redo also apply."""

    key: str
    before: str
    after: str


class EntryMetadata(NamedTuple):
    lines: LogLines = ()
    rolls: Mapping[str, int] = {}  # this command's automatic rolls: see DiceRoller
    changes: tuple[ExternalChange, ...] = ()
    inherited_caption: LogLines = ()  # see captions.py


class HistoryEntry:
    """A play state and its metadata, each loaded on first access."""

    def __init__(
        self, serial: int, kind: EntryKind, load_state: Callable[[], PlayState],
        load_metadata: Callable[[], EntryMetadata], serialized: str = "",
    ) -> None:  # fmt: skip
        self.serial, self.kind = serial, kind
        self.serialized = serialized  # empty unless it was loaded from storage
        self._load_state, self._load_metadata = load_state, load_metadata

    @classmethod
    def from_state(
        cls, serial: int, state: PlayState, metadata: EntryMetadata, kind: EntryKind = "fight"
    ) -> Self:
        lines = tuple(map(LogLine.sanitize_fields, metadata.lines[-MAX_LOG_LINES:]))
        metadata = metadata._replace(lines=lines)
        return cls(serial, "card" if state.pending else kind, lambda: state, lambda: metadata)

    @cached_property
    def state(self) -> PlayState:
        """The play state. Raises a UserError if the stored data is corrupt."""
        return self._load_state()

    @cached_property
    def metadata(self) -> EntryMetadata:
        return self._load_metadata()

    @property
    def lines(self) -> LogLines:
        return self.metadata.lines
