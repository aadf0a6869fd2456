"""The working of least squares, from a guessed line to a prediction."""
