"""The controls of the model's penalty, which every view of this tab shares."""

from functools import partial

from engine.arguments import LAST_SEED
from engine.document.document import Document
from engine.document.examples import examples
from engine.document.settings.regularization import RegularizationSettings
from engine.fitting.folds import MAX_FOLDS
from engine.fitting.model import Penalty
from engine.tabs.regularization.alpha_range import PREVIEWED, AlphaRange, alpha_at
from engine.tabs.regularization.arithmetic import PENALTY_TITLES
from gui.state.worker import Result
from gui.tabs.view import View
from gui.theme import theme
from gui.widgets.controls import Choice, NumberField, Segmented, Toggle
from gui.widgets.slider import Slider
from gui.widgets.text import Button, Label


def _standardized(document: Document) -> bool:
    return document.model.standardize is not False


class PenaltyView(View[RegularizationSettings, Result]):
    """A view with the penalty's controls.

    A subclass calls `make_penalty_controls`, places those it wants, and draws with `show_alpha_range`.
    """

    settings_type = RegularizationSettings
    example = "diabetes"

    def make_penalty_controls(self, with_none: bool = True) -> None:
        self._alpha_range: AlphaRange | None = None
        options = {None: "No penalty"} if with_none else {}
        self.penalty = self.bind_document(
            Segmented("Penalty", options | PENALTY_TITLES), lambda d: d.model.penalty, self._with_penalty
        )
        self.alpha = self.bind_document(
            Slider("α", 0.001, 100, log=True, typed=(0, 1e100), length=90), self._alpha_of, self._with_alpha
        )
        self.standardize = self.bind_document(
            Toggle("Standardize"), _standardized, lambda d, on: d.with_model(standardize=on)
        )
        self.convention = self.bind_document(
            Choice(
                "The lasso's α",
                {"course": "The course's, beside SSE", "sklearn": "scikit-learn's, beside SSE/2n"},
            ),
            lambda d: d.model.convention,
            lambda d, convention: d.with_model(convention=convention),
        )
        self.controls.add_more(self.convention)
        self.equivalent = Label(tone="muted")
        self.controls.add_more(self.equivalent).hide()
        offer = f"Try “{examples()[self.example].title}”"
        self.richer = Button(
            "Try richer data", partial(self.open_example, self.example), name=offer, quiet=True
        )
        self.footer.insertWidget(1, self.richer)
        self.richer.hide()

    def add_penalty_controls(self, with_none: bool = True) -> None:
        self.make_penalty_controls(with_none)
        for control in (self.penalty, self.alpha, self.standardize):
            self.controls.add(control)

    def add_fold_controls(self) -> None:
        self.folds = self.bind_field(NumberField("Folds", 2, MAX_FOLDS, whole=True, digits=4), "folds")
        self.seed = self.bind_field(
            NumberField("Seed of the shuffle", 0, LAST_SEED, whole=True, digits=4), "seed"
        )
        self.controls.add_more(self.folds)
        self.controls.add_more(self.seed)

    def add_validation_controls(self) -> None:
        method = Choice("Validate by", {"folds": "Cross-validation", "set": "One validation set"})
        self.controls.add_more(self.bind_field(method, "method"))
        self.validation_size = self.bind_field(
            NumberField("Validation share", 0.01, 0.99, digits=4), "validation_size"
        )
        self.controls.add_more(self.validation_size)
        self.add_fold_controls()

    def show_method(self) -> None:
        self.folds.setVisible(self.settings.method == "folds")
        self.validation_size.setVisible(self.settings.method == "set")

    def show_alpha_range(self, alpha_range: AlphaRange, plain_example: bool = False) -> None:
        if self._alpha_range is None or alpha_range.span != self._alpha_range.span:
            self.alpha.set_span(*alpha_range.span)
        self._alpha_range = alpha_range
        self.alpha.setVisible(not alpha_range.preview)
        self.convention.setVisible(self.document.model.penalty == "lasso" or self.settings.side_by_side)
        self.richer.setVisible(plain_example and not theme().presenter)

    def set_alpha(self, alpha: float, dragging: bool = False) -> None:
        self.workspace.edit("Change α", self._with_alpha(self.document, alpha), dragging=dragging)

    def drag_alpha(self, place: float) -> None:
        self.set_alpha(alpha_at(place), dragging=True)

    @staticmethod
    def _alpha_of(document: Document) -> float:
        return document.model.alpha if document.model.penalty else 0.0

    @staticmethod
    def _with_alpha(document: Document, alpha: float) -> Document:
        return document.with_model(penalty=document.model.penalty or PREVIEWED, alpha=alpha)

    def _with_penalty(self, document: Document, penalty: Penalty | None) -> Document:
        """A first penalty comes with an α that has a visible effect."""
        if penalty and not document.model.penalty:
            return document.with_model(
                penalty=penalty, alpha=self._alpha_range.suggested[penalty] if self._alpha_range else 1.0
            )
        return document.with_model(penalty=penalty)
