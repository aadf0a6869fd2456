from gui.tabs.regularization.overview import Overview

VIEWS = (Overview,)
