import numpy as np

from engine.export.text import table_as_text
from engine.working.steps import WorkedColumn, WorkedTable


def test_a_table_is_copied_in_full_with_unreached_columns_blank():
    columns = (WorkedColumn("=x", [0.123456789, -2.0], (-1.876543211,), 2), WorkedColumn("later", ()))
    text = table_as_text(WorkedTable(columns, np.array([4, 7]), ("Σ",)))
    assert text == "Row\t'=x\tlater\n4\t0.123456789\t\n7\t-2\t\nΣ\t-1.876543211\t\n"
