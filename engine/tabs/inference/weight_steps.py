"""Where one weight's standard error, t, p and interval come from, and then F."""

import math
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.assessment.added_variable import added_variable
from engine.assessment.errors import errors_of
from engine.assessment.inference import Inference, critical_t
from engine.fitting.fit import Fit
from engine.numbers import count_of, format_number
from engine.tabs.inference.statistics import overall_test, p_text, text_tests
from engine.working.arithmetic import (
    Expression,
    difference,
    equation,
    holds,
    number,
    product,
    quotient,
    root,
    sign,
    total,
)
from engine.working.digits import answer_places
from engine.working.notation import Symbol
from engine.working.steps import Step

_SE, _SSE = r"\mathrm{SE}", r"\mathrm{SSE}"


@dataclass(frozen=True, eq=False)
class TCurve:
    """The values of t that chance gives when the true weight is 0. The area of the two `tails` is p."""

    x: Floats
    height: Floats
    tails: tuple[tuple[Floats, Floats], ...]
    t: float
    title: str


def t_curve(t: float, freedom: int) -> TCurve:
    def height(x: Floats) -> Floats:
        peak = math.exp(math.lgamma((freedom + 1) / 2) - math.lgamma(freedom / 2)) / math.sqrt(
            freedom * math.pi
        )
        return np.asarray(peak * (1 + x**2 / freedom) ** (-(freedom + 1) / 2))

    reach = max(4.5, 1.15 * abs(t))
    x = np.union1d(np.linspace(-4.5, 4.5, 121), np.linspace(-reach, reach, 81))
    tail = np.linspace(abs(t), reach, 60)
    title = f"t by chance, on {count_of(freedom, 'degree')} of freedom"
    return TCurve(x, height(x), ((-tail, height(tail)), (tail, height(tail))), t, title)


def steps_for(fit: Fit, found: Inference, place: int, symbol: Symbol, decimals: int | None) -> list[Step]:
    """There are none where the weight has no standard error."""
    at, errors, name = place + fit.model.intercept, errors_of(fit), fit.term_names[place]
    error, t, p = float(found.standard_errors[at]), float(found.t_values[at]), float(found.p_values[at])
    if not math.isfinite(t):
        return []

    def shown(value: float) -> Expression:
        return number(float(value), answer_places(float(value), decimals))

    freedom, lone = found.degrees_of_freedom, len(fit.weights) == 1
    s, se, weight = shown(errors.standard_error), shown(error), shown(fit.weights[place])
    t_shown, critical = number(t, 2 if decimals is None else decimals), critical_t(freedom, found.level)
    count = errors.basis.size - fit.model.intercept
    divisor = "n - k - 1" if fit.model.intercept else "n - k"
    weighted = " Each square is multiplied by its row weight." * fit.model.weighted
    intercept = " and the intercept" * fit.model.intercept
    noise = Step(
        "noise",
        "The size of the noise",
        rf"s = \sqrt{{\frac{{{_SSE}}}{{{divisor}}}}}",
        equation(root(quotient(shown(errors.sse), number(freedom))), s),
        f"{count_of(fit.n, 'row')}, less {count_of(count, 'weight')}{intercept}, "
        f"leave {count_of(freedom, 'degree')} of freedom to measure the noise with.{weighted}",
        errors.standard_error,
    )
    squares = added_variable(fit, place).squares
    x = r"\tilde{x}" if not lone else r"(x - \bar{x})" if fit.model.intercept else "x"
    spread = f"a wider spread of {name}" if lone else f"more of {name} left (x̃) once the others are taken out"
    formula, worked = rf"\frac{{s}}{{\sqrt{{\sum {x}^2}}}}", quotient(s, root(shown(squares)))
    sentence = (
        f"SE says how far the weight moves from sample to sample. Less noise shrinks it, as does {spread}."
    )
    if found.robust:
        formula = rf"\frac{{\sqrt{{\sum ({x}\,e / (1 - h))^2}}}}{{\sum {x}^2}}"
        worked = quotient(root(shown((error * squares) ** 2)), shown(squares))
        sentence = "The robust SE takes each row's noise from its own residual e and leverage h, not from s."
    chance = "less than 1 sample in 1,000" if p < 0.001 else f"{format_number(100 * p, 1)}% of samples"
    reach, low, high = product(number(critical, 3), se), shown(found.low[at]), shown(found.high[at])
    exact = holds(difference(weight, reach), low) and holds(total([weight, reach]), high)
    level = f"{100 * found.level:g}%"
    return [
        noise,
        Step("error", "The standard error", f"{_SE} = {formula}", equation(worked, se), sentence, error),
        Step(
            "t",
            "t, the distance from 0",
            rf"t = \frac{{{symbol.tex}}}{{{_SE}}}",
            equation(quotient(weight, se), t_shown),
            f"The weight of {name} is {t_shown.text.lstrip('−')} standard errors from 0. "
            "The curve shows the t that chance gives when the true weight is 0.",
            t,
        ),
        Step(
            "p",
            "p, the chance of such a t",
            rf"p = P(|T| \geq {t_shown.tex.replace('{-}', '', 1) if t < 0 else t_shown.tex})",
            p_text(p).removeprefix("p "),
            f"If the true weight were 0 and the assumptions held, {chance} would give a t this far from 0. "
            "That is the area of the two tails.",
            p,
        ),
        Step(
            "interval",
            f"The {level} interval",
            rf"{symbol.tex} \pm t^{{*}} \times {_SE}",
            f"= {weight.tex} \\pm {reach.tex}\n{sign(exact)} [{low.tex},\\ {high.tex}]",
            f"{level} of the t curve lies within t* = {format_number(critical, 3)} of 0. "
            f"So if the assumptions hold, {level} of intervals made this way catch the true weight.",
        ),
        *_f_step(fit, found, place, decimals),
    ]


def _f_step(fit: Fit, found: Inference, place: int, decimals: int | None) -> list[Step]:
    """Of the term's text feature if it has one, and otherwise of all the weights."""
    feature, errors = fit.problem.terms.all[place].feature, errors_of(fit)
    if found.robust or (whole := overall_test(found)) is None:
        return []
    test = text_tests(fit).get(feature, whole)
    what = "all the weights" if test is whole else f"all of {feature}"
    variance = errors.standard_error**2
    without, sse, s2, f = (
        number(value, answer_places(value, decimals))
        for value in (errors.sse + test.f * test.terms * variance, errors.sse, variance, test.f)
    )
    worked = quotient(difference(without, sse), product(number(test.terms), s2))
    return [
        Step(
            "f",
            f"F, for {what} at once",
            rf"F = \frac{{{_SSE}_0 - {_SSE}}}{{q \times s^2}}",
            equation(worked, f),
            f"SSE₀ is the SSE without these q = {count_of(test.terms, 'weight')}. "
            f"Useless weights give an F near 1. Here F = {f.text}, and {p_text(test.p)}.",
            test.f,
        )
    ]
