from gui.tabs.regularization.choosing import ChoosingView
from gui.tabs.regularization.geometry import GeometryView
from gui.tabs.regularization.models import ModelsView
from gui.tabs.regularization.overfitting import OverfittingView
from gui.tabs.regularization.shrinkage import ShrinkageView

VIEWS = (OverfittingView, ShrinkageView, GeometryView, ChoosingView, ModelsView)
