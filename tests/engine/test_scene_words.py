"""A scene's words, and what its last press does to its document."""

import numpy as np
import pytest

from engine.data.table import Table
from engine.document.document import Document, Scene, Sweep, ViewState
from engine.document.examples import open_example
from engine.errors import DataError
from engine.project.changes import at_ending, before_ending, sweep_frames, swept
from engine.project.facts import SLOTS
from engine.project.words import Span, gives_away, plain_text, read_words

H_AND_T = open_example("h-and-t")


def said(text, document=H_AND_T):
    return plain_text(read_words(text, document))


def test_bold_maths_slots_and_bullets():
    first, second = read_words("- The **slope $b_1$** is {slope}\n\n$\\frac{{sse:1}}{2}$", H_AND_T)
    assert first.bullet
    assert first.spans == (Span("The "), Span("slope ", True), Span("b_1", True, True), Span(" is −15.526"))
    assert second.is_formula
    assert second.text == r"\frac{8.5}{2}"


@pytest.mark.parametrize(
    "text", ["$5 or $10", "x**2 + y**2", "a set {a, b} and {other}", "<b>x</b> &amp; [a](b)", "2 ** 3 ** 4"]
)
def test_other_text_stays_as_it_is(text):
    assert read_words(text, H_AND_T)[0].spans == (Span(text),)


def test_braces_that_belong_to_tex_are_no_slots():
    assert said(r"$\text{slope} + x_{rows} = {slope:1}$") == r"\text{slope} + x_{rows} = {-}15.5"


def test_a_columns_name_is_never_markup():
    document = Document.of(Table.from_columns({"$x$": [1, 2, 3], "**y**": [2, 4, 7]}))
    assert read_words("{target} on {feature}", document)[0].spans == (Span("**y** on $x$"),)


def test_slots_have_the_handouts_values():
    document = open_example("all-the-metrics")
    text = "{intercept} {slope} {mse:2} {rmse:2} {mae:2} {r2:3} {adjusted_r2:2} {cost:2} {rows} {my_sse:1}"
    assert said(text, document) == "9.2 0.8 6.08 2.47 2.16 0.174 −0.10 3.04 5 36.8"


@pytest.mark.parametrize(
    "slot", ["{weight(7)}", "{weight(0)}", "{prediction}", "{w_after(a)}", "{falsely_kept}"]
)
def test_a_slot_with_no_value_says_so(slot):
    assert said(slot) == "?"


def test_no_slot_fails_on_a_table_with_no_fit():
    empty = Document.of(Table.from_columns({"x": [], "y": []}))
    assert not any("{" in said(slot, each) for slot in SLOTS for each in (empty, H_AND_T))


def test_a_figure_is_given_away_by_more_digits_too():
    figures = frozenset({"10.75"})
    assert [gives_away(text, figures) for text in ("ŷ = 10.7548", "10.76", "110.75")] == [True, False, False]


def test_alpha_moves_by_equal_ratios_and_ends_exactly():
    start, sweep = H_AND_T.with_model(penalty="ridge", alpha=0.01), Sweep("alpha", 100)
    frames = np.linspace(0, sweep_frames(start, sweep), 5).astype(int)
    assert [swept(start, start, sweep, frame).model.alpha for frame in frames] == [0.01, 0.1, 1, 10, 100]


def test_an_ending_keeps_a_dragged_point_and_can_be_taken_back():
    scene = Scene("", H_AND_T, ViewState(), sweep=Sweep("degree", 3), then=H_AND_T.with_test_scores(True))
    dragged = H_AND_T.with_table(H_AND_T.table.with_values(1, {"T": 9}))
    ended = at_ending(dragged, scene)
    assert (ended.table, ended.model.degree, ended.settings.regularization.unsealed) == (
        dragged.table,
        3,
        True,
    )
    assert before_ending(ended, scene) == dragged


@pytest.mark.parametrize(("what", "to"), [("degree", 0), ("degree", 500), ("sample", 1e9), ("alpha", -1)])
def test_an_impossible_sweep_is_refused(what, to):
    with pytest.raises(DataError, match="must end between"):
        Sweep(what, to)
