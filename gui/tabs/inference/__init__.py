from gui.tabs.inference.others_held_fixed import OthersHeldFixedView
from gui.tabs.inference.sampling import SamplingView
from gui.tabs.inference.weights import WeightsView

VIEWS = (WeightsView, OthersHeldFixedView, SamplingView)
