"""This module reads the GM's pictures, turns them into stored portraits, and decodes stored portraits."""

from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData, QRectF, QSize, Qt, qInstallMessageHandler
from PySide6.QtGui import QColor, QGuiApplication, QImage, QImageReader, QPainter

from core.base import limits
from core.base.codec import Picture
from core.base.errors import InputError
from core.base.i18n import _
from core.storage.atomic import read_at_most

ENDINGS = (".png", ".jpg", ".jpeg", ".jfif", ".jpe", ".pjpeg", ".pjp", ".webp", ".gif", ".bmp")
FORMATS = (b"png", b"jpeg", b"webp", b"gif", b"bmp")
PORTRAIT_SIDE = 256
# This limit applies before base64 encoding, which adds a third.
_MOST_PORTRAIT_BYTES = 16_000
_QUALITIES = (88, 80, 70, 55, 40, 25, 10)
# A larger picture is scaled down to this size, which is enough to crop a face out of a group.
_LARGEST_DECODED_SIZE = QSize(2048, 2048)
_BEHIND_TRANSPARENCY = "#c9ced8"


@contextmanager
def _decoders_warnings() -> Iterator[list[str]]:
    """Collect the warnings that Qt logs inside the `with` block, and yield the list that holds them.

    Qt fills the rest of a truncated JPEG with grey, and reports the damage only in a warning.
    """
    warnings: list[str] = []
    earlier = qInstallMessageHandler(lambda _kind, _context, text: warnings.append(text))
    try:
        yield warnings
    finally:
        qInstallMessageHandler(earlier)


def _require_size(size: QSize) -> None:
    if size.width() * size.height() > limits.PICTURE_PIXELS:
        message = _("This picture has {width} × {height} pixels. A picture may have {limit} million at most.")
        raise InputError(message.format(width=size.width(), height=size.height(), limit=limits.PICTURE_PIXELS // 10**6))


def read_picture(data: bytes) -> QImage:
    """Decode a picture file's bytes into an image, turned upright and scaled down to at most 2048 pixels a side.

    Raise `InputError` if the picture is damaged, too large or in an unsupported format. The picture's size is checked
    before it is decoded.
    """
    buffer = QBuffer()
    buffer.setData(data)
    with _decoders_warnings() as warnings:
        reader = QImageReader(buffer)
        if bytes(reader.format().data()) not in FORMATS:
            raise InputError(_("This is not a PNG, JPEG, WebP, GIF or BMP picture."))
        _require_size(size := reader.size())
        if size.boundedTo(_LARGEST_DECODED_SIZE) != size:
            reader.setScaledSize(
                size.scaled(_LARGEST_DECODED_SIZE, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
            )
        reader.setAutoTransform(True)
        image = reader.read()
    if image.isNull() or any("premature end" in each.lower() for each in warnings):
        raise InputError(_("This picture is damaged or cut short."))
    return image


def read_picture_file(path: Path) -> QImage:
    try:
        return read_picture(read_at_most(path, limits.PICTURE_BYTES))
    except InputError as error:
        raise InputError(_("{place}: {fault}").format(place=path.name, fault=error.message)) from error


def _picture_files(data: QMimeData) -> list[Path]:
    paths = (Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile())
    return [path for path in paths if path.suffix.lower() in ENDINGS]


def offers_picture(data: QMimeData) -> bool:
    """Return whether dropped or pasted data is meant as a picture: a local picture file, or an image itself.

    An image that comes with text and no URL does not count: a spreadsheet puts a picture of its cells beside their
    text, and the GM means the text.
    """
    return bool(_picture_files(data)) or (data.hasImage() and (data.hasUrls() or not data.text().strip()))


def clipboard_has_picture() -> bool:
    return offers_picture(QGuiApplication.clipboard().mimeData() or QMimeData())


def picture_from_mime_data(data: QMimeData) -> QImage:
    """Return the picture in dropped or pasted data, or raise `InputError`. A web address is never fetched."""
    if paths := _picture_files(data):
        return read_picture_file(paths[0])
    if not data.hasImage() or (image := QImage(data.imageData())).isNull():
        raise InputError(_("There is no picture in this. Copy the picture itself, or choose its file."))
    _require_size(image.size())
    return image


def default_crop(image: QImage) -> QRectF:
    """Return the largest square in a picture, centred horizontally and at the top, where a head usually is."""
    side = min(image.width(), image.height())
    return QRectF((image.width() - side) / 2, 0, side, side)


def _as_jpeg(image: QImage, quality: int) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "JPEG", quality)  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def portrait_from(image: QImage, crop: QRectF) -> Picture:
    """Return the cropped part of an image as a portrait to store, which is a small JPEG in base64.

    The portrait is drawn afresh, so that it carries none of the file's metadata, such as where a photo was taken.
    """
    square = QImage(PORTRAIT_SIDE, PORTRAIT_SIDE, QImage.Format.Format_RGB32)
    square.fill(QColor(_BEHIND_TRANSPARENCY))
    part = image.copy(crop.toAlignedRect() & image.rect()).scaled(
        square.size(), mode=Qt.TransformationMode.SmoothTransformation
    )
    with QPainter(square) as painter:
        painter.drawImage(square.rect(), part)
    jpegs = (_as_jpeg(square, quality) for quality in _QUALITIES)
    small = next((each for each in jpegs if len(each) <= _MOST_PORTRAIT_BYTES), None) or _as_jpeg(square, 1)
    return Picture(b64encode(small).decode())


def decode_portrait(portrait: Picture) -> QImage | None:
    """Return the image in a stored base64 portrait, or None if it is damaged, so that the session still shows."""
    with suppress(ValueError, InputError):
        return read_picture(b64decode(portrait))
    return None
