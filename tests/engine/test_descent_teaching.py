"""The pictures, arithmetic and verdicts that are made from a run."""

import numpy as np
import pytest

import engine
from engine.document.examples import open_example
from engine.fitting.bowl import Bowl
from engine.fitting.descent.plan import Plan
from engine.fitting.problem import problem_of
from engine.tabs.descent import pacing
from engine.tabs.descent.arithmetic import arithmetic_at
from engine.tabs.descent.compare import compare_batches, compare_own, compare_rates, compare_scaling
from engine.tabs.descent.drawn_run import SharedStart
from engine.tabs.descent.worked_step import worked_step


def shared(source, across="", up=""):
    if isinstance(source, str):
        problem = open_example(source).problem()
    else:
        problem = problem_of(engine.Table.from_columns(source), engine.Model("y", list(source)[:-1]))
    return SharedStart(problem, (0.0,) * (len(problem.terms) + 1), (across, up), "handout")


def cost_by_hand(problem, parameters):
    return np.mean((problem.design() @ parameters[:-1] + parameters[-1] - problem.y) ** 2) / 2


def test_the_worked_step_of_exercise_3():
    values = {step.key: step.value for step in worked_step([1, 2], [3, 5], 1, 0, 0.1) if step.value}
    expected = {"cost": 3.25, "gradient_w": -4, "gradient_b": -2.5, "update_w": 1.4, "update_b": 0.25}
    assert values == pytest.approx(expected | {"new_cost": (1.35**2 + 1.95**2) / 4})


@pytest.mark.parametrize(
    ("example", "plan", "kind", "words"),
    [
        ("h-and-t", Plan(1.0, 20_000), "converged", "w = −15.526 and b = 21.623"),
        ("h-and-t", Plan(1e-9, 100), "crawling", "Unfinished"),
        ("h-and-t", Plan(1.0, 100), "out of steps", "its minimum is 0.607"),
        ("h-and-t", Plan(1.288, 1000), "overshooting", "jumps past the minimum"),
        ("h-and-t", Plan(1.29, 5), "overshooting", "above the limit of 1.289"),
        ("h-and-t", Plan(5.0), "diverged", "Diverged at step 1"),
        ("h-and-t", Plan(0.5, 5000, method="stochastic"), "hovering", "wanders"),
        ("auto", Plan(), "crawling", "Standardize"),
        ("sine", Plan(), "crawling", "too alike"),
        ("auto", Plan(2.0, standardize=True), "overshooting", "right at the limit of 2"),
    ],
)
def test_verdicts(example, plan, kind, words):
    verdict = shared(example).drawn_run(plan).verdict
    assert verdict.kind == kind
    assert words in verdict.sentence
    assert len(verdict.sentence) <= 170


def test_a_slice_holds_the_other_parameters_at_their_best():
    seen = shared("diabetes", "bp", "bmi").drawn_run(Plan())
    problem = seen.run.cost.problem
    point = np.linalg.lstsq(np.column_stack([problem.design(), np.ones(problem.n)]), problem.y)[0]
    point[[3, 2]] = 0.5, 7.0
    assert seen.cost_surface.bowl.height(0.5, 7.0) == pytest.approx(cost_by_hand(problem, point))
    assert "other 9 parameters at their best" in seen.cost_surface.held


def test_redundant_features_are_drawn_as_a_valley_of_minima():
    seen = shared({"c": [1, 0, 0, 2], "a": [1, 2, 3, 4], "b": [3, 4, 5, 6], "y": [2, 4, 6, 8]}).drawn_run(
        Plan()
    )
    assert seen.axes == (1, 2)
    assert seen.cost_surface.bowl.is_valley
    np.testing.assert_allclose(
        seen.cost_surface.bowl.height(np.array([2, 0, -5]), np.array([0, 2, 7])), 0, atol=1e-20
    )
    assert seen.cost_surface.bowl.height(0, 0) > 1


def test_the_parabola_is_a_true_cut_through_the_cost():
    seen = shared("h-and-t").drawn_run(Plan())
    x, heights = seen.cut.places(seen.cut.ends)
    np.testing.assert_allclose(x, seen.cut.ends[:, 0])
    np.testing.assert_allclose(heights, [cost_by_hand(seen.run.cost.problem, end) for end in seen.cut.ends])


@pytest.mark.parametrize("plan", [Plan(), Plan(standardize=True), Plan(method="mini-batch", steps=9)])
def test_the_arithmetic_of_a_step_arrives_at_the_next(plan):
    seen = shared("h-and-t").drawn_run(plan)
    values = {step.key: step.value for step in arithmetic_at(seen, 4).working.steps}
    assert [values["update_w"], values["update_b"]] == pytest.approx(seen.run.point(5))
    assert [values["cost"], values["new_cost"]] == pytest.approx(seen.run.costs[4:6])


def test_motion_between_steps_runs_along_the_step():
    path_part = shared("two-points").drawn_run(Plan(0.1)).descent_path.until(0.5)
    np.testing.assert_allclose(path_part.points[-1], [0.25, 0.15])


@pytest.mark.parametrize("last", [0, 7, 201, 20_000, 1_000_000])
def test_a_thinned_path_keeps_its_first_steps_its_end_and_its_zigzag(last):
    steps = pacing.drawn_steps(last)
    assert steps[:41].tolist() == list(range(min(last, 40) + 1))
    assert steps[-1] == last
    assert len(steps) <= 201
    assert (np.diff(steps)[:-1] % 2 == 1).all()


def test_the_ready_rates_crawl_work_and_overshoot():
    compared = compare_rates(shared("one-step"), False, (), 20).compared
    crawling, right, overshooting = (entry.drawn_run.run.weights[:4, 0] for entry in compared)
    assert crawling[3] < 0.2
    assert 1.4 < right[3] < 2
    assert np.sign(overshooting - 2).tolist() == [-1, 1, -1, 1]


def test_scaling_needs_fewer_steps_and_reports_the_same_weights():
    run_comparison = compare_scaling(shared("h-and-t"))
    raw, scaled = (entry.drawn_run.run.steps_needed for entry in run_comparison.compared)
    assert raw > 20 * scaled
    assert "w = −15.526 and b = 21.623" in run_comparison.sentence


def test_batches_are_compared_on_the_same_rows_read():
    run_comparison = compare_batches(shared("h-and-t"), Plan(batch_size=3), 10)
    assert [entry.descent_path.step_at(14) for entry in run_comparison.compared] == [2, 6, 14]
    assert "10 steps, mini-batch 30 and stochastic 70" in run_comparison.sentence


def test_too_many_rows_for_an_epoch_are_compared_by_steps():
    x = np.linspace(0, 1, 60_000)
    run_comparison = compare_batches(shared({"x": x, "y": x**2}), Plan(), 10)
    assert (run_comparison.epoch, {entry.drawn_run.run.steps for entry in run_comparison.compared}) == (
        None,
        {1000},
    )


def test_a_standardized_run_is_drawn_in_the_units_of_the_raw_contours():
    run_comparison = compare_own(shared("h-and-t"), [Plan(1.0)], Plan(standardize=True))
    np.testing.assert_allclose(
        run_comparison.compared[1].descent_path.whole.points[-1], [-15.526, 21.623], atol=1e-3
    )
    assert "standardized" in run_comparison.sentence


def test_a_contour_is_cut_to_its_box():
    outline = Bowl(np.eye(2), np.zeros(2), 1.0).within(5.0, (0, 9), (0, 9))
    x, y = outline.T
    assert outline.min() == 0
    assert abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 == pytest.approx(np.pi, rel=1e-3)
    assert not len(Bowl(np.eye(2), np.zeros(2), 1.0).within(5.0, (3, 9), (0, 9)))


def test_a_runaway_s_last_steps_are_marked():
    start = shared("h-and-t")
    path = start.drawn_run(Plan(1.05 * start.drawn_run(Plan()).limit)).descent_path
    assert path.until(path.run.steps).marked == path.run.steps + 1 > 41


def test_large_costs_are_compared_in_four_digits():
    comparison = compare_rates(shared({"x": [1, 2, 3], "y": [1e5, 3e5, 2e5]}), False, (), 20)
    assert comparison.readout(0) == "J = " + ",  ".join(["2.333×10¹⁰"] * 3)  # 14 / 6
