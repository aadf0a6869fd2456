"""Exercises, their seeded variants, and the marking of typed working."""
