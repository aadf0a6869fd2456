"""The lines that start from given weights: a prediction, and the penalties."""

from collections.abc import Callable
from fractions import Fraction

from engine.tabs.practice.least_squares import Numbers
from engine.tabs.practice.lines import AnswerLine, Earlier, WrongRoutes
from engine.tabs.practice.mistakes import Mistake as M
from engine.tabs.practice.paper import total
from engine.working.notation import Symbols, numbered


def prediction_lines(weights: Numbers, at: Numbers, intercept: Fraction, names: Symbols) -> list[AnswerLine]:
    count = len(weights)

    def product_line(index: int) -> AnswerLine:
        weight, value = weights[index], at[index]
        wrong: WrongRoutes = ((M.ADDED_FOR_MULTIPLIED, lambda v: weight + value),)
        if min(weight, value) < 0:
            wrong += ((M.MINUS_LOST, lambda v: -weight * value),)
        label = f"{names.weight(index, count).text}·{numbered('x', index, count).text}"
        hint = "Multiply the weight by its feature's value, keeping the signs."
        return AnswerLine(f"product-{index + 1}", label, hint, lambda v: weight * value, wrong)

    def products(v: Earlier) -> Numbers:
        return [v[f"product-{index + 1}"] for index in range(count)]

    wrong: WrongRoutes = ((M.INTERCEPT_FORGOTTEN, lambda v: total(products(v))),)
    if any(weight * value < 0 for weight, value in zip(weights, at, strict=True)):
        wrong += ((M.MINUS_LOST, lambda v: intercept + total(map(abs, products(v)))),)
    hint = f"Add the products and the intercept {names.intercept.text}."
    whole = AnswerLine("prediction", "ŷ", hint, lambda v: intercept + total(products(v)), wrong)
    return [*map(product_line, range(count)), whole]


def penalty_lines(
    weights: Numbers, intercept: Fraction | None, sse: Fraction, alpha: Fraction, names: Symbols
) -> list[AnswerLine]:
    letter = names.slope.text[0] + ("ⱼ" if names.intercept_first else "")

    def lines(
        name: str, size: Callable[[Fraction], Fraction], rival: Fraction, *more: tuple[M, Fraction]
    ) -> list[AnswerLine]:
        label, verb = (f"Σ{letter}²", "Square") if name == "ridge" else (f"Σ|{letter}|", "Drop the sign of")
        key = f"{name}-sum"

        def added(v: Earlier) -> Fraction:
            return total(v.cell(size(weight)) for weight in weights)

        wrong_sums = [(M.PENALTIES_SWAPPED, rival), *more]
        wrong_objectives: WrongRoutes = (
            (M.ALPHA_FORGOTTEN, lambda v: sse + v[key]),
            (M.SSE_FORGOTTEN, lambda v: alpha * v[key]),
            (M.ALPHA_ON_EVERYTHING, lambda v: alpha * (sse + v[key])),
            (M.PENALTIES_SWAPPED, lambda v: sse + alpha * rival),
        )
        if intercept is not None:
            extra = size(intercept)
            wrong_sums.append((M.INTERCEPT_PENALIZED, total(map(size, weights)) + extra))
            wrong_objectives += ((M.INTERCEPT_PENALIZED, lambda v: sse + alpha * (v[key] + extra)),)
        return [
            AnswerLine(key, label, f"{verb} each weight, then add.", added, tuple(map(_fixed, wrong_sums))),
            AnswerLine(
                name,
                f"{name.capitalize()} objective",
                f"SSE + α·{label}.",
                lambda v: sse + alpha * v[key],
                wrong_objectives,
            ),
        ]

    squares, sizes = total(weight**2 for weight in weights), total(map(abs, weights))
    ridge_slips, lasso_slips = [(M.SQUARED_AFTER_ADDING, total(weights) ** 2)], []
    if min(weights) < 0:
        ridge_slips.append((M.NEGATIVE_SQUARE, total(weight * abs(weight) for weight in weights)))
        lasso_slips.append((M.SIGNS_KEPT, total(weights)))
    return lines("ridge", lambda weight: weight**2, sizes, *ridge_slips) + lines(
        "lasso", abs, squares, *lasso_slips
    )


def _fixed(slip: tuple[M, Fraction]) -> tuple[M, Callable[[Earlier], Fraction]]:
    return slip[0], lambda v: slip[1]
