from gui.tabs.residuals.assumptions import AssumptionsView
from gui.tabs.residuals.influence import InfluenceView
from gui.tabs.residuals.inspect import InspectView

VIEWS = (InspectView, AssumptionsView, InfluenceView)
