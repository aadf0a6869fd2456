"""One folder for each tab, and in it one module for each view, with the view's entry function."""
