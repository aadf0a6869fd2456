"""R² beside adjusted R² as the features go in one by one, followed by some that are pure noise."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.derived import derived
from engine.fitting.factor import Factor
from engine.fitting.fit import Fit
from engine.fitting.least_squares import Independence, independence
from engine.fitting.problem import Problem
from engine.metrics import adjusted_r_squared, r_squared
from engine.tabs.least_squares.scores import adjusted_r_squared_step, from_mean
from engine.tabs.least_squares.variation import require_variation
from engine.working.digits import as_text
from engine.working.steps import Step, WorkedColumn, WorkedTable

MOST_USELESS = 30


@dataclass(frozen=True, eq=False, kw_only=True)
class AddedFeatures:
    """The scores as features go in one by one.

    One entry for each feature added. The first `real` are the model's own. NaN is undefined.
    """

    names: tuple[str, ...]
    real: int
    n: int
    counts: tuple[int, ...]
    r2: Floats
    adjusted: Floats
    test_r2: Floats | None
    caveat: str

    def table(self, last: int, decimals: int | None) -> WorkedTable:
        """The features up to and including number `last`, from 0."""
        # One useless feature moves R² by about 1/n.
        at, shown = max(3, len(str(self.n)) + 1) if decimals is None else decimals, slice(last + 1)
        scores = {"R²": self.r2, "adjusted": self.adjusted}
        if self.test_r2 is not None:
            scores = {"R² (train)": self.r2, "adjusted": self.adjusted, "R² (test)": self.test_r2}
        columns = [
            WorkedColumn("added", self.names[shown]),
            WorkedColumn("k", self.counts[shown], decimals=0),
        ]
        return WorkedTable(
            (*columns, *(WorkedColumn(name, each[shown], decimals=at) for name, each in scores.items()))
        )

    def step(self, index: int, decimals: int | None) -> Step:
        return adjusted_r_squared_step(float(self.r2[index]), self.n, self.counts[index], decimals=decimals)

    def sentence(self, index: int) -> str:
        name = self.names[index] if index < self.real else "A column of random numbers"
        if np.isnan(self.adjusted[index]):
            return (
                "With as many parameters as rows, any columns at all fit perfectly, "
                "and adjusted R² is undefined."
            )
        if index == 0:
            return (
                f"{name} alone gives R² {as_text(self.r2[0], None)}. Step on to add features, "
                "useless ones too."
            )
        gain, change = (float(each[index] - each[index - 1]) for each in (self.r2, self.adjusted))
        if gain < 1e-12:
            return f"{name} adds nothing to R². R² never falls when a feature is added."
        rise = f"{name} raises R² by {as_text(gain, None)}"
        if change < 0:
            return f"{rise}, but adjusted R² falls: the gain is less than chance would give."
        if index < self.real:
            return f"{rise}, and adjusted R² rises too. R² never falls, so it cannot judge a feature."
        return f"{rise}, and by luck adjusted R² too. Only rows held out from the fit are a fair test."


@derived()
def added_features(fit: Fit, useless: int, seed: int, test_scores: bool) -> AddedFeatures:
    """Every row counts once, as it does in R²."""
    require_variation(fit)
    problem, intercept = fit.problem, fit.model.intercept
    useless = min(max(useless, 0), MOST_USELESS)
    # A column is drawn whole, so that asking for one more leaves the others as they were.
    noise = np.random.default_rng([abs(seed), 1]).normal(size=(useless, len(problem.table))).T
    parts = [
        Factor.of(np.hstack([block[:, :-1], noise[problem.rows[part]], block[:, -1:]]))
        for part, block in problem.blocks()
    ]
    factor = Factor.merge(parts)
    found = independence(factor, intercept)
    last_term = {
        " × ".join(part.feature for part in term.parts): index for index, term in enumerate(problem.terms.all)
    }
    ends = [*last_term.values(), *range(len(problem.terms), len(problem.terms) + useless)]
    counts = np.searchsorted(found.kept, ends, side="right").tolist()
    ss_total = fit.metrics.ss_total
    unexplained = ss_total if intercept else float(problem.y @ problem.y)
    left = unexplained - np.cumsum(np.append(0, found.triangle[:, -1] ** 2))[counts]
    r2 = [r_squared(sse if sse > 1e-13 * unexplained else 0.0, ss_total) for sse in left.tolist()]
    # Terms that add up to a constant are an intercept by another spelling, and it is not counted in k.
    ks = (
        counts if intercept else np.searchsorted(independence(factor, True).kept, ends, side="right").tolist()
    )
    adjusted = [adjusted_r_squared(score, fit.n, k) for score, k in zip(r2, ks, strict=True)]
    centre = factor.means if intercept else np.zeros_like(factor.means)
    return AddedFeatures(
        names=(*last_term, *(f"noise {index + 1}" for index in range(useless))),
        real=len(last_term),
        n=fit.n,
        counts=tuple(ks),
        r2=np.array(r2, dtype=float),
        adjusted=np.array(adjusted, dtype=float),
        test_r2=_test_scores(problem, noise, centre, found, counts) if test_scores else None,
        caveat="These fits leave out the row weights." if fit.model.weighted else "",
    )


def _test_scores(
    problem: Problem, noise: Floats, centre: Floats, found: Independence, counts: list[int]
) -> Floats | None:
    rows = problem.test_rows
    columns = np.hstack([problem.terms.matrix(problem.table, rows, raw=False), noise[rows]])
    known = ~np.isnan(columns).any(axis=1)
    if not known.any():
        return None
    y = problem.table.column(problem.model.target).values[rows[known]]
    rotated = (columns[known] - centre[:-1])[:, found.kept] @ np.linalg.inv(found.triangle[:, :-1])
    steps = np.column_stack([np.full(len(y), centre[-1]), rotated * found.triangle[:, -1]])
    sse = np.sum((y[:, None] - np.cumsum(steps, axis=1)[:, counts]) ** 2, axis=0)
    ss_total = float(np.sum(from_mean(y)[0] ** 2))
    return np.array([r_squared(each, ss_total) for each in sse.tolist()], dtype=float)
