"""Everything that a user has made or chosen, as one immutable value."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from engine.data.computed import standardized_for
from engine.data.splits import Split
from engine.data.table import Table
from engine.document.first_model import first_model
from engine.document.settings.tabs import TabSettings
from engine.errors import DataError
from engine.fitting.fit import Fit, fit
from engine.fitting.model import MAX_DEGREE, Model
from engine.fitting.problem import Problem, problem_of


@dataclass(frozen=True)
class Document:
    """A table with its model, split and settings. It is only a value: making one fits nothing."""

    table: Table
    model: Model
    split: Split | None = None
    settings: TabSettings = field(default_factory=TabSettings)

    def __post_init__(self) -> None:
        # The table on the screen must hold the z(x) that the model uses.
        vars(self).update(table=standardized_for(self.table, self.model.columns, self.split))

    @staticmethod
    def of(table: Table, target: str | None = None, features: Sequence[str] = ()) -> "Document":
        """A newly opened table, with a sensible model where none is asked for."""
        return Document(table, first_model(table, target, features))

    @property
    def shows_test_scores(self) -> bool:
        """The one switch for every screen. They start hidden, so that no choice is made by them."""
        return self.split is not None and self.settings.regularization.unsealed

    def with_test_scores(self, shown: bool) -> "Document":
        return self.with_settings(replace(self.settings.regularization, unsealed=shown))

    def problem(self) -> Problem:
        return problem_of(self.table, self.model, self.split)

    def fit(self) -> Fit:
        return fit(self.table, self.model, self.split)

    def plain_fit(self) -> Fit:
        """Least squares on the same rows and terms, whatever the penalty."""
        return fit(self.table, self.model.plain(), self.split)

    def with_model(self, **changes: Any) -> "Document":
        model = self.model.with_features(changes.pop("features")) if "features" in changes else self.model
        return replace(self, model=replace(model, **changes))

    def with_target(self, target: str) -> "Document":
        """Features that give the new target away go. Choosing the only feature swaps the two."""
        related = self.table.relatives(target)
        features = [name for name in self.model.features if name not in related]
        if not features and self.model.target not in ("", *related):
            features = [self.model.target]
        return self.with_model(target=target, features=features)

    def with_settings(self, settings: object) -> "Document":
        return replace(self, settings=self.settings.including(settings))

    def with_table(self, table: Table) -> "Document":
        """An edit of the same data. The model lets go of columns that no longer exist."""
        if table.names == self.table.names:
            return replace(self, table=table)
        names, model = set(table.names), self.model
        features = [name for name in model.features if name in names]
        target = model.target if model.target in names else first_model(table, None, features).target
        related = set(table.relatives(target)) - {target, *features} if target else set()
        chosen = first_model(
            table.only(name for name in table.names if name not in related), target, features
        )
        row_weights = model.row_weights if model.row_weights in names else None
        model = replace(model.with_features(chosen.features), target=chosen.target, row_weights=row_weights)
        return replace(self, table=table, model=model)


@dataclass(frozen=True)
class ViewState:
    """Where the user is looking. It is apart from the document, and is not undone.

    An empty `view` is the tab's present one. A `step` of None is the view's usual one, and −1 its last.
    """

    tab: str = "data"
    view: str = ""
    step: int | None = None
    selection: tuple[int, ...] = ()


MOST_SAMPLES = 30
MY_LESSON = "My lesson"
CardKind = Literal["", "title", "text"]


@dataclass(frozen=True)
class Sweep:
    """A change that one press plays: α or the degree goes `to` a value, or `to` new samples are drawn."""

    what: Literal["alpha", "degree", "sample"]
    to: float

    def __post_init__(self) -> None:
        vars(self).update(to=float(self.to))  # so that a file saves the same again
        low, high = {"alpha": (0, 1e300), "degree": (1, MAX_DEGREE), "sample": (1, MOST_SAMPLES)}[self.what]
        if not low <= self.to <= high:
            raise DataError(f"A sweep of the {self.what} must end between {low} and {high}.")


@dataclass(frozen=True)
class Scene:
    """One screen of a lesson. The clicker goes from `state.step` to `last_step`, and its last press answers.

    A `card` shows its words and `picture` in place of the view, and its steps are the lines of its note.
    """

    title: str
    document: Document
    state: ViewState
    note: str = ""
    question: str = ""
    answer: str = ""
    last_step: int | None = None
    lesson: str = MY_LESSON  # the title of the lesson that it is in
    card: CardKind = ""
    picture: bytes = b""  # PNG or JPEG
    panel: str = ""  # the one to show alone, such as "plot" or "table 2"
    play: bool = False  # one press plays all of its steps
    sweep: Sweep | None = None
    then: Document | None = None  # what the last press changes the screen to
    keep: tuple[Literal["labels", "legend"], ...] = ()  # in sight while the question is open

    @property
    def has_ending(self) -> bool:
        """Whether a press does more than go through steps."""
        return bool(self.answer or self.play or self.sweep or self.then)

    @property
    def documents(self) -> tuple[Document, ...]:
        return (self.document, self.then) if self.then else (self.document,)
