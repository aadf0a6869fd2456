"""Every view and action through the window, at five sizes, each in a process of its own."""

from tests.benchmarks.harness import Figure, in_a_new_process
from tests.benchmarks.window_actions import time_every_action

SIZES = [(10, 10), (10_000, 10), (100_000, 10), (1_000_000, 10), (1000, 500)]


def figures():
    results = [in_a_new_process(time_every_action, *size) for size in SIZES]
    times = [result["times"] for result in results]
    for (rows, columns), each in zip(SIZES, times, strict=True):
        name = max(each, key=lambda name, each=each: each[name][1])
        what = f"Longest block at {rows:,} × {columns}: {name}"
        yield Figure(what, each[name][1], "the same at 10 × 10", times[0][name][1], at_most=200)
    small, large = times[2], times[3]
    # An action that is over before anyone notices has no growth worth measuring.
    name = max(
        (name for name in large if large[name][0] > 200), key=lambda name: large[name][0] / small[name][0]
    )
    baseline = "10 times the figure at 100,000 rows"
    yield Figure(
        f"Steepest growth to 1,000,000 rows: {name}", large[name][0], baseline, 10 * small[name][0], 0.8
    )
    peak, usual = results[3]["peak"], results[0]["peak"]
    yield Figure("Peak memory at 1,000,000 rows", peak, "the same at 10 rows", usual, at_most=1200, unit="MB")
    lines = [
        "",
        f"| Milliseconds until done (longest block) | {' | '.join(f'{r:,} × {c}' for r, c in SIZES)} |",
    ]
    lines.append("|---" + "|--:" * len(SIZES) + "|")
    for name in times[0]:
        lines.append(f"| {name} | {' | '.join('{:,.0f} ({:,.0f})'.format(*each[name]) for each in times)} |")
    yield "\n".join(lines)
