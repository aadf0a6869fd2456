"""The scores and the statistics of a fitted model, ready to read."""

from dataclasses import dataclass, replace

from engine.assessment.inference import format_p, infer
from engine.derived import derived
from engine.document.document import Document
from engine.errors import DataError
from engine.fitting.fit import Fit
from engine.numbers import count_of, format_number
from engine.tabs.fit_picture import FitPicture, fit_picture
from engine.tabs.least_squares.given import scorable_columns, score_given
from engine.tabs.least_squares.scores import MetricsWorking, metrics_working
from engine.tabs.least_squares.simple import model_caveat
from engine.working.arithmetic import number
from engine.working.digits import answer_places
from engine.working.notation import Notation
from engine.working.steps import Step, WorkedColumn, WorkedTable, with_names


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


@dataclass(frozen=True, eq=False)
class Statistics:
    """The weights with their standard errors and tests, ready to read."""

    table: WorkedTable
    overall: WorkedTable | None  # there is none under a penalty
    sentence: str


def confidence_level(per_cent: float) -> float:
    return min(max(per_cent, 1), 99.999) / 100


def statistics(fit: Fit, per_cent: float, decimals: int | None) -> Statistics:
    if fit.model.penalized:
        return _penalized_weights(fit, decimals)
    found = infer(fit, confidence_level(per_cent))
    level = f"{100 * found.level:g}%"
    columns = (
        WorkedColumn("term", found.names),
        WorkedColumn("estimate", found.estimates, decimals=decimals),
        WorkedColumn("robust SE" if found.robust else "std. error", found.standard_errors, decimals=decimals),
        WorkedColumn("t", found.t_values, decimals=2 if decimals is None else decimals),
        WorkedColumn("p", [format_p(p) for p in found.p_values.tolist()]),
        WorkedColumn(f"{level} from", found.low, decimals=decimals),
        WorkedColumn("to", found.high, decimals=decimals),
    )
    overall = {
        "residual std. error": format_number(found.residual_standard_error, decimals),
        "degrees of freedom": f"{found.degrees_of_freedom:,}",
        f"F({found.f_terms}, {found.degrees_of_freedom})": format_number(found.f_value, decimals),
        "p of F": format_p(found.f_p_value),
    }
    sentence = found.note or (
        "A small p says that a true weight of 0 would rarely give an estimate this far from 0. "
        "F asks the same of all the weights at once."
    )
    return Statistics(
        WorkedTable(columns),
        WorkedTable(tuple(WorkedColumn(heading, [text]) for heading, text in overall.items())),
        sentence,
    )


def _penalized_weights(fit: Fit, decimals: int | None) -> Statistics:
    first = int(fit.model.intercept)
    columns = (
        WorkedColumn("term", ["intercept"] * first + fit.term_names),
        WorkedColumn("weight", fit.parameters, decimals=decimals),
        WorkedColumn("standardized", [None] * first + fit.standardized_weights.tolist(), decimals=decimals),
    )
    zeros = f"Weights that are exactly zero: {int((fit.weights == 0).sum()):,} of {len(fit.weights):,}."
    sentence = f"{zeros} A penalty shrinks the weights on purpose, so there are no p-values."
    return Statistics(WorkedTable(columns), None, sentence)


@dataclass(frozen=True, eq=False)
class MetricsPage:
    """What the Metrics view shows."""

    working: MetricsWorking
    picture: FitPicture
    statistics: Statistics | None
    caveat: str


def metrics_page(document: Document, notation: Notation) -> MetricsPage:
    settings, table = document.settings.least_squares, document.table
    if settings.given_predictions in scorable_columns(document):
        given = score_given(table, document.model.target, settings.given_predictions, settings.decimals)
        caveat = f"Nothing is fitted here: ŷ is the column “{settings.given_predictions}”, as it stands."
        return MetricsPage(*given, None, caveat)
    fit = document.fit()
    working = worked_metrics(fit, settings.decimals, document.shows_test_scores)
    names = {"x": fit.problem.lone_source or "", "y": fit.model.target}
    caveat = model_caveat(fit)
    if fit.model.weighted and not settings.statistics:
        caveat = f"{caveat} The fit uses the row weights, but in these scores every row counts once."
    return MetricsPage(
        replace(working, table=with_names(working.table, **names)),
        fit_picture(fit),
        statistics(fit, settings.confidence, settings.decimals) if settings.statistics else None,
        caveat.strip(),
    )
