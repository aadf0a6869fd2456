"""The steps from the sums to the line, for each form of the slope."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from engine.tabs.least_squares.sums import Sums
from engine.working.arithmetic import (
    Expression,
    difference,
    equation,
    multiple,
    number,
    product,
    quotient,
    squared,
    total,
)
from engine.working.digits import answer_places, as_text, enough_extra, more, places_for, rounded, to_its_end
from engine.working.notation import Symbols, tex_coloured
from engine.working.on_paper import exact
from engine.working.steps import Step

_NEAR = Fraction(1, 100)  # how close the shown numbers must bring a reader to the answer
_NAMES = {
    "x": ("x", "x", r"\bar{x}"),
    "y": ("y", "y", r"\bar{y}"),
    "xy": ("xy", "xy", r"\overline{xy}"),
    "xx": ("x²", "x^2", r"\overline{x^2}"),
}


def line_tex(intercept: float | Fraction, slope: float | Fraction, first: bool, places: int | None) -> str:
    """The right-hand side of a line, with its intercept `first` or last."""
    constant, rise = number(intercept, places), multiple(number(slope, places), "x")
    return total([constant, rise] if first else [rise, constant]).tex


@dataclass(frozen=True)
class StepWriter:
    """The writer of the steps for one set of sums."""

    sums: Sums
    symbols: Symbols
    decimals: int | None
    x_spread: float
    y_spread: float

    def _places(self, value: Fraction, spread: float = 0.0) -> int | None:
        """A mean far from zero needs the decimals of the spread around it."""
        places = places_for(min(abs(value), Fraction(spread)) or value, self.decimals)
        return to_its_end(value, places) if self.decimals is None else places

    def _number(self, value: Fraction) -> Expression:
        return number(value, self._places(value))

    def _answer(self, value: Fraction) -> Expression:
        return number(value, answer_places(value, self.decimals)).coloured("fit")

    def _mean(self, name: str, summed: Fraction, places: int | None, sentence: str) -> Step:
        plain, tex, bar = _NAMES[name]
        mean = summed / self.sums.n
        added = number(summed, to_its_end(summed, places) if self.decimals is None else places)
        worked = equation(quotient(added, number(self.sums.n)), number(mean, places))
        formula = rf"{bar} = \frac{{\Sigma {tex}}}{{n}}"
        return Step(f"mean_{name}", f"The mean of {plain}", formula, worked, sentence, float(mean))

    def _means(self, x_places: int | None, y_places: int | None) -> list[Step]:
        n = self.sums.n
        return [
            self._mean("x", self.sums.x, x_places, f"Add up the x column and divide by the {n:,} rows."),
            self._mean("y", self.sums.y, y_places, "The same for y. The line will pass through (x̄, ȳ)."),
        ]

    @property
    def _mean_places(self) -> tuple[int | None, int | None]:
        return self._places(self.sums.mean_x, self.x_spread), self._places(self.sums.mean_y, self.y_spread)

    def _deviation(self, name: str, first: float, mean: Fraction, places: int | None, side: str) -> Step:
        value = exact(first)
        return Step(
            f"{name}_deviations",
            f"Each {name} less its mean",
            rf"{name}_1 - \bar{{{name}}}",
            equation(difference(number(value, places), number(mean, places)), number(value - mean, places)),
            f"This is the first row's. It is negative {side} the mean, and the column adds up to 0.",
            float(value - mean),
        )

    def from_deviations(self, first_x: float, first_y: float) -> list[Step]:
        s, (x_places, y_places) = self.sums, self._mean_places
        top, bottom = r"\Sigma (x - \bar{x})(y - \bar{y})", r"\Sigma (x - \bar{x})^2"
        way = "rises" if s.products > 0 else "falls" if s.products < 0 else "is level"
        return [
            *self._means(x_places, y_places),
            self._deviation("x", first_x, s.mean_x, x_places, "to the left of"),
            self._deviation("y", first_y, s.mean_y, y_places, "below"),
            Step(
                "sum_products",
                "Multiply the two, and add up",
                top,
                equation(self._number(s.products)),
                f"A product is positive where x and y are on the same side of their means. The line {way}.",
                float(s.products),
            ),
            Step(
                "sum_squares",
                "Square x − x̄, and add up",
                bottom,
                equation(self._number(s.squares)),
                "This measures how far x is spread out.",
                float(s.squares),
            ),
            self._slope(rf"\frac{{{top}}}{{{bottom}}}", None, s.products, s.squares, self._reading()),
        ]

    def _reading(self) -> str:
        slope = self.sums.slope
        if not slope:
            return "The slope is 0: the prediction is the same whatever x is."
        size = as_text(abs(slope), answer_places(slope, self.decimals))
        return f"When x goes up by 1, the prediction goes {'up' if slope > 0 else 'down'} by {size}."

    def _slope(
        self, formula: str, numbers: Expression | None, top: Fraction, bottom: Fraction, sentence: str
    ) -> Step:
        divided = quotient(self._number(top), self._number(bottom))
        worked = equation(*filter(None, [numbers]), divided, self._answer(top / bottom))
        formula = f"{self.symbols.slope.tex} = {formula}"
        return Step("slope", "The slope", formula, worked, sentence, float(top / bottom))

    def _rounding(self, redo: Callable[[int], Fraction | None]) -> tuple[int, str]:
        """Extra decimals for a form that subtracts nearly equal numbers, and what to say about it."""
        slope = self.sums.slope
        tolerance = _NEAR * (abs(slope) or Fraction(self.y_spread / self.x_spread))
        extra = 0 if self.decimals is not None else enough_extra(redo, slope, tolerance)
        redone, places = redo(extra), answer_places(slope, self.decimals)
        if redone is None:
            return extra, "Rounded as shown, the bottom would come to 0. Keep every digit until the end."
        if rounded(redone, places) == rounded(slope, places) or as_text(redone, places) == as_text(
            slope, places
        ):
            return extra, f"The same slope as from deviations. {self._reading()}"
        return extra, (
            f"Rounded as shown, these would give {as_text(redone, places)}. Subtracting magnifies rounding, "
            "so keep every digit until the end."
        )

    def _form_places(self, values: tuple[Fraction, ...], extra: int) -> list[int | None]:
        spreads = (self.x_spread, self.y_spread, self.x_spread * self.y_spread, self.x_spread**2)
        return [more(self._places(*pair), extra) for pair in zip(values, spreads, strict=True)]

    def _shortcut(self, values: tuple[Fraction, ...], count: int) -> tuple[list[int | None], Expression, str]:
        """(count·xy − x·y) / (count·xx − x²): the decimals of the four values, its numbers and a sentence."""

        def redo(extra: int) -> Fraction | None:
            x, y, xy, xx = map(rounded, values, self._form_places(values, extra))
            return (count * xy - x * y) / (count * xx - x * x) if count * xx != x * x else None

        extra, sentence = self._rounding(redo)
        places = self._form_places(values, extra)
        x, y, xy, xx = map(number, values, places)
        xy, xx = (product(number(count), each) if count > 1 else each for each in (xy, xx))
        return places, quotient(difference(xy, product(x, y)), difference(xx, squared(x))), sentence

    def from_means(self) -> list[Step]:
        s, n = self.sums, self.sums.n
        places, numbers, sentence = self._shortcut((s.mean_x, s.mean_y, s.xy / n, s.xx / n), 1)
        formula = r"\frac{\overline{xy} - \bar{x}\,\bar{y}}{\overline{x^2} - \bar{x}^2}"
        return [
            *self._means(*places[:2]),
            self._mean("xy", s.xy, places[2], "Multiply x by y in each row, then take the mean."),
            self._mean("xx", s.xx, places[3], "Square first, then take the mean. It is not the same as x̄²."),
            self._slope(formula, numbers, s.products / n, s.squares / n, sentence),
        ]

    def from_sums(self) -> list[Step]:
        s, n = self.sums, self.sums.n
        totals = (s.x, s.y, s.xy, s.xx)
        places, numbers, sentence = self._shortcut(totals, n)
        sentences = (
            f"Add up the x column. There are n = {n:,} rows.",
            "Add up the y column.",
            "Multiply x by y in each row, then add up.",
            "Square first, then add up. It is not the same as (Σx)².",
        )
        steps = [
            Step(
                f"sum_{name}",
                f"The sum of {plain}",
                rf"\Sigma {tex}",
                equation(number(added, at)),
                words,
                float(added),
            )
            for (name, (plain, tex, _)), added, at, words in zip(
                _NAMES.items(), totals, places, sentences, strict=True
            )
        ]
        formula = r"\frac{n\,\Sigma xy - \Sigma x\,\Sigma y}{n\,\Sigma x^2 - (\Sigma x)^2}"
        return [*steps, self._slope(formula, numbers, n * s.products, n * s.squares, sentence)]

    def intercept(self, from_sums: bool) -> Step:
        s, slope = self.sums, self.symbols.slope.tex
        count = s.n if from_sums else 1
        values = (count * s.mean_y, s.slope, count * s.mean_x)
        x_places, y_places = self._mean_places

        slope_places = places_for(s.slope, self.decimals)
        if self.decimals is None and abs(s.slope) >= 0.1:
            slope_places = min(slope_places or 0, 3)  # as the slope's own step shows it

        def places(extra: int) -> list[int | None]:
            return [more(each, extra) for each in (y_places, slope_places, x_places)]

        def redo(extra: int) -> Fraction:
            y, b, x = map(rounded, values, places(extra))
            return (y - b * x) / count

        # About the last digit that the answer shows.
        tolerance = max(min(1.0, self.y_spread) / 1000, min(abs(float(s.intercept)) * 2e-6, 0.5))
        at = places(0 if self.decimals is not None else enough_extra(redo, s.intercept, tolerance))
        y, b, x = map(number, values, at)
        numbers = difference(y, product(b, x))
        formula = rf"\bar{{y}} - {slope}\,\bar{{x}}"
        if from_sums:
            formula, numbers = rf"\frac{{\Sigma y - {slope}\,\Sigma x}}{{n}}", quotient(numbers, number(s.n))
        return Step(
            "intercept",
            "The intercept",
            f"{self.symbols.intercept.tex} = {formula}",
            equation(numbers, self._answer(s.intercept)),
            "Follow the slope from the point (x̄, ȳ) back to x = 0. The intercept is the prediction there.",
            float(s.intercept),
        )

    def line(self) -> Step:
        s, (x_places, y_places) = self.sums, self._mean_places
        line = line_tex(
            s.intercept, s.slope, self.symbols.intercept_first, answer_places(s.slope, self.decimals)
        )
        through = f"({as_text(s.mean_x, x_places)}, {as_text(s.mean_y, y_places)})"
        sentence = f"It passes through (x̄, ȳ) = {through}, and no other line has a smaller SSE."
        if not self.y_spread:
            sentence = "y is the same in every row, so the line is level and passes through every point."
        return Step("line", "The line", self.symbols.line.tex, f"= {tex_coloured('fit', line)}", sentence)
