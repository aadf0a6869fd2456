"""The scores of a fitted model, ready to read."""

from dataclasses import dataclass, replace

from engine.derived import derived
from engine.document.document import Document
from engine.errors import DataError
from engine.fitting.fit import Fit
from engine.numbers import count_of
from engine.tabs.fit_picture import FitPicture, grouped_picture
from engine.tabs.least_squares.given import scorable_columns, score_given
from engine.tabs.least_squares.scores import MetricsWorking, metrics_working
from engine.tabs.least_squares.simple import model_caveat
from engine.working.arithmetic import number
from engine.working.digits import answer_places
from engine.working.notation import Notation
from engine.working.steps import Step, with_names


@derived()
def worked_metrics(fit: Fit, decimals: int | None, test_scores: bool) -> MetricsWorking:
    """The metrics of the training rows and then, with a split and `test_scores`, those of the test rows."""
    problem = fit.problem
    x = problem.values(problem.lone_source) if problem.lone_source else None
    working = metrics_working(
        problem.y, fit.predictions, fit.feature_count, x=x, decimals=decimals, row_numbers=problem.row_numbers
    )
    if not problem.split:
        return working
    steps = tuple(replace(step, title=f"{step.title} (train)") for step in working.steps)
    if not test_scores:
        return replace(working, steps=steps)
    test = _test_step(fit, decimals)
    return replace(working, steps=(*steps, test), filled=(*working.filled, working.filled[-1]))


def _test_step(fit: Fit, decimals: int | None) -> Step:
    title = "The same scores (test)"
    try:
        scores = fit.score_rows(fit.problem.table, fit.problem.test_rows)
    except DataError as error:
        return Step("test", title, "", r"\text{undefined}", str(error))
    named = {
        r"\mathrm{MAE}": scores.mae,
        r"\mathrm{MSE}": scores.mse,
        r"\mathrm{RMSE}": scores.rmse,
        "R^2": scores.r2,
    }
    parts = [f"{name} = {number(value, answer_places(value, decimals)).tex}" for name, value in named.items()]
    sentence = f"On {count_of(scores.n, 'row')} that the fit never saw, which is the fair test of a model."
    if lost := len(fit.problem.test_rows) - scores.n:
        sentence += f" It cannot predict {lost:,} more, whose category is in no training row."
    if scores.r2 is not None and scores.r2 < 0:
        sentence += " R² is negative: their own mean would predict them better."
    return Step("test", title, "", "\n\n".join(parts), sentence, scores.r2)


def confidence_level(per_cent: float) -> float:
    return min(max(per_cent, 1), 99.999) / 100


@dataclass(frozen=True, eq=False)
class MetricsPage:
    """What the Metrics view shows."""

    working: MetricsWorking
    picture: FitPicture
    caveat: str


def metrics_page(document: Document, notation: Notation) -> MetricsPage:
    settings, table = document.settings.least_squares, document.table
    if settings.given_predictions in scorable_columns(document):
        given = score_given(table, document.model.target, settings.given_predictions, settings.decimals)
        caveat = f"Nothing is fitted here: ŷ is the column “{settings.given_predictions}”, as it stands."
        return MetricsPage(*given, caveat)
    fit = document.fit()
    working = worked_metrics(fit, settings.decimals, document.shows_test_scores)
    names = {"x": fit.problem.lone_source or "", "y": fit.model.target}
    caveat = model_caveat(fit)
    if fit.model.weighted:
        caveat = f"{caveat} The fit uses the row weights, but in these scores every row counts once."
    return MetricsPage(
        replace(working, table=with_names(working.table, **names)),
        grouped_picture(fit),
        caveat.strip(),
    )
