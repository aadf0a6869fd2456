"""Files into tables."""

from pathlib import Path

from engine.data.table import Table


def read_table(path: str | Path) -> Table:
    import pandas as pd  # too slow to import at start-up

    frame = pd.read_csv(path, na_values=["?"], index_col=False)
    return Table.from_columns({name: frame[name].to_numpy() for name in frame}, Path(path).name)
