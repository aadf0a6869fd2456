"""A card's picture: from a file into the bytes that a project holds, and back."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter

from engine.errors import DataError
from engine.files import cause_of
from engine.project.file.records import MOST_PICTURE_BYTES

LONGEST_SIDE = 1920  # pixels, as it is kept
_MOST_FILE_BYTES, _MOST_FILE_PIXELS = 30_000_000, 50_000_000
_QUALITY = 90


def _decoded(content: bytes, most_pixels: int) -> QImage:
    buffer = QBuffer()
    buffer.setData(QByteArray(content))
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)  # a phone saves its photographs on their side
    if reader.format().data() not in (b"png", b"jpeg"):
        raise DataError("It is not a PNG or JPEG picture.")
    if reader.size().width() * reader.size().height() > most_pixels:
        raise DataError(f"It has more than {most_pixels // 1_000_000} million pixels.")
    if (image := reader.read()).isNull():
        raise DataError("It is damaged.")
    return image


def _encoded(image: QImage, kind: str) -> bytes:
    buffer = QBuffer()
    image.save(buffer, kind, _QUALITY if kind == "JPEG" else -1)  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def read_picture(path: Path) -> bytes:
    """Only the pixels are kept, so that where and when a photograph was taken is not handed to a class."""
    try:
        if path.stat().st_size > _MOST_FILE_BYTES:
            raise DataError(f"It is larger than {_MOST_FILE_BYTES // 1_000_000} MB.")
        image = _decoded(content := path.read_bytes(), _MOST_FILE_PIXELS)
    except (OSError, DataError) as error:
        cause = f"{cause_of(error).capitalize()}." if isinstance(error, OSError) else error
        raise DataError(f"“{path.name}” cannot be used. {cause}") from error
    size = image.size().scaled(
        image.size().boundedTo(QSize(LONGEST_SIDE, LONGEST_SIDE)), Qt.AspectRatioMode.KeepAspectRatio
    )
    # On white, since dark lines on a clear ground would vanish in the dark theme.
    flat = QImage(size.expandedTo(QSize(1, 1)), QImage.Format.Format_RGB32)
    flat.fill(Qt.GlobalColor.white)
    with QPainter(flat) as painter:
        painter.drawImage(
            flat.rect(), image.scaled(flat.size(), mode=Qt.TransformationMode.SmoothTransformation)
        )
    exact = _encoded(flat, "PNG") if content.startswith(b"\x89PNG") else b""
    return exact if 0 < len(exact) <= MOST_PICTURE_BYTES else _encoded(flat, "JPEG")


def picture_of(content: bytes) -> QImage:
    """Raises `DataError` for what a project should not hold."""
    return _decoded(content, 2 * LONGEST_SIDE**2)
