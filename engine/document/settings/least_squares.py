from dataclasses import dataclass
from typing import Literal

Form = Literal["deviations", "means", "sums"]
FORM_TITLES: dict[Form, str] = {"deviations": "From deviations", "means": "From means", "sums": "From sums"}


@dataclass(frozen=True)
class LeastSquaresSettings:
    """The Least squares tab's choices.

    Values and weights are (name, value) pairs. Whatever is None, or not named, comes from the data.
    """

    feature: str = ""  # for the views that show one feature
    decimals: int | None = None

    # Your line
    my_intercept: float | None = None
    my_slope: float | None = None
    my_line_columns: tuple[str, ...] = ()  # the target and feature it was drawn for; empty for any
    squares: bool = True
    labels: bool = False
    error_table: bool = False
    more_scores: bool = False  # RMSE and MAE, which the course comes to later

    # By hand
    form: Form = "deviations"

    # Derivation
    bowl_picture: Literal["bowl", "slices"] = "bowl"
    centred_bowl: bool = False

    # Metrics and R²
    given_predictions: str = ""  # a column that is scored in place of the fit
    confidence: float = 95  # per cent
    r_squared_picture: Literal["parts", "features"] = "parts"
    useless_features: int = 3
    noise_seed: int = 5  # a draw with no lucky streak on the handouts' examples

    # Predict
    values: tuple[tuple[str, float | str], ...] = ()
    intervals: bool = False
    own_weights: bool = False
    weights: tuple[tuple[str, float], ...] = ()
    intercept: float | None = None
    feature_page: int = 0
