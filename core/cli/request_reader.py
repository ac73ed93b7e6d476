"""This module splits a stream into JSON requests, each of which may take one line or several."""

import io
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import BinaryIO, TextIO

import msgspec

from core.base import limits
from core.base.decoding import detect_and_decode
from core.base.errors import InputError
from core.base.i18n import _
from core.storage.atomic import require_size

_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
_BRACKET = re.compile(r"[\[\]{}]")


def _exact_number(text: str) -> int | Decimal:
    """Parse a JSON number exactly, since a float cannot hold 0.06. A whole number such as 60.0 becomes an int."""
    value = Decimal(text)
    return int(value) if value.copy_abs() <= limits.NUMBER and value == value.to_integral_value() else value


_decoder = msgspec.json.Decoder(float_hook=_exact_number)


def _parse_request(text: str) -> object:
    try:
        return _decoder.decode(text)
    except (msgspec.DecodeError, ArithmeticError) as error:
        return InputError(_("This is not valid JSON ({reason}).").format(reason=error))
    except UnicodeError:
        return InputError(_("Requests through a pipe must be in UTF-8."))


def _lines_of(source: BinaryIO) -> TextIO:
    """Return a stream of requests as text, detecting the encoding if the stream is a file.

    A pipe is answered as it flows, so it cannot be read ahead and must be in UTF-8.
    """
    if source.seekable() and not source.isatty():
        data = source.read(limits.FILE_BYTES + 1)
        require_size(source.name, len(data), limits.FILE_BYTES)
        return io.StringIO(detect_and_decode(data).text, newline=None)
    return io.TextIOWrapper(source, "utf-8-sig", errors="surrogateescape")


def read_requests(source: BinaryIO) -> Iterator[tuple[int, object]]:
    """Yield (line number, parsed JSON) for each request in a stream, as soon as the request is complete.

    The line is the request's first. For a request that cannot be parsed, an `InputError` is yielded and not raised.
    """
    lines = _lines_of(source)
    held: list[str] = []
    first = depth = deepest = size = 0
    for number, line in enumerate(iter(lambda: lines.readline(limits.REQUEST_BYTES + 1), ""), 1):
        # An unfinished request must not swallow the requests after it, each of which starts in the first column.
        if held and line.startswith("{") and not held[-1].rstrip().endswith(("[", ",", ":")):
            yield first, _parse_request("".join(held))
            held = []
        if not held:
            if not line.strip():
                continue
            first, depth, deepest, size = number, 0, 0, 0
        held.append(line)
        size += len(line)
        if size > limits.REQUEST_BYTES:
            limit = limits.REQUEST_BYTES // 1024
            yield first, InputError(_("A request may be {limit} kB long at most.").format(limit=limit))
            return
        for bracket in _BRACKET.findall(_STRING.sub("", line)):
            depth += 1 if bracket in "[{" else -1
            deepest = max(deepest, depth)
        if deepest > limits.NESTING:
            yield (
                first,
                InputError(_("This is nested over {limit} levels deep.").format(limit=limits.NESTING)),
            )
            held = []
        elif depth <= 0:
            yield first, _parse_request("".join(held))
            held = []
    if held:
        yield first, _parse_request("".join(held))
