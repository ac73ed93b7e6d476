"""The errors that a user can cause, each with a message fit to show them."""

from collections.abc import Iterator
from contextlib import contextmanager


class KyushoError(Exception):
    """Something was refused, and nothing was changed."""


class InputError(KyushoError):
    """An impossible die, number, sheet or request.

    `field` is the path of the offending value, such as `attacks[0].range`, so that a form can put the
    message beside it.
    """

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(f"{field}: {message}" if field else message)
        self.message = message
        self.field = field

    def within(self, parent: str) -> "InputError":
        joint = "." if self.field and not self.field.startswith("[") else ""
        return InputError(self.message, parent + joint + self.field)


class AmbiguousError(InputError):
    """A value that is there, but could be read as another than was meant."""


class FileError(KyushoError):
    """A file could not be read or written. The message names it."""


@contextmanager
def within(field: str) -> Iterator[None]:
    """Places any `InputError` raised inside under `field`."""
    try:
        yield
    except InputError as error:
        raise error.within(field) from error
