"""The results of the assigned reading, as the window shows them. The figures are statsmodels'."""

import re

import pytest

import engine
from engine.numbers import parse_number
from tests.shown import screen
from tests.shown.truth import with_settings

BOTH = {"features": ["TV", "radio"]}
CROSSED = BOTH | {"interactions": [("TV", "radio")]}
PENGUINS = {"target": "bill_depth_mm", "features": ["bill_length_mm", "species"]}


@pytest.fixture
def show(lab, reference_data):
    def open_view(name, tab, view, step=None, settings=(), **model):
        source = reference_data / "textbook" / f"{name}.csv" if name in ("advertising", "credit") else name
        model = {"advertising": {"target": "sales"}, "credit": {"target": "Balance"}}.get(name, {}) | model
        document = lab.document_of(source, **model)
        lab.open(with_settings(document, "least_squares", decimals=6, **dict(settings)))
        return lab.go(tab, view, step)

    return open_view


def assert_printed(text, figures):
    numbers = [parse_number(found) for found in re.findall(r"−?\d+(?:\.\d+)?", text)]
    for figure in figures.split():
        half = 0.5000001 * 10 ** -len(figure.partition(".")[2])
        assert any(abs(number - parse_number(figure)) <= half for number in numbers), (figure, text)


@pytest.mark.parametrize(
    ("name", "model", "figures"),
    [
        ("advertising", {"features": ["TV"]}, "7.03259 0.45784 0.04754 0.00269 3.2587 312.14"),
        (
            "advertising",
            {"features": ["TV", "radio", "newspaper"]},
            "2.93889 0.04576 0.18853 −0.00104 0.00587 570.27 0.860",
        ),
        ("advertising", CROSSED, "6.75022 0.01910 0.02886 0.00109"),
        ("credit", {"features": ["Income", "Student"]}, "211.143 5.98434 382.671"),
        (
            "credit",
            {"features": ["Income", "Student"], "interactions": [("Income", "Student")]},
            "200.623 6.21817 476.676 −1.99915",
        ),
    ],
)
def test_the_weights(lab, show, name, model, figures):
    assert_printed(lab.text(show(name, "inference", "weights", **model)), figures)


@pytest.mark.parametrize(
    ("name", "model", "view", "step", "figures"),
    [
        ("auto", {}, "weights", 0, "0.00645"),
        ("auto", {"degree": 2}, "weights", 0, "56.9001 −0.46619 0.00123"),
        ("penguins", PENGUINS, "weights", 0, "0.19989 522.17"),
        ("penguins", PENGUINS, "weights", 1, "−0.08502 0.19989"),
        ("penguins", PENGUINS, "others-held-fixed", -1, "−0.08502 0.19989"),
    ],
)
def test_the_bundled_data(lab, name, model, view, step, figures):
    lab.open(with_settings(lab.document_of(name, **model), "least_squares", decimals=6))
    assert_printed(lab.text(lab.go("inference", view, step)), figures)


def test_newspaper_alone(show):
    view = show("advertising", "inference", "weights", 1, features=["TV", "radio", "newspaper"])
    assert_printed(screen.table_with(view, "alone")["alone"][2], "0.05469")


def test_dropping_newspaper_and_adding_the_interaction(lab, show):
    view = show("advertising", "regularization", "models", features=["TV", "radio", "newspaper"])
    for change in (BOTH, CROSSED):
        lab.press("Keep this model")
        lab.workspace.edit("Change the model", lab.document.with_model(**change))
        lab.settle()
    assert screen.table_with(view, "features")["features"] == [
        "TV, radio, newspaper",
        "TV, radio",
        "TV, radio, TV × radio",
    ]
    screen.assert_says(lab.text(), "adds newspaper to no. 2: F(1, 196) = {}, p = {}.", 0.0312, 0.860)
    screen.assert_says(lab.text(), "adds TV × radio to no. 2: F(1, 196) = {},", 429.59)
    screen.assert_cells(screen.table_with(view, "features")["training\nR²"][2:], [0.9678])


@pytest.mark.parametrize(
    ("name", "model", "values", "figures"),
    [
        ("advertising", CROSSED, (("TV", 200.0), ("radio", 30.0)), "17.955 16.087 19.823"),
        ("auto", {}, (("horsepower", 98.0),), "24.467 23.973 24.961"),
        ("auto", {"degree": 2}, (("horsepower", 130.0),), "17.092 8.464 25.719"),
    ],
)
def test_predictions_and_their_intervals(lab, show, name, model, values, figures):
    assert_printed(
        lab.text(show(name, "least_squares", "predict", -1, {"values": values, "intervals": True}, **model)),
        figures,
    )


def test_the_bootstrap_of_autos_slope(lab):
    lab.open("auto")
    said = re.search(
        r"deviation ([\d.]+)\. .* formula gives 0\.00645", lab.text(lab.go("inference", "sampling", -1))
    )
    assert float(said[1]) == pytest.approx(0.0074, abs=0.0004)
    assert engine.resample(lab.document.fit(), count=10_000).weights.std() == pytest.approx(
        0.0074, abs=0.00015
    )


def test_cross_validation_picks_degree_2_for_auto(lab):
    lab.open("auto")
    lab.go("regularization", "overfitting")
    lab.press("Best degree")
    assert lab.document.model.degree == 2
