from gui.tabs.data.columns import ColumnsView
from gui.tabs.data.correlations import CorrelationsView
from gui.tabs.data.table import TableView

VIEWS = (TableView, ColumnsView, CorrelationsView)
