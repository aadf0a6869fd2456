from gui.tabs.residuals.assumptions import Assumptions
from gui.tabs.residuals.influence import Influence
from gui.tabs.residuals.inspect import Inspect

VIEWS = (Inspect, Assumptions, Influence)
