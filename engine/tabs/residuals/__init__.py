"""Residual plots, and what they say in a student's words."""
