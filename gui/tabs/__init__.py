"""One package a tab, each with its `VIEWS`. No tab imports another."""
