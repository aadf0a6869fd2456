"""Every number that Regression Lab shows. These names stay: see `resources/docs/scripting.md`."""

from engine.assessment.compare import compare
from engine.assessment.diagnostics import diagnose
from engine.assessment.sampling import resample
from engine.data.reading import read_table
from engine.data.splits import split
from engine.data.table import Table
from engine.errors import DataError, DataWarning
from engine.fitting.degrees import choose_degree
from engine.fitting.descent import descend
from engine.fitting.fit import fit
from engine.fitting.model import Model
from engine.fitting.validation import choose_alpha
from engine.project.file import open_project
from engine.version import __version__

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
