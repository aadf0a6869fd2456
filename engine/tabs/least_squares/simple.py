"""The simple regression that the one-feature views show, and how it differs from the chosen model."""

from dataclasses import dataclass

from engine.arrays import Floats, Ints
from engine.data.splits import Split
from engine.data.table import Table
from engine.derived import derived, derived_property
from engine.document.document import Document
from engine.errors import DataError
from engine.fitting.fit import Fit, fit_problem
from engine.fitting.model import Model
from engine.fitting.problem import Problem, problem_of
from engine.numbers import count_of, format_number, listed
from engine.tabs.fit_picture import FitPicture, line_picture


@dataclass(frozen=True, eq=False)
class SimpleRegression:
    """The target against one feature, with an intercept. Get one from `simple_regression`."""

    problem: Problem
    caveat: str

    @property
    def feature(self) -> str:
        return self.problem.model.features[0]

    @property
    def target(self) -> str:
        return self.problem.model.target

    @derived_property
    def fit(self) -> Fit:
        return fit_problem(self.problem, self.problem.model)

    @derived_property
    def picture(self) -> FitPicture:
        return line_picture(self.fit)

    @property
    def x(self) -> Floats:
        return self.picture.x

    @property
    def y(self) -> Floats:
        return self.problem.y

    @property
    def row_numbers(self) -> Ints:
        return self.problem.row_numbers

    @property
    def legend(self) -> str:
        days = ", in days since 1970" if self.picture.x_is_date else ""
        return f"Here x is {self.feature}{days} and y is {self.target}."


def chosen_feature(table: Table, model: Model, wanted: str) -> str:
    """The wanted feature if it can be an axis, or else the first that can. Empty if none can."""
    features = table.numeric_among(model.features)
    return wanted if wanted in features else next(iter(features), "")


@derived()
def simple_regression(table: Table, model: Model, split: Split | None, wanted: str) -> SimpleRegression:
    feature = chosen_feature(table, model, wanted)
    if model.features and not feature:
        raise DataError("This view draws a line against a number, and every feature is text. Add a number.")
    problem = problem_of(table, Model(model.target, [feature] if feature else []), split)
    left_out = {
        "other feature" + "s" * (len(model.features) > 2): len(model.features) > 1,
        "powers": model.degree > 1,
        "interactions": bool(model.interactions),
        "row weights": model.weighted,
        "penalty": model.penalized,
    }
    differences = [] if model.intercept else ["with an intercept"]
    if without := [name for name, present in left_out.items() if present]:
        differences.append(f"without the model's {listed(without)}")
    caveat = f"Simple regression of {model.target} on {feature}, {' and '.join(differences)}."
    return SimpleRegression(
        problem, " ".join(filter(None, [caveat if differences else "", _training(problem)]))
    )


def _training(problem: Problem) -> str:
    return f"Worked on the {count_of(problem.n, 'training row')}." if problem.split else ""


def plain_caveat(problem: Problem, model: Model) -> str:
    """For the views that teach plain least squares on all of the model's terms."""
    penalty = f"This is least squares, without the {model.penalty} penalty." if model.penalized else ""
    return " ".join(filter(None, [penalty, _training(problem)]))


def model_caveat(fit: Fit) -> str:
    """For the views that show the model as it is in the bar."""
    model = fit.model
    penalty = f"This is the {model.penalty} fit, with α = {format_number(model.alpha)}." * model.penalized
    return " ".join(filter(None, [penalty, _training(fit.problem)]))


def simple_of(document: Document) -> SimpleRegression:
    wanted = document.settings.least_squares.feature
    return simple_regression(document.table, document.model, document.split, wanted)
