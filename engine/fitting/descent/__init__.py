"""Gradient descent on J = Σ(ŷ − y)² / 2N: batch, stochastic and mini-batch."""

from engine.fitting.descent.plan import descend

__all__ = ["descend"]
