"""A Python script that repeats the fit with numpy and scikit-learn.

Users' names and text enter it only as quoted strings: never as code, and never in a comment.
"""

from pathlib import Path

from engine.document.document import Document
from engine.export.script.data import ScriptData
from engine.export.script.design import design_code, report_code, scaling_code
from engine.export.script.solvers import solver_code
from engine.files import free_path, write_whole

_OPENING = '''"""A linear regression, exported from Regression Lab.

To run it, install its two libraries:  pip install numpy scikit-learn
"""
'''


def write_script(document: Document, path: Path) -> Path | None:
    """Small data go in the script. Larger ones go in a new file beside it, which is returned."""
    fit = document.fit()
    data = ScriptData(fit)
    data_path = None if data.fits_in_script else free_path(path.with_name(f"{path.stem}-data.csv"))
    parts = (data.code(data_path), data.split_code(), design_code(fit), scaling_code(fit), report_code(fit))
    lines = "\n".join(filter(None, (*parts, solver_code(fit)))).split("\n")
    # Each part names the imports that it needs, and they are gathered at the top.
    imports = sorted({line for line in lines if line.startswith("from ")})
    body = "\n".join(line for line in lines if not line.startswith("from "))
    script = "\n".join([_OPENING, "import numpy as np", *imports, "", body])
    if data_path:
        data.write(data_path)
    write_whole(path, script.encode())
    return data_path
