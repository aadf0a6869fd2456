"""Overfitting, ridge and the lasso as pictures, tables and sentences."""
