"""Deletes 200 rows of a million, one at a time, in 4 GB: `python -m tests.benchmarks.deleting_rows`."""

import os
import resource

CAP = 4_000_000_000


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
    import gui  # noqa: F401, I001 (it sets numpy's threads, so it comes first)
    import numpy as np

    from tests.lab import Lab

    lab, random = Lab(), np.random.default_rng(0)
    lab.open({f"x{index}": random.normal(size=1_000_000) for index in range(10)})
    view = lab.go("data", "table")
    for count in range(1, 201):
        view.grid.go_to(0, 0)
        view.commands.actions["Delete rows"].trigger()
        lab.settle()
        assert (len(lab.document.table), lab.view.result is None) == (1_000_000 - count, False), lab.text()
    steps = len(lab.workspace.work.history.done)
    lab.undo()
    assert len(lab.document.table) == 1_000_000 - 199
    lab.close()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000
    print(f"200 deletions. The last {steps} could be undone, and the peak was {peak:,} MB.")


if __name__ == "__main__":
    main()
