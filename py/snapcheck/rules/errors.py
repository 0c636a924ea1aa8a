"""Errors whose message is shown to the GM. Any other exception is a bug."""


class UserError(Exception):
    """An operation was rejected, and nothing has changed. Raise a subclass for the cause."""

    @classmethod
    def require(cls, condition: object, message: str) -> None:
        """Raise this error with `message` unless `condition` is true."""
        if not condition:
            raise cls(message)


class IllegalCommandError(UserError):
    """A command is not allowed in the current state."""


class ValidationError(UserError):
    """A value is malformed, or inconsistent with another."""


class InvalidAnswerError(ValidationError):
    """An answer is not one that its question accepts."""


class OutOfRangeError(ValidationError):
    """A number, length or count is outside its limits."""


class DuplicateError(ValidationError):
    """Two creatures have the same name or id."""


def raise_if_error(error: str | None) -> None:
    """Raise IllegalCommandError if a precondition has returned the message `error`."""
    if error:
        raise IllegalCommandError(error)
