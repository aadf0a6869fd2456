"""The window. It draws and listens; every number comes from `engine`."""

import os

# Set before numpy loads. OpenBLAS's threads spin against the window's, which makes both many times slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
