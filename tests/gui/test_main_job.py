"""A real file, opened through the File menu and followed through all five tabs."""

import numpy as np
import pandas as pd
import statsmodels.api as sm
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from sklearn.linear_model import Ridge
from sklearn.preprocessing import scale

import resources
from gui.widgets.plot.plot import Plot
from gui.widgets.plot.points import Rows

AUTO = resources.FOLDER / "datasets" / "auto.csv"


def test_auto_through_every_tab(lab, monkeypatch):
    cars = pd.read_csv(AUTO, na_values="?").dropna()
    peer = sm.OLS(cars.mpg, sm.add_constant(cars.horsepower)).fit()
    intercept, slope = f"{peer.params.iloc[0]:.3f}", f"{-peer.params.iloc[1]:.3f}"

    monkeypatch.setattr("gui.files.actions.ask_what_to_open", lambda *_: AUTO)
    QTest.keyClick(lab.window, Qt.Key.Key_O, Qt.KeyboardModifier.ControlModifier)
    lab.settle()
    bar = lab.window.model_bar
    bar.target.choose("mpg")
    bar.features.choose(("horsepower",))
    lab.settle()
    assert bar.equation.text() == f"mpg = {intercept} − {slope}·horsepower"
    assert bar.rows.text() == "392 of 397 rows: 5 with a missing value"

    assert "18\t8\t307\t130\t3504\t12\t70\t1\tchevrolet chevelle malibu" in lab.text(lab.go("data", "table"))

    by_hand = lab.text(lab.go("least_squares", "by-hand"))
    assert f"{cars.horsepower.mean():.3f}" in by_hand
    assert intercept in by_hand
    assert f"{peer.rsquared:.3f}" in lab.text(lab.go("least_squares", "metrics"))

    lab.go("descent", "watch", -1)
    lab.choose("Standardize", True)
    assert all(part in lab.view.sentence.text() for part in ("Converged", intercept, f"−{slope}"))

    plot = lab.go("residuals", "inspect").findChildren(Plot)[0]
    (rows,) = [layer for layer in plot.layers if isinstance(layer, Rows) and len(layer.x)]
    np.testing.assert_allclose(rows.y, peer.resid, atol=1e-9)
    worst = peer.resid.idxmax()
    lab.click(plot, peer.fittedvalues[worst], peer.resid[worst])
    assert lab.workspace.selection.tolist() == [worst + 1]

    lab.go("regularization", "shrinkage")
    lab.choose("Penalty", "ridge")
    lab.choose("α", 100.0)
    ridge = Ridge(alpha=100).fit(scale(cars[["horsepower"]]), cars.mpg)
    assert f"− {-ridge.coef_[0] / cars.horsepower.std(ddof=0):.3f}·horsepower" in bar.equation.text()
    assert "SSE" in lab.text(lab.view)
