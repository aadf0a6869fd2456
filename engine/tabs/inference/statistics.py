"""The table of the weights and their tests, for the screen and the report."""

from dataclasses import dataclass

from engine.assessment.compare import FTest, joint_test
from engine.assessment.inference import Inference, format_p, infer
from engine.derived import derived
from engine.fitting.fit import Fit
from engine.numbers import format_number
from engine.tabs.least_squares.metrics import confidence_level
from engine.working.steps import WorkedColumn, WorkedTable

_MOST_TEXT_TESTS = 12


@dataclass(frozen=True, eq=False)
class WeightStatistics:
    """The weights with their standard errors and tests, ready to read.

    `overall` is about the fit as a whole, and `text_tests` has one F for each text feature.
    A penalty leaves neither.
    """

    table: WorkedTable
    overall: WorkedTable | None
    text_tests: str
    sentence: str


def statistics(fit: Fit, per_cent: float, decimals: int | None) -> WeightStatistics:
    if fit.model.penalized:
        return _penalized_weights(fit, decimals)
    found = infer(fit, confidence_level(per_cent))
    columns = (
        WorkedColumn("term", found.names),
        WorkedColumn("estimate", found.estimates, decimals=decimals),
        WorkedColumn("robust SE" if found.robust else "std. error", found.standard_errors, decimals=decimals),
        WorkedColumn("t", found.t_values, decimals=2 if decimals is None else decimals),
        WorkedColumn("p", [format_p(p) for p in found.p_values.tolist()]),
        WorkedColumn(f"{100 * found.level:g}% from", found.low, decimals=decimals),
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
    # The F of a single indicator is the square of its t, and that of a lone feature is the whole model's.
    tests = [
        f"All of {name}: {f_text(test, decimals)}."
        for name, test in text_tests(fit).items()
        if (test.terms > 1 or len(text_tests(fit)) == 1) and test.terms < found.f_terms
    ]
    return WeightStatistics(
        WorkedTable(columns),
        WorkedTable(tuple(WorkedColumn(heading, [text]) for heading, text in overall.items())),
        " ".join(tests[:_MOST_TEXT_TESTS]),
        sentence,
    )


@derived()
def text_tests(fit: Fit) -> dict[str, FTest]:
    """For each text feature, the test of all its terms, those of its interactions too."""
    problem = fit.problem
    names = [name for name in fit.model.features if problem.table.column(name).kind == "text"]
    tests = {name: joint_test(fit, problem.terms.of_source(name)) for name in names}
    return {name: test for name, test in tests.items() if test}


def overall_test(found: Inference) -> FTest | None:
    if found.f_value is None or found.f_p_value is None:
        return None
    return FTest(found.f_value, found.f_p_value, found.f_terms, found.degrees_of_freedom)


def p_text(p: float) -> str:
    text = format_p(p)
    return f"p {text}" if text.startswith("<") else f"p = {text}"


def f_text(test: FTest, decimals: int | None = None) -> str:
    """It stays on one line."""
    f = f"F({test.terms}, {test.degrees_of_freedom}) = {format_number(test.f, decimals)}"
    return f"{f}, {p_text(test.p)}".replace(" ", "\N{NO-BREAK SPACE}")


def _penalized_weights(fit: Fit, decimals: int | None) -> WeightStatistics:
    first = int(fit.model.intercept)
    columns = (
        WorkedColumn("term", ["intercept"] * first + fit.term_names),
        WorkedColumn("weight", fit.parameters, decimals=decimals),
        WorkedColumn("standardized", [None] * first + fit.standardized_weights.tolist(), decimals=decimals),
    )
    zeros = f"Weights that are exactly zero: {int((fit.weights == 0).sum()):,} of {len(fit.weights):,}."
    sentence = f"{zeros} A penalty shrinks the weights on purpose, so there are no p-values."
    return WeightStatistics(WorkedTable(columns), None, "", sentence)
