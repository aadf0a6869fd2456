"""The commands that need no window, from launching Python to its exit."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from tests.benchmarks.harness import Figure, best_time, random_data
from tests.homework_class import hand_in_all, set_homework


def launch(*arguments):
    command = [sys.executable, *map(str, arguments)]
    return best_time(lambda _: subprocess.run(command, check=True, stdout=subprocess.DEVNULL), repeats=2)


def figures():
    main, bare = Path(__file__).parents[2] / "main.py", launch("-c", "import pyqtgraph, pandas")
    with tempfile.TemporaryDirectory() as name:
        folder, commands = Path(name), {}
        for rows in (200, 200_000):
            table = folder / f"{rows}.csv"
            np.savetxt(
                table, np.column_stack(random_data(rows, 3)), "%.4f", ",", header="a,b,c,y", comments=""
            )
            model = ("--target", "y", "--features", "a", "b", "c")
            commands[f"`--report`, {rows:,} rows"] = (table, *model, "--report", folder / "report.pdf")
        commands["`--slides`, one lesson"] = ("--lesson", "least-squares", "--slides", folder / "slides.pdf")
        hand_in_all(folder / "in", set_homework(folder / "week.homework"))
        marking = ("--homework", folder / "week.homework", "--out", folder / "marks.csv")
        commands["`--mark`, 180 hand-ins"] = ("--mark", folder / "in", *marking)
        for title, arguments in commands.items():
            yield Figure(
                title, launch(main, *arguments), "importing pyqtgraph and pandas", bare, at_most=10_000
            )
