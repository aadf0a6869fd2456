"""Groups and names in the plots, and the two lines of a correlation."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from engine.export.report import report_pages
from gui.widgets.plot.lines import Line
from gui.widgets.plot.points import Rows
from tests.shown import screen
from tests.shown.truth import AUTO, FLIPPERS, with_settings

BILLS = FLIPPERS.using("bill_length_mm", "species", target="bill_depth_mm")
SPECIES = ("Adelie", "Chinstrap", "Gentoo")


def height_for(species, sign):
    peer = smf.ols(f"bill_depth_mm ~ bill_length_mm {sign} species", BILLS.rows).fit()
    return lambda x: peer.predict(pd.DataFrame({"bill_length_mm": x, "species": species}))


@pytest.mark.parametrize("sign", ["+", "*"], ids=["parallel", "interacting"])
def test_each_group_has_its_line_on_the_screen_and_in_the_report(lab, sign):
    document = BILLS.document(interactions=[BILLS.features] * (sign == "*"))
    lab.open(document)
    view = lab.go("data", "table")
    printed = [marks for marks in report_pages(document).figures[0].marks if marks.kind == "line"]
    for species, line in zip(SPECIES, printed, strict=True):
        screen.assert_curve(view, height_for(species, sign))
        assert screen.same(line.y, height_for(species, sign)(line.x))
    assert len([line for line in screen.layers(view, Line) if len(line.x)]) == 3
    lab.choose("Show the pooled line", True)
    screen.assert_curve(view, BILLS.using("bill_length_mm").line)


@pytest.mark.parametrize(
    "place",
    [("data", "table"), ("data", "correlations"), ("least_squares", "metrics"), ("residuals", "inspect")],
)
def test_every_scatter_follows_the_chosen_column(lab, place):
    lab.open(with_settings(FLIPPERS.document(), "data", groups="sex"))
    view, sex = lab.go(*place), FLIPPERS.frame["sex"]
    rows = next(layer for layer in screen.layers(view, Rows) if layer.members)
    found = [set(sex[rows.row_numbers[at] - 1].fillna("none")) for at in rows.members.values()]
    assert sorted(map(sorted, found)) == [["female"], ["male"], ["none"]]
    assert sum(map(len, rows.members.values())) == len(rows.x)
    assert all(word in rows.plot.heading_text for word in ("female", "male", "no sex"))


def test_a_name_column_labels_the_selected_row(lab):
    lab.open(AUTO.document())
    view = lab.go("data", "table")
    lab.choose("Label by", "name")
    name = AUTO.frame["name"][199]
    assert name not in lab.text(view.plot)
    lab.workspace.select([200])
    lab.go("residuals", "inspect")
    assert name in lab.text(lab.view)


def test_y_on_x_and_x_on_y(lab):
    lab.open(with_settings(FLIPPERS.document(), "data", both_lines=True, model_only=True))
    view, (slope, intercept) = lab.go("data", "correlations"), np.polyfit(FLIPPERS.y, FLIPPERS.x, 1)
    screen.assert_curve(view, FLIPPERS.line)
    screen.assert_curve(view, lambda x: (x - intercept) / slope)
    screen.assert_says(lab.text(), "predicted only {} SD", np.sqrt(FLIPPERS.ols.rsquared))
