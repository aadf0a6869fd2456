from gui.tabs.descent.compare import CompareView
from gui.tabs.descent.versus import VersusView
from gui.tabs.descent.watch import WatchView

VIEWS = (WatchView, CompareView, VersusView)
