"""What to call a file that is made from the user's work."""

import re

from engine.files import readable_name
from gui.state.history import OpenDocument


def work_name(work: OpenDocument) -> str:
    """What to call a file that is made from this work, without a suffix."""
    if work.project.path:
        return work.project.path.stem
    title = re.sub(r"\.[A-Za-z]{3,4}$", "", readable_name(work.document.table.title))
    return " ".join(re.sub(r'[\\/:*?"<>|]', " ", title).split())[:80].strip(". ") or "Untitled"
