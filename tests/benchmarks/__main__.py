"""`python -m tests.benchmarks [NAME ...]` prints each speed figure beside its peer, as a Markdown table."""

import os
import sys
from importlib import import_module
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


def target_of(figure):
    parts = [f"ratio ≥ {figure.faster:.2g}" if figure.faster else ""]
    parts += [f"≤ {figure.at_most:g} {figure.unit}" if figure.at_most else ""]
    return ", ".join(filter(None, parts)) + ("" if figure.met else " **missed**")


def digits(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def main(names):
    known = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
    if set(names) - set(known):
        return f"The benchmarks are: {', '.join(known)}"
    print("| What | Ours | Peer or baseline | Its figure | Ratio | Target |\n|---|--:|---|--:|--:|---|")
    missed, tables = 0, []
    for name in names or known:
        for f in import_module(f"tests.benchmarks.bench_{name}").figures():
            if isinstance(f, str):
                tables.append(f)
                continue
            ours, peer = (f"{digits(value)} {f.unit}" for value in (f.ours, f.peer))
            cells = (f.name, ours, f.peer_name, peer, digits(f.peer / f.ours), target_of(f))
            print(f"| {' | '.join(cells)} |", flush=True)
            missed += not f.met
    print(*tables, sep="\n")
    return f"{missed} missed" if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
