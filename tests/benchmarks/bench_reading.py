"""Big files. The window and bare pandas each get a fresh process, for a fair peak."""

import tempfile
import threading
import time
from itertools import pairwise
from pathlib import Path

import numpy as np

from engine import read_table
from tests.benchmarks.harness import Figure, best_time, in_a_new_process, random_data, table_of

ROWS, COLUMNS = 1_000_000, 10
SIZE = f"{ROWS:,} × {COLUMNS} CSV"


def write_file(path):
    x, _ = random_data(ROWS, COLUMNS)
    line = ",".join(["%.6f"] * COLUMNS) + "\n"
    with path.open("w") as file:
        file.write(",".join(f"x{i}" for i in range(COLUMNS)) + "\n")
        for start in range(0, ROWS, 10_000):
            file.write(line * 10_000 % tuple(x[start : start + 10_000].ravel().tolist()))


def write_export(path):
    """What the app itself exports: 17-digit numbers and a column of text. Its rows are then repeated."""
    from engine.document.document import Document
    from engine.export.predictions import write_table

    write_table(Document.of(table_of(*random_data(ROWS // 50, COLUMNS - 1))), path)
    header, rows = path.read_bytes().split(b"\n", 1)
    path.write_bytes(header + b"\n" + rows * 50)


def write_sales(path):
    """Every ID and nearly every time and price is different."""
    import pandas as pd

    random, rows = np.random.default_rng(0), ROWS // 2
    columns = {
        "id": [f"C{each:07}" for each in random.permutation(rows)],
        "time": (
            np.datetime64("2020-01-01T00:00:00") + random.integers(10**8, size=rows).astype("m8[s]")
        ).astype(str),
        "price": [f"${each:,.2f}" for each in random.uniform(0, 1e5, rows)],
        "region": random.choice(["North", "South east", "West"], rows),
        "units": random.integers(100, size=rows),
        "margin": random.normal(size=rows).round(4),
    }
    pd.DataFrame(columns).to_csv(path, index=False)


def sales_with_pandas(path):
    """The same result as ours: dates, numbers and categories, where bare pandas leaves strings."""
    import pandas as pd

    frame = pd.read_csv(path, parse_dates=["time"], dtype={"id": "category", "region": "category"})
    frame["price"] = frame["price"].str.replace("[$,]", "", regex=True).astype(float)


def watch_memory():
    """A list whose one item is kept at the most megabytes that this process has held."""
    import psutil

    peak, process = [0.0], psutil.Process()

    def watch():
        while True:
            peak[0] = max(peak[0], process.memory_info().rss / 1e6)
            time.sleep(0.005)

    threading.Thread(target=watch, daemon=True).start()
    return peak


def with_pandas(path):
    peak, start = watch_memory(), time.perf_counter()
    import pandas as pd

    pd.read_csv(path)
    return {"shown": 1000 * (time.perf_counter() - start), "memory": peak[0]}


def in_the_window(path):
    """From the command to open until the table, its plot and its fit are painted, imports included."""
    from PySide6.QtWidgets import QApplication

    from tests.lab import Lab

    peak, lab = watch_memory(), Lab()
    turns = [time.perf_counter()]
    lab.window.files.open_path(Path(path))
    quiet = 0
    while quiet < 3:
        turns.append(time.perf_counter())
        time.sleep(0.002)
        QApplication.processEvents()
        quiet = 0 if lab.workspace.worker.busy else quiet + 1
    turns.append(time.perf_counter())
    assert len(lab.document.table) >= ROWS // 2
    lab.close()
    stall = max(after - before for before, after in pairwise(turns))
    return {"shown": 1000 * (turns[-1] - turns[0]), "stall": 1000 * stall, "memory": peak[0]}


def better_of_two(way, path):
    runs = [in_a_new_process(way, str(path)) for _ in range(2)]
    return {key: min(run[key] for run in runs) for key in runs[0]}


def figures():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "big.csv"
        write_file(path)
        yield from plain_figures(path)
        write_export(path)
        yield from figures_with_text(path, f"exported {ROWS:,} × 14 CSV")
        write_sales(path)
        size = f"{ROWS // 2:,} × 6 CSV with IDs, times and dollars"
        ours, peer = best_time(lambda _: read_table(path)), best_time(lambda _: sales_with_pandas(path))
        yield Figure(f"`read_table`, {size}", ours, "pandas, converting them too", peer, faster=1)
        yield from figures_with_text(path, size)


def reading_times(path):
    import pandas as pd

    return best_time(lambda _: read_table(path)), best_time(lambda _: pd.read_csv(path))


def figures_with_text(path, size):
    ours, peer = reading_times(path)
    stall = better_of_two(in_the_window, path)["stall"]
    yield Figure(f"`read_table`, {size}", ours, "`pandas.read_csv`", peer, faster=0.5)
    yield Figure("Longest stall of the window as it opens", stall, "`pandas.read_csv`", peer, at_most=200)


def plain_figures(path):
    ours, peer = reading_times(path)
    window, bare = better_of_two(in_the_window, path), better_of_two(with_pandas, path)
    script = "a script that imports pandas and reads it"
    yield Figure(f"`read_table`, {SIZE}", ours, "`pandas.read_csv`", peer, faster=0.5)
    yield Figure(f"Open and show a {SIZE}", window["shown"], script, bare["shown"], at_most=1000)
    yield Figure("Peak memory meanwhile", window["memory"], script, bare["memory"], at_most=500, unit="MB")
    yield Figure(
        "Longest stall of the window meanwhile", window["stall"], "`pandas.read_csv`", peer, at_most=100
    )
