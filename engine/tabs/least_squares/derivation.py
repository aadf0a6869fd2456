"""Why the formulas are what they are: the SSE is a bowl, and its bottom is level both ways."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from engine.arrays import Floats
from engine.derived import derived
from engine.document.document import Document
from engine.fitting.bowl import Bowl
from engine.tabs.least_squares.by_hand import ByHand, worked_by_hand
from engine.tabs.least_squares.simple import SimpleRegression, simple_of
from engine.tabs.least_squares.sums import Sums
from engine.working.arithmetic import Expression, letter, multiple, number, total
from engine.working.digits import as_text, places_for, to_its_end
from engine.working.notation import Notation, Symbols, symbols
from engine.working.steps import Step

MULTIPLY_OUT, AVERAGES, DERIVATIVES, SOLVE = range(4)

_THINNEST = 6  # x̄ in standard deviations of x; beyond it the bowl is a sliver
_RINGS, _SPOKES = 9, 40


@dataclass(frozen=True, eq=False)
class Slice:
    """The bowl cut along one parameter through its bottom, as rows of (first, second, SSE)."""

    axis: int
    points: Floats
    level: Floats  # the two ends of the tangent at the bottom


@dataclass(frozen=True, eq=False, kw_only=True)
class Derivation:
    """The four steps of the derivation, and the bowl beside them.

    The bowl's axes are `names`: the intercept, or the line's height at x̄, then the slope, then SSE.
    """

    steps: tuple[Step, ...]
    names: tuple[str, str, str]
    mesh: Floats
    close_up: Floats  # the part around the bottom, where the slices can be told apart
    slices: tuple[Slice, Slice]
    bottom: Floats
    bottom_text: str
    caveat: str


@derived()
def derivation(simple: SimpleRegression, symbols: Symbols, decimals: int | None, centred: bool) -> Derivation:
    hand = worked_by_hand(simple, "means", symbols, decimals)
    s, sse = hand.sums, simple.fit.metrics.sse
    deviation = math.sqrt(s.squares / s.n)
    thin = abs(s.mean_x) > _THINNEST * deviation
    centred = centred or thin
    # In these units every bowl is 1 deep and of about the same width, whatever the data's units are.
    depth = simple.fit.metrics.ss_total or s.n * (float(s.mean_y) ** 2 or 1.0)
    units = np.array([math.sqrt(depth / s.n), math.sqrt(depth / s.n) / deviation, depth])
    lean = 0.0 if centred else float(s.mean_x) / deviation
    bowl = Bowl(np.array([[1, lean], [0, 1]]), np.zeros(2), 0.0)
    bottom = np.array([float(s.mean_y if centred else s.intercept), float(s.slope), sse])

    def placed(flat: Floats) -> Floats:
        heights = bowl.height(flat[..., 0], flat[..., 1])
        points: Floats = bottom + units * np.concatenate([flat, heights[..., None]], axis=-1)
        return points

    reach = 1 / np.linalg.norm(bowl.root, axis=0)
    mesh = np.linspace(0, 1, _RINGS + 1)[:, None, None] * bowl.contour(1, 1, _SPOKES)
    # A long bowl hides its two slices, so for them it is cut short: a grid across the valley and along it.
    across, along = np.meshgrid(np.linspace(-0.5, 0.5, 21), np.linspace(-0.8, 0.8, 13))
    trough = reach * np.stack([across + along, np.sign(lean) * (across - along)], axis=-1)
    slices = []
    for axis, end in enumerate(np.diag(reach)):
        level = bottom + units * np.outer([-0.6, 0.6], [*end, 0])
        slices.append(Slice(axis, placed(np.outer(np.linspace(-1, 1, 41), end)), level))
    b0, b1 = symbols.intercept.text, symbols.slope.text
    note = f"x is far from 0, which makes the bowl a thin sliver, so it is drawn against {b0} + {b1}x̄."
    return Derivation(
        steps=(*_steps(s, symbols, decimals), _solve(hand, symbols)),
        names=(f"{b0} + {b1}x̄" if centred else b0, b1, "SSE"),
        mesh=placed(mesh),
        close_up=placed(trough if abs(lean) > 1.5 else mesh),
        slices=(slices[0], slices[1]),
        bottom=bottom,
        bottom_text=f"SSE {as_text(sse, None)}",
        caveat=" ".join(filter(None, [simple.caveat, note if thin else ""])),
    )


def _steps(s: Sums, symbols: Symbols, decimals: int | None) -> list[Step]:
    b0, b1, n = symbols.intercept.tex, symbols.slope.tex, s.n

    def places(value: Fraction) -> int | None:
        usual = places_for(min(abs(value), Fraction(1)), decimals)
        return to_its_end(value, usual) if decimals is None else usual

    def written(value: Fraction) -> Expression:
        return number(value, places(value))

    def term(value: Fraction, letters: str) -> Expression:
        return letter(letters) if value == 1 else multiple(written(value), letters)

    def expansion(count: int) -> str:
        terms = (
            (-2 * s.y, b0),
            (-2 * s.xy, b1),
            (Fraction(n), f"{b0}^2"),
            (2 * s.x, f"{b0} {b1}"),
            (s.xx, f"{b1}^2"),
        )
        later = [term(value / count, letters) for value, letters in terms]
        return total([written(s.yy / count), *later], breaks=True).tex

    def partial(by: str) -> str:
        return rf"\frac{{\partial\,\mathrm{{SSE}}}}{{\partial {by}}}"

    sums = (
        rf"\mathrm{{SSE}} = \Sigma (y - {b0} - {b1} x)^2",
        "",
        r"= \Sigma y^2",
        rf"{{}} - 2 {b0} \Sigma y",
        rf"{{}} - 2 {b1} \Sigma xy",
        rf"{{}} + n {b0}^2",
        rf"{{}} + 2 {b0} {b1} \Sigma x",
        rf"{{}} + {b1}^2 \Sigma x^2",
        "",
    )
    averages = (
        r"\frac{\mathrm{SSE}}{n} = \overline{y^2}",
        rf"{{}} - 2 {b0} \bar{{y}}",
        rf"{{}} - 2 {b1} \overline{{xy}}",
        rf"{{}} + {b0}^2",
        rf"{{}} + 2 {b0} {b1} \bar{{x}}",
        rf"{{}} + {b1}^2 \overline{{x^2}}",
        "",
    )
    derivatives = (
        partial(b0),
        rf"= 2n\,({b0} + {b1} \bar{{x}} - \bar{{y}}) = 0",
        "",
        partial(b1),
        rf"= 2n\,({b0} \bar{{x}} + {b1} \overline{{x^2}} - \overline{{xy}}) = 0",
        "",
    )
    equations = "\n\n".join(
        f"{total([term(first, b0), term(second, b1)]).tex}\n= {written(right).tex}"
        for first, second, right in ((Fraction(1), s.mean_x, s.mean_y), (s.mean_x, s.xx / n, s.xy / n))
    )
    return [
        Step(
            "multiply_out",
            "1. Multiply out the SSE",
            "\n".join(sums),
            f"= {expansion(1)}",
            "The data are fixed, so SSE depends only on the line: a bowl. "
            "The handout calls it SE_line, and writes y = mx + b.",
        ),
        Step(
            "averages",
            "2. Write it with averages",
            "\n".join(averages),
            f"= {expansion(n)}",
            "Each sum is n times an average. Dividing by n changes the bowl's height, "
            "not where its bottom is.",
        ),
        Step(
            "derivatives",
            "3. Set both derivatives to 0",
            "\n".join(derivatives),
            equations,
            "Cut the bowl along each parameter. At the bottom both cuts are level, "
            "which gives two equations.",
        ),
    ]


def _solve(hand: ByHand, symbols: Symbols) -> Step:
    slope, intercept = hand.step("slope"), hand.step("intercept")
    quotient_and_answer = "= " + slope.substituted.split("\n", 1)[1].split(" ", 1)[1]
    return Step(
        "solve",
        "4. Solve",
        f"{slope.formula}\n{quotient_and_answer}\n",
        f"{intercept.formula}\n{intercept.substituted}",
        f"The first equation gives {symbols.intercept.text}, so the line passes through (x̄, ȳ). "
        f"Put that into the second to get {symbols.slope.text}.",
        slope.value,
    )


@dataclass(frozen=True, eq=False)
class DerivationPage:
    """What the Derivation view shows."""

    derivation: Derivation
    slices_only: bool


def derivation_page(document: Document, notation: Notation) -> DerivationPage:
    settings = document.settings.least_squares
    shown = derivation(simple_of(document), symbols(notation), settings.decimals, settings.centred_bowl)
    return DerivationPage(shown, settings.bowl_picture == "slices")
