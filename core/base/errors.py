"""This module defines the errors that a user can cause. Each error has a message that is fit to show the user."""

from collections.abc import Iterator
from contextlib import contextmanager


class KyushoError(Exception):
    """A `KyushoError` means that Kyusho refused an operation and changed nothing."""


class InputError(KyushoError):
    """An `InputError` reports invalid input, such as an impossible die roll, number, sheet or request.

    `field` is the path of the offending value, such as `attacks[0].range`, so that a form can show the message beside
    that value.
    """

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(f"{field}: {message}" if field else message)
        self.message = message
        self.field = field

    def within(self, parent: str) -> "InputError":
        joint = "." if self.field and not self.field.startswith("[") else ""
        return InputError(self.message, parent + joint + self.field)


class AmbiguousError(InputError):
    """An `AmbiguousError` reports a value that could be read in more than one way, such as the number `1,250`."""


class FileError(KyushoError):
    """A `FileError` means that a file could not be read or written. The message names the file."""


@contextmanager
def within(field: str) -> Iterator[None]:
    """Put `field` in front of the field path of any `InputError` that is raised inside the `with` block."""
    try:
        yield
    except InputError as error:
        raise error.within(field) from error
