"""What Qt needs from the machine, and what to tell someone whose machine lacks it."""

import os
import sys
from pathlib import Path

_PACKAGES = (
    "libegl1 libgl1 libxkbcommon0 libdbus-1-3 libfontconfig1 libglib2.0-0 fonts-dejavu-core libxcb-cursor0 "
    "libxkbcommon-x11-0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxcb-xkb1"
)
MISSING_LIBRARY = f"On Debian or Ubuntu, install what Qt needs with:\n  sudo apt install {_PACKAGES}"
_NO_DISPLAY = (
    "Start it from a desktop, or over SSH with `ssh -X`. These work with no display:\n"
    "  regression-lab FILE --target Y --features X --report report.pdf\n"
    "  regression-lab --self-test"
)


def go_offscreen() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    if sys.platform == "win32":  # where the offscreen platform does not look for the system's fonts
        os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["SYSTEMROOT"], "Fonts")))


def why_no_window(qt_messages: list[str]) -> str:
    """Advice for a Qt that could not start, from what it said on the way."""
    display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if sys.platform == "linux" and not display:
        return f"Regression Lab found no display to open its window on.\n{_NO_DISPLAY}"
    if any("could not connect to display" in message for message in qt_messages):
        return f"Regression Lab cannot connect to the display {display}.\n{_NO_DISPLAY}"
    return "\n".join(["Regression Lab cannot open a window. Qt says:", *qt_messages[:-1], MISSING_LIBRARY])
