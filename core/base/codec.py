"""This module converts typed values to and from JSON. It keeps fractions exact, and its errors name the bad field."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import Any, TypeVar, overload

import msgspec

from core.base import limits
from core.base.errors import InputError
from core.base.i18n import _
from core.base.numbers import from_decimal, parse_number, rounded
from core.base.overlay import Overlay, as_dict

T = TypeVar("T")

_STORED_FRACTION = re.compile(r"-?\d{1,2000}(/[1-9]\d{0,2000})?", re.ASCII)
_LARGEST_STORED = 10**100


class Picture(str):
    """A `Picture` is a drawing's SVG text, or a portrait's JPEG in base64.

    A file stores each picture once, and refers to it everywhere else by its digest.
    """

    @cached_property
    def digest(self) -> str:
        return sha256(self.encode()).hexdigest()


@lru_cache(maxsize=1024)
def _fraction_in(text: str) -> Fraction | None:
    """Return the fraction that a stored text means, or None. Parsing is slow, and events repeat the same few scores."""
    return value if _STORED_FRACTION.fullmatch(text) and abs(value := Fraction(text)) < _LARGEST_STORED else None


def _stored_fraction(text: object) -> Fraction:
    if isinstance(text, str) and (value := _fraction_in(text)) is not None:
        return value
    raise ValueError(_("This must be a number."))


class Codec:
    """A `Codec` reads and writes the JSON of Kyusho's own files.

    A fraction is written as a string such as "3/50", and a picture is written as its digest.
    """

    def __init__(self, pictures: Mapping[str, Picture] | None = None) -> None:
        self.pictures = dict(pictures or {})
        self._encoder = msgspec.json.Encoder(enc_hook=self._to_json)
        self._decoders: dict[Any, msgspec.json.Decoder[Any]] = {}

    def _to_json(self, value: Fraction | Picture | Overlay[Any, Any]) -> object:
        if isinstance(value, Overlay):
            return as_dict(value)
        if isinstance(value, Picture):
            self.pictures[value.digest] = value
            return value.digest
        return str(value)

    def _from_text(self, kind: type, text: object) -> Fraction | Picture:
        if kind is not Picture:
            return _stored_fraction(text)
        if not isinstance(text, str) or text not in self.pictures:
            raise ValueError(_("This does not fit the rest of the file."))
        return self.pictures[text]

    def encode(self, value: object) -> bytes:
        """Return a value as JSON bytes, and add any pictures in the value to the codec's `pictures` table."""
        return self._encoder.encode(value)

    def decode(self, data: bytes | msgspec.Raw, kind: Any) -> Any:
        if (decoder := self._decoders.get(kind)) is None:
            decoder = self._decoders[kind] = msgspec.json.Decoder(kind, dec_hook=self._from_text)
        try:
            return decoder.decode(data)
        except msgspec.ValidationError as error:
            raise _as_input_error(error) from error
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise InputError(_("This is not valid JSON ({reason}).").format(reason=error)) from error


# This codec serves every value that is not written to a file with a table of pictures.
_shared_codec = Codec()
encode, decode = _shared_codec.encode, _shared_codec.decode


def _decode_entered(kind: type, value: object) -> object:
    if isinstance(value, kind):
        return value
    if kind is Picture:
        raise ValueError(_("A picture can be added only in the window."))
    try:
        if isinstance(value, str):
            return parse_number(value, decimal=".")
        if isinstance(value, int | Decimal) and not isinstance(value, bool):
            return from_decimal(Decimal(value))
    except InputError as error:
        # msgspec adds the path of the field only to a ValueError.
        raise ValueError(error.message) from error
    raise ValueError(_("This must be a number."))


_printing_encoder = msgspec.json.Encoder(
    enc_hook=lambda value: Decimal(format(rounded(value, limits.DECIMAL_PLACES), "f")),
    decimal_format="number",
)


def encode_for_people(value: object) -> bytes:
    """Return a value as JSON bytes for the command line's output, with each fraction written as a decimal number."""
    return _printing_encoder.encode(value)


@overload
def convert(value: object, kind: type[T]) -> T: ...
@overload
def convert(value: object, kind: Any) -> Any: ...
def convert(value: object, kind: Any) -> Any:
    """Build a value of type `kind` from the dicts, lists, text and numbers that a user or a user's program entered."""
    try:
        return msgspec.convert(value, kind, strict=False, dec_hook=_decode_entered)
    except msgspec.ValidationError as error:
        raise _as_input_error(error) from error


def parametrised(generic: Any, *arguments: object) -> Any:
    """Return the type `generic[arguments]`, for decoding a type that is not known until the game is known."""
    return generic[arguments]


def validated(value: T, kind: Any = None) -> T:
    """Return a copy of a value, made by encoding and decoding it, or raise `InputError` if it breaks its type's limits.

    msgspec checks types only while decoding, so a value that passes this check can be stored and read back. A
    value of a generic type needs its `kind`.
    """
    checked: T = decode(encode(value), kind or type(value))
    return checked


def _error_messages() -> dict[str, Callable[..., str]]:
    return {
        r"Object contains unknown field `(?P<name>.*)`": _("There is no field called “{name}”.").format,
        r"Object missing required field `(?P<name>.*)`": _("This is required.").format,
        r"Invalid (?:enum )?value '?(?P<name>.*?)'?": _("“{name}” is not one of the choices.").format,
        r"Expected `int` >= (?P<limit>.*)": _("This must be at least {limit}.").format,
        r"Expected `int` <= (?P<limit>.*)": _("This must be at most {limit}.").format,
        r"Expected `str` of length <= (?P<limit>.*)": _("This may have {limit} characters at most.").format,
        r"Expected `str` matching .*": _("This must be one line of text, and not blank.").format,
        r"Expected `\w+` of length <= (?P<limit>.*)": _("This may have {limit} entries at most.").format,
        r"Expected `\w+` of length >= 1": _("This must not be empty.").format,
        r"Expected `array` of length (?P<limit>\d+).*": _("This must be a list of {limit} values.").format,
        r"Expected `int \| str.*, got .*": _("This must be text.").format,
        r"Expected `int.*, got .*": _("This must be a whole number.").format,
        r"Expected `str.*, got .*": _("This must be text.").format,
        r"Expected `bool.*, got .*": _("This must be true or false.").format,
        r"Expected `array.*, got .*": _("This must be a list.").format,
        r"Expected `object.*, got .*": _("This must be an object in braces.").format,
    }


def _as_input_error(error: msgspec.ValidationError) -> InputError:
    """Turn msgspec's error, which is in English and for programmers, into a translated error that names the field."""
    found = re.fullmatch(r"(.*?)(?: - at (?:`key` in )?`\$\.?([^`]*)`)?", str(error), re.DOTALL)
    fault, place = found.groups("") if found else (str(error), "")
    for pattern, sentence in _error_messages().items():
        if match := re.fullmatch(pattern, fault, re.DOTALL):
            fault = sentence(**{key: text[: limits.NAME_LENGTH] for key, text in match.groupdict().items()})
            if "missing required" in pattern:
                place = ".".join(filter(None, [place, match["name"]]))
            break
    return InputError(fault, place.replace("[...]", ""))
