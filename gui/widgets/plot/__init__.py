"""Two-dimensional plots: pyqtgraph lays out the axes, and light layers paint the data."""
