from gui.tabs.descent.overview import Overview

VIEWS = (Overview,)
