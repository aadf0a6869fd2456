from dataclasses import dataclass
from typing import Literal

Section = Literal["data", "choice", "kept", "remedies", "working", "metrics", "residuals", "assumptions"]
SECTION_TITLES: dict[Section, str] = {
    "data": "The data",
    "choice": "The choice of α or the degree",
    "kept": "The models compared",
    "remedies": "The remedies",
    "working": "The working",
    "metrics": "How good is the fit?",
    "residuals": "The residuals",
    "assumptions": "The assumptions",
}


@dataclass(frozen=True)
class ReportSettings:
    """What the student adds to the report, and the sections that it leaves out. The result is always in."""

    title: str = ""
    name: str = ""
    comments: str = ""
    left_out: tuple[Section, ...] = ()

    def with_section(self, section: Section, wanted: bool) -> "ReportSettings":
        left_out = tuple(
            each for each in SECTION_TITLES if (not wanted if each == section else each in self.left_out)
        )
        return ReportSettings(self.title, self.name, self.comments, left_out)
