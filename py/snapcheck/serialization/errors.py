"""An error class for each reason why stored, linked or imported data cannot be read."""

from snapcheck.rules.errors import UserError
from snapcheck.rules.invariants import sanitize_text
from snapcheck.serialization.encode import to_json


class TruncatedLinkError(UserError):
    def __init__(self, detail: str) -> None:
        super().__init__(f"It is cut off ({detail}). Ask for the whole link, or for the file.")


class AlteredLinkError(UserError):
    def __init__(self, detail: str) -> None:
        super().__init__(
            f"It has been altered since it was made ({detail}). Ask for it again, or for the file."
        )


class DataTooLargeError(UserError):
    """The data exceeds the limit on size or on nesting depth."""


class UnrecognizedFormatError(UserError):
    """The data is not a Snapcheck file or link."""


class CorruptDataError(UserError):
    def __init__(self, detail: str = "", *, may_be_truncated: bool = False) -> None:
        summary = "It is cut off or damaged" if may_be_truncated else "It is damaged"
        super().__init__(f"{summary}: {detail}." if detail else f"{summary}.")


class UnsupportedVersionError(UserError):
    """The data has a format version, key or built-in scene that this release does not define."""

    def __init__(self, detail: str = "") -> None:
        origin = f"a newer Snapcheck ({detail})" if detail else "a newer Snapcheck"
        super().__init__(f"It was made by {origin}. Update this one, then open it again.")


def quote_value(value: object) -> str:
    """Return the untrusted `value` as short, printable JSON for an error message."""
    return sanitize_text(to_json(value), 40)
