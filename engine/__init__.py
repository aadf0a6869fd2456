"""Every number that Regression Lab shows. These names stay: see `resources/docs/scripting.md`."""

from importlib import import_module
from typing import TYPE_CHECKING

from engine.data.reading import read_table
from engine.data.splits import split
from engine.data.table import Table
from engine.errors import DataError, DataWarning
from engine.fitting.fit import fit
from engine.fitting.model import Model
from engine.project.file import open_project
from engine.version import __version__

# These load on first use, since the window opens without them.
_HOMES = {
    "compare": "engine.assessment.compare",
    "diagnose": "engine.assessment.diagnostics",
    "resample": "engine.assessment.sampling",
    "choose_degree": "engine.fitting.degrees",
    "descend": "engine.fitting.descent",
    "choose_alpha": "engine.fitting.validation",
}
if TYPE_CHECKING:
    from engine.assessment.compare import compare
    from engine.assessment.diagnostics import diagnose
    from engine.assessment.sampling import resample
    from engine.fitting.degrees import choose_degree
    from engine.fitting.descent import descend
    from engine.fitting.validation import choose_alpha
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'engine' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_HOMES})


__all__ = [
    "DataError",
    "DataWarning",
    "Model",
    "Table",
    "__version__",
    "choose_alpha",
    "choose_degree",
    "compare",
    "descend",
    "diagnose",
    "fit",
    "open_project",
    "read_table",
    "resample",
    "split",
]
