"""What the Least squares tab shows of a document, with the caveats that go with it."""

from dataclasses import dataclass, replace

from engine.document.document import Document
from engine.tabs.least_squares.inputs import Value
from engine.tabs.least_squares.metrics import confidence_level
from engine.tabs.least_squares.prediction import Prediction, PredictionRequest, predict, predict_without_rows
from engine.tabs.least_squares.simple import model_caveat
from engine.working.notation import Notation, symbols

TERMS_A_PAGE = 10  # whose fields are in sight at once


@dataclass(frozen=True, eq=False)
class PredictPage:
    """What the Predict view shows."""

    found: Prediction
    own_weights: bool
    page: int
    caveat: str


def predict_page(document: Document, notation: Notation) -> PredictPage:
    settings, table, model = document.settings.least_squares, document.table, document.model
    question = PredictionRequest(
        values=dict(settings.values),
        weights=dict(settings.weights) if settings.own_weights else None,
        intercept=settings.intercept,
        level=confidence_level(settings.confidence) if settings.intervals else None,
        symbols=symbols(notation),
        decimals=settings.decimals,
    )
    if settings.own_weights and not (model.target and table.usable(model.columns).any()):
        found, caveat = predict_without_rows(table, model, question), ""
    else:
        fit = document.fit()
        found, caveat = predict(fit, question), model_caveat(fit)
        if model.penalized and settings.intervals:
            caveat += " A penalty allows no intervals."
        elif found.weight_inputs:
            caveat = f"{caveat} “{model.row_weights}” is the case's row weight. It sets the interval."
        caveat = "These are typed weights, not the fit's." if settings.own_weights else caveat
    page = settings.feature_page if 0 <= settings.feature_page * TERMS_A_PAGE < len(found.terms) else 0
    return PredictPage(found, settings.own_weights, page, caveat.strip())


def with_values(document: Document, values: dict[str, Value]) -> Document:
    settings = document.settings.least_squares
    return document.with_settings(replace(settings, values=tuple((dict(settings.values) | values).items())))


def with_weight(name: str, document: Document, weight: Value) -> Document:
    settings = document.settings.least_squares
    weights = dict(settings.weights) | {name: float(weight)}
    return document.with_settings(replace(settings, weights=tuple(weights.items())))
