import ast
import runpy
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from engine.data.splits import Split
from engine.document.examples import open_example
from engine.errors import DataError
from engine.export.script import write_script
from tests.awkward import AWKWARD, HOSTILE, document, noise


def example(name, split=None, **model):
    found = open_example(name).with_model(**model)
    return replace(found, split=split) if split else found


def penguins(split=None, **model):
    return example("penguins", split, **{"features": ["flipper_length_mm", "species", "sex"]} | model)


def fits_printed(text):
    fits = {}
    for line in text.splitlines():
        if line.startswith("  "):
            name, _, value = line.strip().rpartition(" = ")
            fits[next(reversed(fits))][name] = float(value)
        else:
            fits[line] = {}
    return fits


@pytest.fixture
def run(tmp_path, capsys):
    def run(source):
        write_script(source, tmp_path / "fit.py")
        runpy.run_path(str(tmp_path / "fit.py"))
        return fits_printed(capsys.readouterr().out)

    return run


def assert_same_numbers(fits, source):
    fit = source.fit()
    scores = {"train": fit.metrics}
    if source.split:
        scores["test"] = fit.score_rows(source.table, fit.problem.test_rows)
    noise_level = 1e-9 * np.abs(fit.problem.y).max()
    assert fits
    for printed in fits.values():
        weights = [value for name, value in printed.items() if name.startswith("weight of")]
        if not fit.redundancy:
            assert weights == pytest.approx(
                fit.weights.tolist(), rel=2e-6, abs=1e-10 * abs(fit.weights).max()
            )
            assert printed["intercept"] == pytest.approx(fit.intercept, rel=2e-6, abs=noise_level)
        if fit.model.penalty == "lasso":
            assert [weight == 0 for weight in weights] == (fit.weights == 0).tolist()
        for label, metrics in scores.items():
            for name, value in {"MAE": metrics.mae, "RMSE": metrics.rmse}.items():
                assert printed[f"{label} {name}"] == pytest.approx(value, rel=1e-6, abs=noise_level)
            for name, value in {"R^2": metrics.r2, "adjusted R^2": metrics.adjusted_r2}.items():
                expected = None if value is None else pytest.approx(value, rel=1e-6, abs=1e-9)
                assert printed.get(f"{label} {name}") == expected


BOTH, NUMPY, SKLEARN, EXACT = ["numpy", "scikit-learn"], ["numpy"], ["scikit-learn"], ["numpy and scipy"]
MODELS = {
    "line": (lambda: example("h-and-t"), BOTH),
    "line, split, gaps": (lambda: example("auto", Split(0.3, 7)), BOTH),
    "multiple": (lambda: example("diabetes"), BOTH),
    "cubic": (lambda: example("sine", degree=3), BOTH),
    "degree 9": (lambda: example("sine", degree=9), BOTH),
    "degree 16": (lambda: example("auto", degree=16), NUMPY),
    "powers and indicators": (lambda: penguins(Split(), degree=3), BOTH),
    "powers, no intercept": (lambda: example("auto", degree=3, intercept=False), BOTH),
    "indicators, baseline": (lambda: penguins(baselines=(("species", "Gentoo"),)), BOTH),
    "indicators, no intercept": (lambda: penguins(intercept=False), BOTH),
    "row weights": (lambda: penguins(Split(), row_weights="bill_depth_mm"), BOTH),
    "ridge": (lambda: example("diabetes", Split(), penalty="ridge", alpha=30.0), BOTH),
    "ridge, degree 9": (lambda: example("sine", degree=9, penalty="ridge", alpha=1e-6), BOTH),
    "ridge, raw": (lambda: example("sine", degree=5, penalty="ridge", alpha=0.01, standardize=False), BOTH),
    "ridge, huge powers": (
        lambda: example("auto", degree=6, penalty="ridge", alpha=1.0, standardize=False),
        NUMPY,
    ),
    "lasso, faint": (lambda: example("diabetes", penalty="lasso", alpha=1e-3), EXACT),
    "ridge, weighted": (lambda: penguins(penalty="ridge", alpha=9.0, row_weights="bill_depth_mm"), BOTH),
    "ridge, no intercept": (lambda: penguins(penalty="ridge", alpha=9.0, intercept=False), BOTH),
    "lasso": (lambda: example("diabetes", Split(), penalty="lasso", alpha=2000.0), SKLEARN),
    "lasso, weighted": (lambda: penguins(penalty="lasso", alpha=9e3, row_weights="bill_depth_mm"), SKLEARN),
    "lasso, no intercept": (lambda: penguins(penalty="lasso", alpha=9e3, intercept=False), SKLEARN),
    "lasso, degree 9": (lambda: example("sine", degree=9, penalty="lasso", alpha=1e-4), EXACT),
    "lasso, all zero": (lambda: example("sine", degree=9, penalty="lasso", alpha=1e4), EXACT),
    "lasso, wide": (lambda: example("genes", penalty="lasso", alpha=20.0), EXACT),
}


@pytest.mark.parametrize("name", MODELS)
def test_the_script_prints_the_same_numbers(run, name):
    make, solvers = MODELS[name]
    fits = run(source := make())
    assert list(fits) == solvers
    assert_same_numbers(fits, source)


@pytest.mark.parametrize("name", sorted(set(AWKWARD) - {"no rows", "one column"}))
def test_the_script_copes_with_awkward_data(run, name):
    source = AWKWARD[name]()
    assert_same_numbers(run(source), source)


def test_the_script_runs_by_itself_and_gives_the_handouts_line(tmp_path):
    write_script(open_example("h-and-t"), tmp_path / "line.py")
    done = subprocess.run([sys.executable, "-I", "line.py"], cwd=tmp_path, capture_output=True, text=True)
    assert done.stderr == ""
    for printed in (fits := fits_printed(done.stdout)).values():
        assert (round(printed["weight of H"], 3), round(printed["intercept"], 3)) == (-15.526, 21.623)
    assert list(fits) == BOTH


def test_the_script_gives_the_diabetes_labs_lasso(run):
    printed = run(example("diabetes-lab", penalty="lasso", alpha=1.0))["scikit-learn"]
    assert (round(printed["test MAE"], 1), round(printed["test R^2"], 3)) == (48.3, 0.278)
    assert sum(value == 0 for value in printed.values()) == 8


def test_names_and_cells_enter_the_script_only_as_strings(tmp_path, capsys):
    names = [*HOSTILE, "a\nfrom os import abort", "'''\"\"\"{x}\\"]
    columns = dict(zip(names, noise(36, len(names)), strict=True)) | {names[1]: names * 6}
    write_script(document(columns, degree=2), tmp_path / "fit.py")
    tree = ast.parse((tmp_path / "fit.py").read_text(encoding="utf-8"))
    assert set(names) <= {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)}
    assert "os" not in {node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    assert list(runpy.run_path(str(tmp_path / "fit.py"))["data"]) == [names[-1], *names[:-1]]
    assert 'weight of x"); print(1^2' in capsys.readouterr().out


def test_large_data_go_beside_the_script_and_replace_nothing(run, tmp_path):
    x, y = noise(12_000, 2)
    x[5] = np.nan
    source = replace(document({"x, #1": x, "kind": ["=a", "b", "c"] * 4000, "y": x + y}), split=Split())
    (tmp_path / "fit-data.csv").write_text("someone's own")
    assert_same_numbers(run(source), source)
    assert (tmp_path / "fit-data.csv").read_text() == "someone's own"
    assert (tmp_path / "fit.py").stat().st_size < 4000 < (tmp_path / "fit-data-2.csv").stat().st_size


def test_no_script_is_written_without_a_fit(tmp_path):
    with pytest.raises(DataError, match="no rows"):
        write_script(AWKWARD["no rows"](), tmp_path / "fit.py")
    assert not list(tmp_path.iterdir())
