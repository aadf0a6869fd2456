import json
import tempfile
from pathlib import Path

from engine.export.marks import write_marks
from engine.project.gradebook import mark_folder
from gui.export.pages import as_html
from tests.benchmarks.harness import Figure, best_time
from tests.homework_class import hand_in_all, set_homework


def figures():
    with tempfile.TemporaryDirectory() as name:
        folder, file = Path(name) / "in", Path(name) / "week.homework"
        hand_in_all(folder, set_homework(file))

        def mark(_):
            write_marks(mark_folder(folder, file), Path(name) / "marks.csv", as_html)

        peer = best_time(lambda _: [json.loads(path.read_bytes()) for path in folder.iterdir()], repeats=3)
        title = "Mark 180 hand-ins of 6 questions, and write the feedback"
        yield Figure(title, best_time(mark, repeats=2), "only reading the files", peer, at_most=5000)
