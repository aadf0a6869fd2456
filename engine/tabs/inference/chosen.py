"""The term that the tab's views are about, and the scatter whose slope is its weight."""

from dataclasses import dataclass

from engine.assessment.added_variable import added_variable
from engine.document.document import Document
from engine.fitting.fit import Fit
from engine.tabs.fit_picture import FitPicture, curve_grid, line_picture


@dataclass(frozen=True)
class ChosenTerm:
    """One of the model's terms, among the `names` of them all."""

    names: tuple[str, ...]
    place: int

    @staticmethod
    def of(document: Document) -> "ChosenTerm":
        names, wanted = tuple(document.problem().terms.names), document.settings.inference.term
        return ChosenTerm(names, names.index(wanted) if wanted in names else 0)

    @property
    def name(self) -> str:
        return self.names[self.place]

    @property
    def noun(self) -> str:
        return "slope" if len(self.names) == 1 else "weight"


def slope_picture(fit: Fit, place: int) -> FitPicture:
    """For least squares: the data and their line, or with several terms the added-variable plot."""
    if len(fit.weights) == 1 and fit.problem.lone_feature:
        return line_picture(fit)
    left, weight = added_variable(fit, place), fit.weights[place]
    ends = curve_grid(left.x_left, 2)
    return FitPicture(
        x_name=f"what is left of {fit.term_names[place]}",
        y_name=f"what is left of {fit.model.target}",
        x_is_date=False,
        against_feature=True,
        x=left.x_left,
        y=left.y_left,
        predictions=weight * left.x_left,
        row_numbers=fit.problem.row_numbers,
        curve_x=ends,
        curve_y=weight * ends,
    )
