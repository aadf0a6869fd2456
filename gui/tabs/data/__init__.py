from gui.tabs.data.overview import Overview

VIEWS = (Overview,)
