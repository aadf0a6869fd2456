"""Gradient descent as pictures, arithmetic and verdicts."""
