"""The report's sections on how the model came about. Each is empty where it has nothing to say.

A choice is checked afresh, not remembered: what chose a value may no longer hold once the data have changed.
"""

from collections.abc import Iterator

import numpy as np

from engine.assessment.checklist import checklist
from engine.assessment.remedies import RemedyKind
from engine.document.document import Document
from engine.export.report_residuals import verdict_words
from engine.fitting.degrees import cross_validated
from engine.fitting.fit import Fit
from engine.fitting.folds import Scheme, folds_of
from engine.fitting.validation import validate
from engine.numbers import count_of, format_number, listed, listed_names
from engine.tabs.regularization.alpha_range import alpha_text
from engine.tabs.regularization.choosing import choosing_page
from engine.tabs.regularization.models import models_page
from engine.tabs.residuals.remedies import changes, without_remedy
from engine.working.blocks import Block, Figure, Marks, Paragraph, Tone
from engine.working.notation import Notation, symbols
from engine.working.steps import WorkedColumn, WorkedTable

_REMEDY_NAMES: dict[RemedyKind, str] = {
    "power": "a higher power",
    "log_feature": "the log of a feature",
    "log": "the log of the target",
    "logs": "logs of the target and features",
    "interaction": "an interaction",
    "intercept": "an intercept",
    "weights": "row weights",
    "robust": "robust errors",
    "ridge": "ridge",
}


def _method(document: Document, scheme: Scheme) -> str:
    folds = folds_of(document.problem(), scheme)
    rows = count_of(folds.problem.n, "training row")
    if folds.rounds == 1:
        return f"a validation set of {len(folds.parts[0]):,} of the {rows} (seed {scheme.seed})"
    return f"{folds.rounds:,}-fold cross-validation on the {rows} (seed {scheme.seed})"


def choice_section(document: Document, notation: Notation) -> Iterator[Block]:
    if document.model.degree > 1:
        yield from _degree(document)
    if document.model.penalized:
        yield from _alpha(document, notation)


def _degree(document: Document) -> Iterator[Block]:
    settings, straight, degree = (
        document.settings.regularization,
        document.with_model(degree=1),
        document.model.degree,
    )
    scheme = Scheme(settings.folds, settings.seed)
    choice = cross_validated(straight.problem(), straight.model, scheme, degree)
    best = choice.best_degree
    other = (
        "which has the least" if degree == choice.least_degree else "which this comparison does not choose"
    )
    yield Paragraph(
        f"The degrees are compared by {_method(document, scheme)}. "
        f"The lowest within one standard error of the least validation MSE is {best}"
        + (", which this model uses." if best == degree else f". This model uses {degree}, {other}."),
        lead=f"Degree {degree}.",
    )
    columns = (
        WorkedColumn("degree", [str(each + 1) for each in range(len(choice.errors))]),
        WorkedColumn("training MSE", choice.training_errors),
        WorkedColumn("validation MSE", choice.errors),
        WorkedColumn("its standard error", choice.standard_errors),
    )
    yield WorkedTable(columns)


def _alpha(document: Document, notation: Notation) -> Iterator[Block]:
    model, scheme = document.model, document.settings.regularization.scheme
    page, own = (
        choosing_page(document, notation),
        validate(folds_of(document.problem(), scheme), model, [model.alpha]),
    )
    text = f"Values of α are compared by {_method(document, scheme)}. {page.sentence}"
    if model.alpha == page.best_alpha:
        text += " α was chosen for the least validation MSE."
    elif model.alpha == page.simpler_alpha:
        text += " α was chosen as that largest one, for a simpler model."
    else:
        text += " α was not chosen by this comparison."
    if own.finished.all():
        error = format_number(float(own.errors[0]))
        text += f" This model has {alpha_text(model.alpha)}, and a validation MSE of {error}."
    yield Paragraph(text, lead=f"{page.title}.")
    curves = page.errors
    if len(curves.x) > 1:
        seen = curves.validation <= curves.reach[1]
        marks = [Marks("points", curves.x[seen], curves.validation[seen], "data", "validation")]
        if own.finished.all():
            height = np.log10(np.maximum(own.errors, 1e-300)) if curves.log else own.errors
            marks.append(Marks("points", np.log10([model.alpha]), height, "test", "this model"))
        yield Figure("", "log₁₀ α", "log₁₀ of the MSE" if curves.log else "MSE", tuple(marks))


def kept_section(document: Document, notation: Notation) -> Iterator[Block]:
    if not document.settings.regularization.kept:
        return
    page = models_page(document.with_test_scores(False), notation)
    columns, sentence = page.table.columns, page.sentence
    if len(document.problem().test_rows):
        tested = models_page(document.with_test_scores(True), notation)
        # Without the MAEs, both sets of scores fit across the page.
        columns, sentence = (*columns[:-3], *columns[-2:], *tested.table.columns[-2:]), tested.sentence
    yield Paragraph(f"{page.rows} ◀ marks the model of this report.")
    yield WorkedTable(columns)
    for text in (sentence, *page.tests):
        tone: Tone = "warning" if page.warns and text is sentence else "ink"
        yield Paragraph(text.replace("he new model", "he model of this report"), tone)


def remedy_section(document: Document, fit: Fit, notation: Notation) -> Iterator[Block]:
    model, table = fit.model, document.table
    logs = [
        formula.sources[0]
        for name in (model.target, *model.features)
        if (formula := table.column(name).formula) and formula.operation == "log"
    ]
    made = []
    if logs:
        made.append(f"The natural log is taken of {listed_names(logs, 10)}.")
    if model.estimated_weights:
        made.append("The row weights are estimated from the residuals of the training rows.")
    elif model.row_weights:
        made.append(f"The rows are weighted by “{model.row_weights}”.")
    if model.robust_errors and not model.penalized:
        made.append("The standard errors are robust (HC3).")
    if len(excluded := table.row_numbers[table.excluded]):
        numbers = listed([*map(str, excluded.tolist())], 20)
        made.append(f"Excluded: {'row' if len(excluded) == 1 else 'rows'} {numbers}.")
    if made:
        yield Paragraph(" ".join(made))
    if (remedy := document.settings.residuals.remedy) and (earlier := without_remedy(document)):
        found = changes(remedy, earlier.fit(), fit, symbols(notation))
        yield Paragraph(found.sentence, lead=f"The latest remedy, {_REMEDY_NAMES[remedy]}:")
        yield found.table
        before, after = (
            {check.title: check.verdict for check in checklist(each)} for each in (earlier.fit(), fit)
        )
        moved = [
            f"{title} went from “{verdict_words(was)}” to “{verdict_words(after[title])}”."
            for title, was in before.items()
            if after.get(title, was) != was
        ]
        yield Paragraph(" ".join(moved) or "It changed no verdict on the assumptions.")
