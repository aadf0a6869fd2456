"""The handouts' worked descents, read from the screen."""

import re


def arithmetic(lab, example, step=0):
    lab.open(example)
    view = lab.go("descent", "watch", step)
    lab.choose("Show", "arithmetic")
    return lab.text(view.arithmetic).replace("\xa0", " ").splitlines()


def type_in(lab, name, text):
    lab.control(name).type_in(text)
    lab.settle()


def test_one_step(lab):
    lines = arithmetic(lab, "one-step")
    for line in (
        "= −2, −4, −6",
        "= (4 + 16 + 36) / 6 = 9.333",
        "= (−2 − 8 − 18) / 3 = −9.333",
        "= (−2 − 4 − 6) / 3 = −4",
        "= 0 − 0.1 × (−9.333) = 0.933",
        "= 0 − 0.1 × (−4) = 0.4",
        "= (0.444 + 3.004 + 7.84) / 6 = 1.881",
    ):
        assert line in lines
    assert "limit 0.361" in lab.text()
    lab.view.go_to_step(-1)
    assert "w = 2 and b = 0" in lab.view.sentence.text()
    lab.view.go_to_step(0)
    lab.press("One step forward")
    lab.press("One step forward")
    assert "w = 1.351    b = 0.573    J = 0.40" in lab.text()
    lab.choose("Show", "steps")
    assert lab.cells(lab.view.steps.grid)[:2] == [
        ["0", "0", "0", "9.333", "−9.333", "−4"],
        ["1", "0.933", "0.4", "1.881", "−4.178", "−1.733"],
    ]


def test_two_points(lab):
    lines = arithmetic(lab, "two-points")
    for line in (
        "= (4 + 16) / 4 = 5",
        "= (−2 − 8) / 2 = −5",
        "= (−2 − 4) / 2 = −3",
        "= 0 − 0.1 × (−5) = 0.5",
        "= 0 − 0.1 × (−3) = 0.3",
        "= 0.8, 1.3",
        "= (1.44 + 7.29) / 4 = 2.1825",
    ):
        assert line in lines
    assert "0.225" not in lab.text()
    lab.choose("What if w moved first?", True)
    assert "= 0.225.\nThat is a different algorithm" in lab.text()


def test_exercise_3(lab):
    lines = arithmetic(lab, "exercise-3")
    for line in (
        "= (4 + 9) / 4 = 3.25",
        "= (−2 − 6) / 2 = −4",
        "= (−2 − 3) / 2 = −2.5",
        "= 1 − 0.1 × (−4) = 1.4",
        "= 0 − 0.1 × (−2.5) = 0.25",
        "= (1.8225 + 3.8025) / 4 = 1.406",
    ):
        assert line in lines


def test_h_and_t_by_descent(lab):
    view = lab.go("descent", "watch")
    type_in(lab, "Learning rate η", "1")
    type_in(lab, "Steps", "20000")
    lab.press("Go to the end")
    assert view.step == 20_000
    assert "w = −15.526    b = 21.623" in lab.text()
    assert view.sentence.text().startswith("Converged")
    type_in(lab, "Learning rate η", "5")
    assert view.sentence.text().startswith("Diverged at step 1: η = 5 is above the limit of 1.289")
    for companion in ("line", "cost", "arithmetic", "steps", "weights"):
        lab.choose("Show", companion)
        lab.window.grab()
        assert not re.search(r"\b(nan|inf)\b|∞", lab.text(), re.IGNORECASE)


def test_a_tiny_learning_rate_is_unfinished(lab):
    view = lab.go("descent", "watch")
    type_in(lab, "Learning rate η", "1e-9")
    type_in(lab, "Steps", "100")
    lab.view.go_to_step(-1)
    assert view.sentence.text().startswith("Unfinished")


def test_standardized_weights_are_shown_in_the_data_s_units(lab):
    lab.open({"x": [1, 2, 3], "y": [12, 14, 16]}, target="y", features=["x"])
    lab.go("descent", "watch", -1)
    lab.choose("Standardize", True)
    assert "w = 2 and b = 10" in lab.view.sentence.text()
    assert re.search(r"w = 2(\.000)?    b = 10(\.000)? ", lab.text())
