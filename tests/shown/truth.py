"""What the views should show, from pandas, statsmodels and scikit-learn alone."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
import statsmodels.api as sm
from sklearn.model_selection import train_test_split

import engine
import resources
from engine.data.splits import Split
from engine.document.document import Document


@dataclass(frozen=True, eq=False)
class Case:
    """A table and a model. With `split`, a quarter of the rows are kept for testing."""

    frame: pd.DataFrame
    target: str
    features: tuple[str, ...]
    split: bool = False

    def document(self, **model):
        table = engine.Table.from_columns(self.frame)
        return Document(
            table, engine.Model(self.target, self.features, **model), Split() if self.split else None
        )

    def using(self, *features, **changes):
        return replace(self, features=features or self.features, **changes)

    @cached_property
    def _parts(self):
        held = train_test_split(self.frame.index, test_size=0.25, random_state=0)[1] if self.split else []
        usable = self.frame.dropna(subset=[self.target, *self.features])
        return usable[~usable.index.isin(held)], usable[usable.index.isin(held)]

    @property
    def rows(self):
        return self._parts[0]

    @property
    def test_rows(self):
        return self._parts[1]

    def design(self, rows=None):
        every = pd.get_dummies(self.frame[list(self.features)], drop_first=True, dtype=float)
        return every.loc[(self.rows if rows is None else rows).index].to_numpy(float)

    @property
    def x(self):
        return self.rows[self.features[0]].to_numpy(float)

    @property
    def y(self):
        return self.rows[self.target].to_numpy(float)

    @cached_property
    def ols(self):
        return sm.OLS(self.y, sm.add_constant(self.design())).fit()

    def line(self, x):
        return self.ols.params[0] + self.ols.params[1] * x

    @property
    def letters(self):
        """The value of each symbol in the working of least squares."""
        ols, x, y = self.ols, self.x, self.y
        return {
            "x": x, "y": y, "x_1": x[0], "y_1": y[0], "n": len(y), "k": ols.df_model,
            "b_0": ols.params[0], "b_1": ols.params[1], "b_{1}": ols.params[1],
            r"\hat{y}": ols.fittedvalues, r"\hat{y}_1": ols.fittedvalues[0],
            "{SS}_{{res}}": ols.ssr, "{SS}_{{total}}": ols.centered_tss, "{SS}_{{reg}}": ols.ess,
            "{SSE}": ols.ssr,
            "{MAE}": np.abs(ols.resid).mean(), "{MSE}": ols.ssr / len(y),
            "{RMSE}": np.sqrt(ols.ssr / len(y)),
            "R^2": ols.rsquared, "R^2_{{adj}}": ols.rsquared_adj,
        }  # fmt: skip


def bundled(name):
    return pd.read_csv(resources.FOLDER / "datasets" / f"{name}.csv", na_values="?")


H_AND_T = Case(
    pd.DataFrame(
        {"H": [0.89, 0.85, 0.89, 0.56, 0.84, 0.69, 0.43], "T": [7.33, 7.223, 8.44, 12.23, 8.34, 13.3, 14.54]}
    ),
    "T",
    ("H",),
)
FLIPPERS = Case(bundled("penguins"), "body_mass_g", ("flipper_length_mm",))
PENGUINS = FLIPPERS.using("flipper_length_mm", "bill_depth_mm", "species", split=True)
AUTO = Case(bundled("auto"), "mpg", ("horsepower",))
DIABETES = Case(bundled("diabetes"), "target", ("bmi", "bp", "s1", "s3", "s5", "age"))
LINES = {"h-and-t": H_AND_T, "flippers": FLIPPERS}


def with_settings(document, tab, **changes):
    return document.with_settings(replace(getattr(document.settings, tab), **changes))
