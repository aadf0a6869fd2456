"""The checks themselves can fail, and every step that any view shows passes them."""

import pytest

from engine.document.examples import examples
from engine.working.arithmetic import equation, number, quotient
from tests.shown.calculator import check_signs, check_step, worked_out


def test_it_reads_what_the_handout_writes():
    assert worked_out(r"\frac{2 \times 3 - ({-}1)^2}{\sqrt{4}}") == 2.5
    assert worked_out("(1 + 2) / 4 − 1.5×10⁻¹") == 0.6


@pytest.mark.parametrize("wrong", [r"= \frac{{-}0.4391}{0.0283} = {-}15.526", "= 1 / 4 ≈ 0.25"])
def test_a_wrong_sign_is_caught(wrong):
    with pytest.raises(AssertionError):
        check_signs(wrong)


def test_a_wrong_formula_is_caught():
    with pytest.raises(AssertionError):
        check_step(r"r = \frac{a}{b} = 0.75", {"r": 0.75, "a": 1, "b": 4})


def test_rounded_operands_that_give_other_digits_are_written_as_about():
    divided = quotient(number(-0.43912, 4), number(0.028282, 4))
    assert equation(divided, number(-15.5263), tex=False) == "= −0.4391 / 0.0283 ≈ −15.526"
    assert equation(divided, number(-15.5263, 1), tex=False) == "= −0.4391 / 0.0283 = −15.5"


@pytest.mark.parametrize("example", [name for name in examples() if name not in ("genes", "indicators")])
def test_every_equals_sign_on_the_screen_holds_on_a_calculator(lab, example):
    lab.open(example)
    checked = 0
    for view in ("your-line", "by-hand", "derivation", "metrics", "r-squared", "predict"):
        shown = lab.go("least_squares", view, -1)
        checked += sum(map(check_signs, lab.text(shown).split("\n")))
    assert checked >= 6
