"""Ridge: minimize SSE + α Σw²."""

import numpy as np

from engine.arrays import Floats
from engine.fitting.problem import Scaled


def ridge_weights(scaled: Scaled, alphas: Floats) -> Floats:
    """A row of weights for each α above zero. By SVD, since cross-products lose a high degree's digits."""
    u, singular, vt = np.linalg.svd(scaled.matrix, full_matrices=False)
    weights: Floats = (singular * (scaled.target @ u) / (singular**2 + alphas[:, None])) @ vt
    return weights
