"""Writing a file so that a failure leaves the old one whole."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from engine.errors import DataError


@contextmanager
def writing_whole(path: Path) -> Iterator[BinaryIO]:
    """Write to a neighbour, which takes the file's place only when it is complete and on the disk."""
    target = path.resolve()
    draft = target.with_name(f".{uuid.uuid4().hex[:12]}.part")
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise DataError(f"“{path.name}” is read-only. Save under another name.")
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # a new file has no mode to keep, and a USB stick may keep none
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise DataError(f"“{path.name}” could not be written in {target.parent}: {cause}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_whole(path: Path, content: bytes) -> None:
    with writing_whole(path) as file:
        file.write(content)
