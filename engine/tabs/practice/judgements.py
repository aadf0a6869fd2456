"""The exercises that are answered by choosing: reading a residual plot, and ridge or lasso."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from engine.data.recipe import Pattern, Recipe
from engine.fitting.model import Penalty
from engine.tabs.practice.lines import AnswerLine, Option
from engine.working.steps import Step

# What each pattern shows, and the keys of the assumption that it breaks and of the remedy.
READINGS: dict[Pattern, tuple[str, str, str]] = {
    "rising": ("band", "none", "nothing"),
    "funnel": ("funnel", "equal-variance", "variance"),
    "curve": ("curve", "linearity", "powers"),
    "autocorrelated": ("runs", "independence", "order"),
}
_SHAPES = (
    Option("band", "An even band", "A band lies level about zero, equally wide all along, with no pattern."),
    Option("funnel", "A funnel", "A funnel is narrow at one end and wide at the other."),
    Option(
        "curve",
        "One curve",
        "A curve bends once: both ends lie on one side of zero, the middle on the other.",
    ),
    Option(
        "runs", "Wandering runs", "In runs, each residual stays close to the last as they drift up and down."
    ),
)
_ASSUMPTIONS = (
    Option("none", "None", "When the residuals show no pattern, the plot speaks against no assumption."),
    Option("linearity", "Linearity", "Linearity fails when the residuals bend: a line has missed a curve."),
    Option(
        "independence", "Independence", "Independence fails when each residual helps to predict the next."
    ),
    Option(
        "equal-variance", "Equal variance", "Equal variance fails when the spread changes along the plot."
    ),
)
_REMEDIES = (
    Option("nothing", "Nothing", "With no pattern in the residuals, the plot calls for no remedy."),
    Option("powers", "Polynomial features", "Powers of x let the model follow a curve."),
    Option(
        "variance",
        "Log y, row weights or robust errors",
        "These are for a changing spread: log the target, weight the rows, or use robust standard errors.",
    ),
    Option(
        "order",
        "Model the time order",
        "When errors follow each other, something that changes with time or place may be missing.",
    ),
    Option("ridge", "Ridge", "Ridge steadies the weights of correlated features. It fixes no residual."),
)
_PENALTIES = (
    Option("ridge", "Ridge", "Ridge shrinks the weights but keeps them all, so it suits many small weights."),
    Option(
        "lasso",
        "Lasso",
        "The lasso sets weights to exactly zero, so it suits few useful features.",
    ),
)
_LIMITS = (
    Option(
        "least-squares", "Least squares", "Least squares is what remains when the penalty counts for nothing."
    ),
    Option(
        "constant",
        "A constant, the mean of y",
        "A huge α pushes every weight towards zero, and leaves the intercept, which is never penalized.",
    ),
    Option(
        "zero",
        "Zero everywhere",
        "The intercept is never penalized, so the predictions are not pulled to zero.",
    ),
)


@dataclass(frozen=True)
class Case:
    """A study to choose a penalty for, with a recipe for data like its own."""

    story: str
    recipe: Recipe

    @property
    def penalty(self) -> Penalty:
        return "lasso" if self.recipe.pattern == "sparse" else "ridge"


def choice_line(key: str, label: str, hint: str, options: tuple[Option, ...], right: str) -> AnswerLine:
    position = Fraction([option.key for option in options].index(right))
    return AnswerLine(key, label, hint, lambda v: position, options=options)


def residual_plot_lines(pattern: Pattern) -> list[AnswerLine]:
    shape, assumption, remedy = READINGS["funnel" if pattern == "proportional" else pattern]
    return [
        choice_line(
            "shape",
            "What shape do the residuals make?",
            "Go from left to right. Does their middle stay at zero? Does their spread stay the same?",
            _SHAPES,
            shape,
        ),
        choice_line(
            "assumption",
            "Which assumption fails?",
            "Linearity is about their middle, equal variance their spread, and independence their order.",
            _ASSUMPTIONS,
            assumption,
        ),
        choice_line(
            "remedy", "What would you do?", "Fix the assumption that fails, if one does.", _REMEDIES, remedy
        ),
    ]


def penalty_choice_lines(cases: Sequence[Case]) -> list[AnswerLine]:
    hint = "Should most of the weights be exactly zero, or should they all be small?"
    lines = [
        choice_line(f"case-{letter}", f"({letter}) {case.story}", hint, _PENALTIES, case.penalty)
        for letter, case in zip("ab", cases, strict=True)
    ]
    return [
        *lines,
        choice_line(
            "small-alpha",
            "(c) What does either model become as α → 0?",
            "Put α = 0 into SSE + α × penalty.",
            _LIMITS,
            "least-squares",
        ),
        choice_line(
            "large-alpha",
            "(d) And as α → ∞?",
            "Which parameters does the penalty act on, and which does it leave alone?",
            _LIMITS,
            "constant",
        ),
    ]


def choice_step(line: AnswerLine, position: Fraction) -> Step:
    option = line.options[int(position)]
    return Step(line.key, line.label, rf"\text{{{option.text}}}", "", option.reason)
