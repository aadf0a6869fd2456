"""What the Least squares tab shows of a document, with the caveats that go with it."""

from dataclasses import dataclass, replace

from engine.project.document import Document
from engine.teaching.fit_picture import FitPicture, fit_picture
from engine.teaching.least_squares.fit_scores import Statistics, confidence_level, statistics, worked_metrics
from engine.teaching.least_squares.growth import Growth, growth
from engine.teaching.least_squares.inputs import Value
from engine.teaching.least_squares.normal_equation import NormalEquation, normal_equation
from engine.teaching.least_squares.plane import Plane, plane_of
from engine.teaching.least_squares.prediction import Prediction, Question, predict, predict_without_rows
from engine.teaching.least_squares.scores import MetricsWorking
from engine.teaching.least_squares.simple import (
    Simple,
    chosen_feature,
    plain_caveat,
    simple_regression,
)
from engine.teaching.least_squares.variation import Variation, variation_of
from engine.teaching.least_squares.your_line import (
    YourLine,
)
from engine.teaching.notation import Notation, symbols

TERMS_A_PAGE = 10  # whose fields are in sight at once


def simple_of(document: Document) -> Simple:
    wanted = document.settings.least_squares.feature
    return simple_regression(document.table, document.model, document.split, wanted)


def _columns(document: Document) -> tuple[str, str]:
    feature = chosen_feature(document.table, document.model, document.settings.least_squares.feature)
    return document.model.target, feature


def typed_line(document: Document) -> tuple[float | None, float | None]:
    """A line that was drawn for other columns would be far off the plot, so it is set aside."""
    settings = document.settings.least_squares
    applies = settings.my_line_columns in ((), _columns(document))
    return (settings.my_intercept, settings.my_slope) if applies else (None, None)


def with_line(document: Document, intercept: float | None, slope: float | None) -> Document:
    settings = document.settings.least_squares
    return document.with_settings(
        replace(settings, my_intercept=intercept, my_slope=slope, my_line_columns=_columns(document))
    )


def with_point_under_line(document: Document, lines: YourLine, row: int, x: float, y: float) -> Document:
    """One row moved. A line that was never moved follows the mean, and must now hold still."""
    x = round(x) if lines.simple.picture.x_is_date else x
    table = document.table.with_values(row, {lines.simple.feature: x, lines.simple.target: y})
    return with_line(document, lines.line.intercept, lines.line.slope).with_table(table)


@dataclass(frozen=True, eq=False)
class Solved:
    equation: NormalEquation
    picture: FitPicture | Plane
    caveat: str


def solved(document: Document, notation: Notation) -> Solved:
    fit = document.plain_fit()
    equation = normal_equation(fit, symbols(notation), document.settings.least_squares.decimals)
    plane = plane_of(fit)
    caveats = (plain_caveat(fit.problem, document.model), plane.note if plane else "")
    return Solved(equation, plane or fit_picture(fit), " ".join(filter(None, caveats)))


@dataclass(frozen=True, eq=False)
class Scored:
    working: MetricsWorking
    picture: FitPicture
    statistics: Statistics | None
    caveat: str


def scored(document: Document) -> Scored:
    settings, fit = document.settings.least_squares, document.plain_fit()
    caveat = plain_caveat(fit.problem, document.model)
    if fit.model.row_weights and not settings.statistics:
        caveat = f"{caveat} The fit uses the row weights, but in these scores every row counts once."
    return Scored(
        worked_metrics(fit, settings.decimals),
        fit_picture(fit),
        statistics(fit, settings.confidence, settings.decimals) if settings.statistics else None,
        caveat.strip(),
    )


@dataclass(frozen=True, eq=False)
class Explained:
    shown: tuple[Variation, FitPicture] | Growth
    decimals: int | None
    caveat: str


def explained(document: Document) -> Explained:
    settings, fit = document.settings.least_squares, document.plain_fit()
    caveat = plain_caveat(fit.problem, document.model)
    if settings.r_squared_picture == "parts":
        return Explained((variation_of(fit), fit_picture(fit)), settings.decimals, caveat)
    grown = growth(fit, settings.useless_features, settings.noise_seed)
    return Explained(grown, settings.decimals, f"{caveat} {grown.caveat}".strip())


@dataclass(frozen=True, eq=False)
class Predicted:
    found: Prediction
    own_weights: bool
    page: int
    caveat: str


def predicted(document: Document, notation: Notation) -> Predicted:
    settings, table, model = document.settings.least_squares, document.table, document.model
    question = Question(
        dict(settings.values),
        dict(settings.weights) if settings.own_weights else None,
        settings.intercept,
        confidence_level(settings.confidence) if settings.intervals else None,
        symbols(notation),
        settings.decimals,
    )
    if settings.own_weights and not (model.target and table.usable(model.columns).any()):
        found, caveat = predict_without_rows(table, model, question), ""
    else:
        fit = document.plain_fit()
        found, caveat = predict(fit, question), plain_caveat(fit.problem, model)
        caveat = "These are typed weights, not the fit's." if settings.own_weights else caveat
    page = settings.feature_page if 0 <= settings.feature_page * TERMS_A_PAGE < len(found.terms) else 0
    return Predicted(found, settings.own_weights, page, caveat)


def with_values(document: Document, values: dict[str, Value]) -> Document:
    settings = document.settings.least_squares
    return document.with_settings(replace(settings, values=tuple((dict(settings.values) | values).items())))


def with_weight(name: str, document: Document, weight: Value) -> Document:
    settings = document.settings.least_squares
    weights = dict(settings.weights) | {name: float(weight)}
    return document.with_settings(replace(settings, weights=tuple(weights.items())))
