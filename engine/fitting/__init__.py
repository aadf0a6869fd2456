"""The model, and every way of finding its weights."""
