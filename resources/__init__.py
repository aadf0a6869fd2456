"""Files that ship with the app: data sets, lessons, the manual, the font and icons."""

from pathlib import Path

FOLDER = Path(__file__).parent
