from gui.tabs.practice.overview import Overview

VIEWS = (Overview,)
