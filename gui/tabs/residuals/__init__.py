from gui.tabs.residuals.overview import Overview

VIEWS = (Overview,)
