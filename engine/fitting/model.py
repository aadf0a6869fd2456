"""The one model that every tab shows."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, assert_never

import numpy as np

from engine.arguments import real, whole
from engine.errors import DataError

Penalty = Literal["ridge", "lasso"]
Convention = Literal["course", "sklearn"]

MAX_DEGREE = 20


@dataclass(frozen=True)
class Model:
    """What to predict from what, and how.

    `degree` adds powers of each numeric feature, with no cross terms. A text feature enters as indicators
    against its first level, or the one that `baselines` gives as a (feature, level) pair.
    Each pair of features in `interactions` adds their product, or for text that of each indicator.

    Ridge minimizes SSE + α Σw². The lasso minimizes SSE + α Σ|w| in the "course" convention and
    SSE/2n + α Σ|w| in the "sklearn" one. The intercept is never penalized.

    `row_weights` names a column of positive weights, rescaled to average 1, for weighted least squares.
    `estimated_weights` learns them instead, from the residuals of the rows being fitted.
    `robust_errors` asks for HC3 standard errors.
    """

    target: str
    features: Sequence[str]
    degree: int = 1
    intercept: bool = True
    penalty: Penalty | None = None
    alpha: float = 0.0
    convention: Convention = "course"
    standardize: bool | None = None
    row_weights: str | None = None
    robust_errors: bool = False
    baselines: tuple[tuple[str, str], ...] = ()
    estimated_weights: bool = False
    interactions: Sequence[tuple[str, str]] = ()

    def __post_init__(self) -> None:
        lone = isinstance(self.features, str) or not isinstance(self.features, Iterable)
        features = [self.features] if lone else list(self.features)
        weights = "" if self.row_weights is None else self.row_weights
        if not all(isinstance(name, str) for name in (self.target, *features, weights)):
            raise DataError("Give the target, the features and any row weights as names of columns.")
        try:
            baselines = tuple(dict(self.baselines).items())
        except (TypeError, ValueError):
            raise DataError("Give the baselines as (feature, level) pairs.") from None
        # Plain Python values, since numpy's small types overflow and its True is not `True`.
        vars(self).update(
            features=tuple(dict.fromkeys(features)),
            baselines=baselines,
            interactions=_pairs(self.interactions, features),
            degree=whole(self.degree, 1, MAX_DEGREE, "The degree"),
            alpha=real(self.alpha),
            row_weights=weights or None,
            intercept=_flag(self.intercept, "intercept"),
            estimated_weights=_flag(self.estimated_weights, "estimated_weights"),
            robust_errors=_flag(self.robust_errors, "robust_errors"),
            standardize=None if self.standardize is None else _flag(self.standardize, "standardize"),
        )
        if self.row_weights and self.estimated_weights:
            raise DataError("Give row weights in a column, or have them estimated, but not both.")
        if self.penalty not in (None, "ridge", "lasso"):
            raise DataError(f"The penalty must be “ridge”, “lasso” or None, not “{self.penalty}”.")
        if self.convention not in ("course", "sklearn"):
            raise DataError(f"The convention must be “course” or “sklearn”, not “{self.convention}”.")
        if not 0 <= self.alpha < math.inf:
            raise DataError("The penalty strength α must be a number, zero or more.")

    @property
    def standardized(self) -> bool:
        return self.penalty is not None if self.standardize is None else self.standardize

    @property
    def penalized(self) -> bool:
        """Whether a penalty has any effect: at α = 0 the fit is least squares."""
        return self.penalty is not None and self.alpha > 0

    @property
    def weighted(self) -> bool:
        return self.estimated_weights or self.row_weights is not None

    def with_features(self, features: Sequence[str]) -> "Model":
        """An interaction goes when either of its features does."""
        kept = [pair for pair in self.interactions if set(pair) <= set(features)]
        return replace(self, features=features, interactions=kept)

    def unweighted(self) -> "Model":
        return replace(self, row_weights=None, estimated_weights=False)

    @property
    def divides_sse(self) -> bool:
        """Whether α stands beside SSE/2n, as in scikit-learn's lasso."""
        match self.convention:
            case "course":
                return False
            case "sklearn":
                return self.penalty == "lasso"
            case _:
                assert_never(self.convention)

    @property
    def columns(self) -> tuple[str, ...]:
        """Every column in which a row needs a value."""
        return (self.target, *self.features, *([self.row_weights] if self.row_weights else []))

    def plain(self) -> "Model":
        """The same terms and row weights, with no penalty and no standardizing."""
        if (self.penalty, self.alpha, self.convention, self.standardize) == (None, 0, "course", None):
            return self
        return replace(self, penalty=None, alpha=0.0, convention="course", standardize=None)

    def course_alpha(self, n: int) -> float:
        """α as it multiplies the penalty beside the SSE of `n` rows."""
        return self.alpha * (2 * n if self.divides_sse else 1)


def _pairs(interactions: Iterable[Sequence[str]], features: Sequence[object]) -> tuple[tuple[str, str], ...]:
    """Each pair once, whichever way round it is given."""
    pairs: dict[frozenset[str], tuple[str, str]] = {}
    for pair in interactions if isinstance(interactions, Iterable) else [interactions]:
        if not (isinstance(pair, tuple | list) and len(pair) == 2 and all(isinstance(n, str) for n in pair)):
            raise DataError('Give the interactions as a list of pairs of features: [("TV", "radio")].')
        if pair[0] == pair[1]:
            raise DataError(f"“{pair[0]}” cannot interact with itself. For its square, raise the degree.")
        if missing := [name for name in pair if name not in features]:
            raise DataError(f"“{missing[0]}” is in an interaction, so it must be one of the features too.")
        pairs.setdefault(frozenset(pair), (pair[0], pair[1]))
    return tuple(pairs.values())


def _flag(value: object, name: str) -> bool:
    if real(value) not in (0, 1) and not isinstance(value, np.bool_):
        raise DataError(f"“{name}” must be True or False.")
    return bool(value)
