from gui.tabs.least_squares.overview import Overview

VIEWS = (Overview,)
