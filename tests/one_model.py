"""Random models with every kind of term, and their predictions by pandas and scikit-learn alone."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

import engine
from engine.data.formula import Formula
from engine.data.splits import Split
from engine.document.document import Document

ROWS = 90
FORMULAS = {
    "a²": Formula("power", ("a",)),
    "log(b)": Formula("log", ("b",)),
    "z(c)": Formula("standardized", ("c",)),
    "z(c)²": Formula("power", ("z(c)",)),
    "a × c": Formula("product", ("a", "c")),
}


def frame_of(seed):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.uniform(1, 6, (ROWS, 4)).round(2), columns=["a", "b", "c", "w"])
    frame["kind"], frame["side"] = random.choice(["p", "q", "r"], ROWS), random.choice(["up", "down"], ROWS)
    noise = random.normal(size=ROWS) * frame.a
    frame["y"] = (20 + frame.a**2 + frame.b * (frame.kind == "q") * 3 - frame.c + noise).round(2)
    return frame


def document_of(frame, model, split=None):
    table = engine.Table.from_columns(frame)
    for formula in FORMULAS.values():
        table, _ = table.with_computed(formula)
    return Document(table, model, split)


@dataclass(frozen=True, eq=False)
class RandomCase:
    frame: pd.DataFrame
    model: engine.Model
    split: Split | None

    @staticmethod
    def of(seed):
        """Over twelve seeds, each penalty meets each kind of row weight."""
        random = np.random.default_rng([seed, 1])
        computed = list(random.choice(["a²", "log(b)", "z(c)", "z(c)²", "a × c"], 2, replace=False))
        features = ["a", *map(str, computed), "kind", "side"]
        pairs = [("a", "kind"), ("side", features[1]), ("kind", "side"), ("a", features[2])]
        model = engine.Model(
            "y",
            features,
            degree=2 if seed % 5 == 0 and not {"a²", "z(c)²"} & set(computed) else 1,
            interactions=[pair for pair in pairs if random.random() < 0.6],
            **[{}, {"penalty": "ridge", "alpha": 3.0}, {"penalty": "lasso", "alpha": 9.0}][seed % 3],
            **[{}, {"row_weights": "w"}, {"estimated_weights": True}, {}][seed % 4],
        )
        return RandomCase(frame_of(seed), model, Split() if seed % 6 else None)

    def document(self):
        return document_of(self.frame, self.model, self.split)

    @property
    def test(self):
        return train_test_split(np.arange(ROWS), test_size=0.25, random_state=0)[1] if self.split else []

    @property
    def training(self):
        return self.frame.drop(self.test)

    def design(self, rows):
        z = (rows.c - self.training.c.mean()) / self.training.c.std(ddof=0)
        numbers = {"a": rows.a, "a²": rows.a**2, "log(b)": np.log(rows.b), "z(c)": z, "z(c)²": z**2}
        columns = {name: [each] for name, each in (numbers | {"a × c": rows.a * rows.c}).items()}
        columns |= {"kind": [rows.kind == "q", rows.kind == "r"], "side": [rows.side == "up"]}
        design = []
        for name in self.model.features:
            powers = range(1, 1 + (1 if name in ("kind", "side") else self.model.degree))
            design += [each.astype(float) ** power for each in columns[name] for power in powers]
        design += [1.0 * x * y for a, b in self.model.interactions for x in columns[a] for y in columns[b]]
        return np.column_stack(design)

    def predict(self, rows):
        """Estimated row weights have no outside value, so they alone are taken from the engine."""
        training, model = self.training, self.model
        weights = training.w.to_numpy() if model.row_weights else np.ones(len(training))
        weights = (
            self.document().problem().row_weights if model.estimated_weights else weights / weights.mean()
        )
        peer = {
            None: LinearRegression(),
            "ridge": Ridge(model.alpha),
            "lasso": Lasso(model.alpha / 2 / len(training), tol=1e-13, max_iter=10**6),
        }[model.penalty]
        scaler = StandardScaler().fit(self.design(training), sample_weight=weights)
        peer.fit(scaler.transform(self.design(training)), training.y, sample_weight=weights)
        return peer.predict(scaler.transform(self.design(rows)))

    def with_wild(self, positions):
        frame = self.frame.copy()
        frame.loc[positions, ["a", "b", "c", "w", "y"]] *= 7
        return replace(self, frame=frame)
