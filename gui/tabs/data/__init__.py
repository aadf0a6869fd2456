from gui.tabs.data.columns_view import ColumnsView
from gui.tabs.data.correlations_view import CorrelationsView
from gui.tabs.data.table_view import TableView

VIEWS = (TableView, ColumnsView, CorrelationsView)
