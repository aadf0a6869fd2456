"""The gradient descent tab, driven as a user would."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt

from gui.theme import Theme


def set_up(lab, view="watch", step=None, **settings):
    shown = lab.go("descent", view, step)
    shown.change("Set up", replace(shown.settings, **settings))
    lab.settle()
    return shown


def test_the_contours_frame_the_start_and_the_minimum_at_one_scale(lab):
    view = lab.go("descent", "watch")
    frame = view.contour_plot.view_frame
    assert frame.left < -15.526 < 0 < frame.right
    assert frame.bottom < 0 < 21.623 < frame.top
    assert (frame.right - frame.left) / frame.width == pytest.approx(
        (frame.top - frame.bottom) / frame.height
    )
    assert len(view.contour_plot.contours.heights) > 5
    lab.choose("Stretch to fit", True)
    assert view.contour_plot.view_frame != frame
    assert "axes stretched" in lab.text()


def test_dragging_the_start_moves_the_whole_path_and_is_one_undo_step(lab):
    view = lab.go("descent", "watch")
    lab.drag(view.contour_plot, (0, 0), (-3, 2), (-10, 5))
    start = (*view.settings.start_weights, view.settings.start_intercept)
    assert start == pytest.approx((-10, 5), abs=0.1)
    assert tuple(view.contour_plot.paths.all[0].ahead.ends[:2, 0]) == pytest.approx(start)
    assert lab.control("Start w").value == start[0]
    lab.undo()
    assert view.settings.start_weights == ()


def test_dragging_the_line_turns_it_about_its_other_handle(lab):
    view = lab.go("descent", "watch", 5)
    left, right = (handle.x for handle in view.line.handles)
    lab.drag(view.line, (right, 0), (right, 3), (right, 6))
    (w,), b = view.settings.start_weights, view.settings.start_intercept
    assert (w * left + b, w * right + b) == pytest.approx((0, 6), abs=0.05)
    assert view.step == 0


def test_a_start_dragged_on_standardized_contours_is_kept_in_the_data_s_units(lab):
    view = set_up(lab, standardize=True)
    lab.drag(view.contour_plot, (0, 0), (1, 2), (2, 4))
    h = lab.document.table.column("H").values
    (w,), b = view.settings.start_weights, view.settings.start_intercept
    assert (w * h.std(), b + w * h.mean()) == pytest.approx((2, 4), abs=0.05)


def test_the_limit_is_marked_on_the_slider_for_batch_descent_only(lab):
    lab.go("descent", "watch")
    slider = lab.control("Learning rate η")
    assert slider.value == 1
    slider.track.setValue(round(slider.track.mark * slider.track.maximum()))
    assert lab.view.settings.learning_rate == pytest.approx(1.289, rel=0.015)
    lab.choose("Method", "stochastic")
    assert slider.track.mark is None


def test_a_clicker_crosses_20_000_steps_in_a_dozen_smooth_presses(lab):
    view = set_up(lab, steps=20_000)
    stops = []
    while view.advance(1):
        origin = view.position
        view.pass_time(0.2)
        assert origin < view.position < view.step
        view.pass_time(1)
        stops.append(view.position)
    assert (stops[:3], stops[-1], len(stops)) == ([1, 2, 3], 20_000, 12)
    assert view.advance(-1)
    assert view.step == 10_000


def test_playback_shows_the_early_steps_and_ends_in_seconds(lab):
    view = set_up(lab, steps=20_000)
    view.toggle_play()
    steps = []
    while view.playing:
        view.pass_time(0.05)
        steps.append(view.step)
    assert set(range(20)) <= set(steps)
    assert steps[-1] == 20_000
    assert len(steps) * 0.05 < 15
    view.toggle_play()
    assert (view.playing, view.step) == (True, 0)


def test_playback_runs_by_itself_and_pauses_when_the_tab_is_hidden(lab, qtbot):
    view = set_up(lab, speed=4.0)
    lab.press("Play")
    qtbot.waitUntil(lambda: view.step > 0)
    lab.go("data")
    paused = view.position
    qtbot.wait(60)
    assert (view.playing, view.position) == (False, paused)


def test_scrubbing_and_jumping(lab):
    view = lab.go("descent", "watch")
    view.playback.scrubber.setValue(view.playback.scrubber.maximum())
    assert view.step == view.step_count - 1
    lab.control("Step").type_in("37")
    assert view.step == 37
    lab.open("one-step")
    assert view.step == 0


def test_the_outcome_is_kept_back(lab):
    view = set_up(lab, learning_rate=5.0)
    assert "Diverged" not in lab.text()
    assert not view.contour_plot.paths.all[0].ahead.visible
    lab.press("Go to the end")
    assert "Diverged" in lab.text()


def test_a_large_window_adds_the_cost_history_and_a_presenter_has_two_panels(lab):
    lab.window.resize(1920, 1080)
    view = lab.go("descent", "watch")
    assert all(each.isVisible() for each in (view.contour_plot, view.line, view.history, view.rule))
    lab.window.set_theme(Theme(presenter=True))
    lab.settle()
    assert list(lab.view.places) == [lab.view.contour_plot, lab.view.line]


def test_the_surface_carries_the_path_at_the_height_of_the_cost(lab):
    lab.open("two-points")
    view = set_up(lab, step=1, surface=True)
    assert view.surface_plot.isVisible()
    assert view.surface_plot.content.marks[-1].points[0] == pytest.approx([0.5, 0.3, 2.1825])


def test_any_two_parameters_can_be_drawn_and_stale_settings_fall_back(lab):
    lab.open("diabetes", penalty="ridge", alpha=1.0)
    view = set_up(lab, standardize=False, across="gone", start_weights=(1.0, 2.0))
    assert view.contour_plot.x_axis.title == "w₂ (weight of sex)"
    lab.choose("Across", "bmi")
    lab.choose("Up", "(intercept)")
    lab.control("Start w₃").type_in("4")
    lab.settle()
    assert view.settings.start_weights == (0, 0, 4, 0, 0, 0, 0, 0, 0, 0)
    assert view.contour_plot.y_axis.title == "b (intercept)"
    assert "leaves out the ridge penalty" in lab.text()
    assert "hold the other 9 parameters" in lab.text()


def test_one_parameter_gets_a_parabola(lab):
    lab.open({"x": [1, 2, 3], "y": [11, 10, 12]}, target="y", features=["x"], intercept=False)
    view = lab.go("descent", "watch", -1)
    assert view.parabola.isVisible()
    assert "w = 4.786" in view.sentence.text()


def test_the_batch_s_rows_are_ringed(lab):
    view = set_up(lab, "compare", 0, comparison="batches", pair="detail and cost", batch_size=3, seed=4)
    h, order = lab.document.table.column("H").values, np.random.RandomState(4).permutation(7)
    assert [rings.x.tolist() for rings in view.line.batches] == [[], h[order[:3]].tolist(), [h[order[0]]]]


def test_typed_rates_and_kept_runs_are_compared(lab):
    lab.go("descent", "compare")
    lab.control("η ◆").type_in("5")
    lab.settle()
    assert "η = 5: diverging" in lab.text()
    lab.choose("Compare", "own")
    lab.press("Keep this run")
    lab.choose("Standardize", True)
    assert "● η = 1: converged" in lab.text()
    assert "▲ η = 0.5, standardized: converged" in lab.text()


def test_descent_is_set_beside_least_squares(lab):
    lab.open("two-points")
    view = lab.go("descent", "versus", 1)
    assert lab.cells(view.table.grid)[:4] == [
        ["w (x)", "0.5", "2", "−1.5"],
        ["b (intercept)", "0.3", "0", "0.3"],
        ["cost J", "2.1825", "0", "2.1825"],
        ["passes", "1", "1", ""],
    ]


def test_the_values_at_the_end_agree_with_the_verdict(lab):
    lab.open("one-step")
    lab.go("descent", "watch", -1)
    assert "w = 2.000    b ≈ 0    J ≈ 0" in lab.text()
    lab.go("descent", "watch", 300)
    assert "≈" not in lab.text()


@pytest.mark.parametrize("example", ["two-points", "one-step", "h-and-t"])
def test_the_step_s_arrow_has_room_at_the_start(lab, example):
    lab.open(example)
    contour_plot = lab.go("descent", "watch", 0).contour_plot
    contour_plot.grab()
    start, tip = (contour_plot.view_frame.point(*end) for end in contour_plot.arrow.ends.reshape(2, 2))
    assert contour_plot.view_frame.rect.contains(tip)
    assert np.hypot(*(tip - start).toTuple()) > 40


def test_the_frame_holds_a_path_that_swings_wide_of_the_minimum(lab):
    lab.open("penguins", features=["flipper_length_mm", "bill_depth_mm"])
    view = set_up(lab, standardize=True, learning_rate=0.05)
    box, (across, up) = view.result.drawn_run.box, view.result.drawn_run.descent_path.whole.points[:, :2].T
    assert up.min() < -100
    assert box.up[0] < up.min() < up.max() < box.up[1]
    assert box.across[0] < across.min() < across.max() < box.across[1]


def test_a_diverging_path_is_seen_to_leave_the_surface(lab):
    surface_plot = set_up(lab, step=-1, surface=True, learning_rate=5).surface_plot
    with_path = surface_plot.grab().toImage()
    surface_plot.show_content(replace(surface_plot.content, strokes=[]))
    assert surface_plot.grab().toImage() != with_path


def test_the_raw_valley_is_one_click_away(lab):
    lab.open("auto")
    lab.go("descent", "watch", -1)
    assert lab.control("Standardize").value
    assert "Converged" in lab.text()
    lab.press("Show the raw valley")
    assert "crawling" in lab.text()
    lab.press("Standardize again")
    assert "Converged" in lab.text()


def test_the_frame_pulls_back_as_a_runaway_grows(lab):
    view = set_up(lab, learning_rate=1.5, steps=30)
    for step in (0, 10, 30):
        view.go_to_step(step)
        plot = view.contour_plot
        ball = plot.paths.all[0].head
        assert plot.view_frame.rect.contains(plot.view_frame.point(ball.x[0], ball.y[0]))
        assert (plot.view_frame.top < 100) == (step == 0)


def test_the_worked_step_comes_a_line_at_a_time(lab):
    lab.open("two-points")
    view = lab.go("descent", "watch")
    lab.press("Worked step")
    for count in range(1, 10):
        assert (view.step, len(view.arithmetic.lines.steps)) == (0, count)
        assert ("0 − 0.1 × (−5)" in lab.text()) == (count >= 6)
        lab.press("Next line")
    assert (view.step, len(view.arithmetic.lines.steps)) == (1, 1)


def test_the_second_handout_s_letters(lab):
    lab.window.set_notation("second")
    view = set_up(lab, step=-1, companion="arithmetic")
    text = lab.text(view)
    assert all(words in text for words in ("w ← w − α·∂J/∂w", r"\frac{1}{2m}", "with α = 1"))
    assert "η" not in text


def test_a_run_is_saved_as_a_gif(lab, tmp_path, qtbot):
    from PIL import Image

    from gui.export.gif import save_gif

    view, path = set_up(lab, step=2, steps=5, speed=4.0), tmp_path / "run.gif"
    save_gif(lab.workspace, view, path)
    qtbot.waitUntil(path.exists, timeout=60_000)
    lab.settle()
    with Image.open(path) as gif:
        first = np.asarray(gif.convert("RGB"))
        gif.seek(gif.n_frames - 1)
        assert gif.n_frames > 5
        assert (np.asarray(gif.convert("RGB")) != first).any()
    assert first[0, 0].min() >= 254
    assert view.step == 2


def test_the_learning_rate_is_the_view_s_first_stop_for_the_tab_key(lab, qtbot):
    view = lab.go("descent", "watch")
    lab.window.setFocus()
    for _ in range(40):
        qtbot.keyClick(lab.window.focusWidget(), Qt.Key.Key_Tab)
        if view.isAncestorOf(lab.window.focusWidget()):
            break
    assert lab.window.focusWidget().accessibleName() == "Learning rate η"


def test_the_bars_of_a_runaway_stay_in_the_frame(lab):
    lab.open("diabetes")
    view = lab.go("descent", "watch", 0)
    lab.choose("Learning rate η", 1.1 * view.result.drawn_run.limit)
    view.go_to_step(-1)
    lab.settle()
    x, y = view.bars.bars.ends[2:]
    assert abs(x).max() > 1e4
    assert all(
        view.bars.viewport().rect().contains(view.bars.pixel_of(*end).toPoint())
        for end in zip(x, y, strict=True)
    )


def test_a_presented_step_with_many_weights_shows_the_errors(lab):
    lab.open("diabetes")
    lab.go("descent", "watch", 0)
    lab.press("Worked step")
    lab.window.menus.present.trigger()
    lab.settle()
    lab.view.advance(1)
    lab.settle()
    rows = lab.view.arithmetic.table
    assert [column.heading for column in rows.table.columns[-2:]] == ["ŷ", "ŷ − y"]
    assert rows.grid.horizontalScrollBar().maximum() == 0
