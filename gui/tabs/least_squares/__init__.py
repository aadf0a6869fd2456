from gui.tabs.least_squares.by_hand import ByHandView
from gui.tabs.least_squares.derivation import DerivationView
from gui.tabs.least_squares.metrics import MetricsView
from gui.tabs.least_squares.normal_equation import NormalEquationView
from gui.tabs.least_squares.predict import PredictView
from gui.tabs.least_squares.r_squared import RSquaredView
from gui.tabs.least_squares.your_line import YourLineView

VIEWS = (YourLineView, ByHandView, DerivationView, NormalEquationView, MetricsView, RSquaredView, PredictView)
