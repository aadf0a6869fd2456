"""Formulas and plots in words."""

import numpy as np
import pytest

from engine.tabs.plot_words import AxisWords, PlotWords
from engine.working.spoken import formula_in_words


@pytest.mark.parametrize(
    ("tex", "words"),
    [
        (r"\hat{y} = b_0 + b_1 x", "y hat equals b sub 0 plus b sub 1 x"),
        (r"\frac{n-1}{2} \approx {-}3", "the fraction n minus 1, over 2, end of fraction is about minus 3"),
        (r"\mathrm{SSE} + \alpha \sum |w|", "SSE plus alpha the sum of the absolute value of w"),
        (r"\sqrt{a + b} + c", "the square root of a plus b, end of root plus c"),
        (r"\overline{x^2} - \bar{x}^2", "the mean of x squared, minus x bar squared"),
        (r"{\color{fit} 1.5 \times 10^{-7}}", "1.5 times 10 to the power minus 7"),
        (r"\sum_{i=1}^{n} \lambda", "the sum from i equals 1 to n of lambda"),
        ("w \\leftarrow\n 2\n\n\\text{a & b}", "w becomes 2; a & b"),
        (r"\frac{", r"\frac{"),
    ],
)
def test_a_formula_in_words(tex, words):
    assert formula_in_words(tex) == words


def test_only_the_part_of_a_line_that_is_in_view_is_spoken():
    words = PlotWords(AxisWords("x"), AxisWords("y"), (0, 2))
    x = np.array([-100.0, 100.0])
    assert words.line(x, 3 * x + 1) == "a straight line from (0, 1) to (2, 7)"
    x = np.linspace(0, 2, 5)
    assert words.line(x, (x - 1) ** 2) == "a curve from (0, 1) to (2, 1), lowest at (1, 0)"


def test_dates_and_log_scales_are_spoken_as_their_values():
    words = PlotWords(AxisWords("day", "date"), AxisWords("cost", "log"), (0, 1))
    assert words.place(365, 2) == "(1971-01-01, 100)"
    assert AxisWords("step", "log", counts=True).at(-0.35) == "step 0"
