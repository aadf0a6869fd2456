"""What the tab lets a user choose. Settings import this, so it loads nothing else."""

from typing import Literal

Form = Literal["deviations", "means", "sums"]
FORM_TITLES: dict[Form, str] = {"deviations": "From deviations", "means": "From means", "sums": "From sums"}
