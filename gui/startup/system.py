"""What Qt needs from the machine, and what to tell someone whose machine lacks it."""

import io
import os
import sys
from pathlib import Path

_PACKAGES = (
    "libegl1 libgl1 libxkbcommon0 libdbus-1-3 libfontconfig1 libglib2.0-0 libxcb-cursor0 "
    "libxkbcommon-x11-0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxcb-xkb1"
)
_NO_DISPLAY = (
    "Start it from a desktop, or over SSH with `ssh -X`. These work with no display:\n"
    "  regression-lab FILE --target Y --features X --report report.pdf\n"
    "  regression-lab --self-test"
)


def go_offscreen() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    # Offscreen, Qt does not look for Windows' fonts, which have the letters that ours lacks.
    if sys.platform == "win32":
        os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["SYSTEMROOT"], "Fonts")))


def give_back_freed_memory() -> None:
    """Linux's allocator would keep freed columns, in a pool for each thread, and seldom use them again."""
    if sys.platform == "linux":
        import ctypes

        library, trim_threshold, mmap_threshold = ctypes.CDLL(None), -1, -3
        library.mallopt(mmap_threshold, 4 << 20)
        library.mallopt(trim_threshold, 16 << 20)


def write_utf8() -> None:
    """Windows gives a file or a pipe the local code page, which lacks most letters of the world's names."""
    for stream in (sys.stdout, sys.stderr):
        if sys.platform == "win32" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def complain(text: str) -> None:
    """Say why the program stops. Windows' windowed program has no console, so it shows a box."""
    if sys.platform == "win32" and sys.stderr is None:
        import ctypes

        error_icon = 0x10
        ctypes.windll.user32.MessageBoxW(None, text, "Regression Lab", error_icon)
    else:
        print(text, file=sys.stderr, flush=True)


def how_to_repair() -> str:
    if sys.platform == "linux":
        return f"On Debian or Ubuntu, install what Qt needs with:\n  sudo apt install {_PACKAGES}"
    oldest = "64-bit Windows 10 (version 1809)" if sys.platform == "win32" else "macOS 14"
    return f"It needs {oldest} or later. If this machine has that, install Regression Lab again."


def why_no_window(qt_messages: list[str]) -> str:
    """Advice for a Qt that could not start, from what it said on the way."""
    display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if sys.platform == "linux" and not display:
        return f"Regression Lab found no display to open its window on.\n{_NO_DISPLAY}"
    if any("could not connect to display" in message for message in qt_messages):
        return f"Regression Lab cannot connect to the display {display}.\n{_NO_DISPLAY}"
    return "\n".join(["Regression Lab cannot open a window. Qt says:", *qt_messages[:-1], how_to_repair()])
