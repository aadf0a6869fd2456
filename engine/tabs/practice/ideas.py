"""Two exercises from the second handout: errors that cancel, and its closing questions."""

from fractions import Fraction

from engine.document.settings.givens import Givens
from engine.tabs.practice.descent import error_line
from engine.tabs.practice.judgements import choice_line
from engine.tabs.practice.least_squares import Numbers
from engine.tabs.practice.lines import AnswerLine, Earlier, Option, mean_line
from engine.tabs.practice.mistakes import Mistake as M
from engine.tabs.practice.paper import total
from engine.tabs.practice.scores import metric_lines
from engine.working.arithmetic import difference, equation, number, quotient
from engine.working.steps import Step


def predictions_of(given: Givens) -> tuple[float, ...]:
    return tuple((given.intercept or 0.0) + given.weights[0] * x for x in given.x)


def cancelling_lines(predicted: Numbers, y: Numbers) -> list[AnswerLine]:
    def error(row: int) -> AnswerLine:
        return error_line("", row, "The prediction minus the actual y.", lambda v: predicted[row] - y[row])

    errors = [error(row) for row in range(len(y))]

    def added(v: Earlier) -> Fraction:
        return total(v[line.key] for line in errors)

    hint = f"Add the errors with their signs, and divide by n = {len(y)}."
    dropped = M.MINUS_LOST, lambda v: total(abs(v[line.key]) for line in errors) / len(y)
    scores = [line for line in metric_lines(y, misses="error") if line.key in ("sse", "mse", "rmse", "mae")]
    return [*errors, mean_line("mean-error", "mean error", hint, added, len(y), dropped), *scores]


def cancelling_steps(given: Givens) -> list[Step]:
    rows = list(zip(predictions_of(given), given.y, strict=True))
    steps = [
        Step(
            f"error_{row}",
            f"The error in row {row}",
            r"\hat{y} - y",
            equation(difference(number(predicted), number(y)), number(predicted - y)),
            "It is positive when the prediction is too high.",
            predicted - y,
        )
        for row, (predicted, y) in enumerate(rows, 1)
    ]
    added = sum(predicted - y for predicted, y in rows)
    mean = Step(
        "mean_error",
        "The mean error",
        r"\frac{\Sigma (\hat{y} - y)}{n}",
        equation(quotient(number(added), number(len(rows))), number(added / len(rows))),
        "Errors of opposite signs cancel, so this hides how far out the predictions are.",
        added / len(rows),
    )
    return [*steps, mean]


def closing_lines() -> list[AnswerLine]:
    half = "Halving a cost does not move its minimum, and the ½ cancels the 2 that differentiating brings."
    overfit = "A model can learn the noise in its own rows. That lowers its cost there, and harms new rows."
    together = "Both gradients come from the old w and b. Then the two are updated together."
    one = "Each feature is multiplied by its weight, and the products and b add up to one ŷ."
    return [
        choice_line(
            "half",
            "Why is the cost J half of the MSE?",
            "Differentiate ½e² and e². Where is each one smallest?",
            (
                Option("better", "It finds a better line", half),
                Option("simpler", "Same minimum, simpler gradients", half),
                Option("signs", "Half of the errors are negative", half),
            ),
            "simpler",
        ),
        choice_line(
            "overfit",
            "Can the training cost fall while predictions for new rows get worse?",
            "Think of a curve that passes through every training point.",
            (Option("yes", "Yes", overfit), Option("no", "No", overfit)),
            "yes",
        ),
        choice_line(
            "together",
            "In one step of descent, is b's gradient found with the new w?",
            "A gradient is the slope of the cost at one point (w, b).",
            (Option("yes", "Yes", together), Option("no", "No", together)),
            "no",
        ),
        choice_line(
            "features",
            "A model has four features. Does it make four predictions for each row?",
            "Write out ŷ = w·x + b.",
            (Option("yes", "Yes", one), Option("no", "No", one)),
            "no",
        ),
    ]
