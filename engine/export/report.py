"""The report on a model, made of the same steps, tables and verdicts as the screen."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from engine.document.document import Document
from engine.document.summary import departures, describe_rows, equation_of, summarize
from engine.errors import DataError
from engine.export.methods import is_line
from engine.export.report_figures import fit_figure
from engine.export.report_residuals import assumption_section, residual_section
from engine.fitting.fit import Fit
from engine.numbers import count_of, listed
from engine.progress import report_progress
from engine.tabs.data.columns import summary_table
from engine.tabs.least_squares.by_hand import worked_by_hand
from engine.tabs.least_squares.metrics import statistics, worked_metrics
from engine.tabs.least_squares.normal_equation import normal_equation
from engine.tabs.least_squares.simple import simple_regression
from engine.tabs.regularization.arithmetic import objective_text, penalty_steps
from engine.tabs.regularization.weights import penalized_units
from engine.working.blocks import Block, Heading, Pages, Paragraph
from engine.working.notation import Notation, symbols
from engine.working.steps import WorkedTable

_MOST_ROWS, _FIRST_ROWS = 30, 12
_MOST_TERMS = 200


def report_pages(document: Document, notation: Notation = "handout") -> Pages:
    document = document.with_test_scores(True)  # a report is final
    fit, table = document.fit(), document.table
    title = f"Regression of {fit.model.target} on {listed(fit.model.features)}"
    blocks: list[Block] = [Heading(title, 1)]
    if source := ". ".join(part.rstrip(".") for part in (table.title, table.credit) if part):
        blocks.append(Paragraph(source, "muted"))
    if table.cautions:
        blocks.append(Paragraph(" ".join(["When the file was read:", *table.cautions]), "warning"))
    sections = {
        "The model": _model(document, fit, notation),
        "The data": _data(document),
        "The working": _working(document, fit, notation),
        "How good is the fit?": _metrics(document, fit),
        "The weights": _weights(document, fit),
        "The residuals": residual_section(fit, notation),
        "The assumptions": assumption_section(fit),
    }
    for index, (heading, section) in enumerate(sections.items()):
        report_progress(index / len(sections))
        blocks.append(Heading(heading))
        try:
            blocks.extend(section)
        except DataError as error:  # as on the screen, the reason stands in for what cannot be shown
            blocks.append(Paragraph(str(error), "muted"))
    return Pages(title, tuple(blocks))


def _shortened(table: WorkedTable, most: int, first: int, noun: str) -> Iterator[Block]:
    if len(table) <= most:
        yield table
        return
    columns = tuple(replace(column, cells=column.cells[:first]) for column in table.columns)
    yield WorkedTable(
        columns, None if table.row_numbers is None else table.row_numbers[:first], table.footer_titles
    )
    sums = " The sums are over all of them." if table.footer_titles else ""
    yield Paragraph(f"These are the first {first} of {count_of(len(table), noun)}.{sums}", "muted")


def _model(document: Document, fit: Fit, notation: Notation) -> Iterator[Block]:
    summary = summarize(document, notation)
    if (count := len(fit.weights)) <= _MOST_TERMS:
        yield Paragraph("", lead=equation_of(fit, notation, count, fit.model.target))
    else:
        yield Paragraph("The Python script prints every weight.", lead=f"The equation has {count:,} terms.")
    facts = [f"Fitted to {describe_rows(document)}.", f"{summary.score}."]
    if choices := [text for text, _ in departures(document).values()]:
        facts.append(f"Choices: {'; '.join(choices)}.")
    if fit.model.estimated_weights:
        facts.append("The row weights are estimated from the residuals of the training rows.")
    baselines = {
        t.feature: t.baseline for t in fit.problem.terms.all if t.baseline is not None and not t.times
    }
    facts += [f"The baseline of “{name}” is “{level}”." for name, level in baselines.items()]
    if any(document.table.column(name).kind == "date" for name in fit.model.columns):
        facts.append("Dates count as days since 1970-01-01.")
    yield Paragraph(" ".join(facts))
    if summary.warning:
        yield Paragraph(summary.warning, "warning")
    yield fit_figure(fit)


def _data(document: Document) -> Iterator[Block]:
    table, model = document.table, document.model
    used = table.only([*model.columns[1:], model.target])
    rows = "outside the test set that are" if document.split else "that are"
    size = f"The table has {count_of(len(table), 'row')} and {count_of(len(table.columns), 'column')}."
    yield Paragraph(f"{size} These are the model's columns, over the rows {rows} not excluded.")
    yield from _shortened(
        summary_table(used, model.target, document.split), _MOST_TERMS, _MOST_TERMS, "column"
    )


def _working(document: Document, fit: Fit, notation: Notation) -> Iterator[Block]:
    model, settings = fit.model, document.settings.least_squares
    if is_line(fit):
        simple = simple_regression(document.table, model, document.split, "")
        working = worked_by_hand(simple, settings.form, symbols(notation), settings.decimals)
        yield Paragraph(f"{simple.legend} {simple.caveat}".strip())
        yield from _shortened(working.table, _MOST_ROWS, _FIRST_ROWS, "row")
        yield from working.steps
    elif model.penalty and model.penalized:
        units = "standardized weights" if model.standardized else "weights in the data's own units"
        weighted = " Each row's square in the SSE is multiplied by its row weight." * model.weighted
        yield Paragraph(
            f"The weights minimize {objective_text(model, 'wb')}, where w are the {units}.{weighted}"
        )
        sse = fit.n * float(np.average(fit.residuals**2, weights=fit.problem.row_weights))
        yield from penalty_steps(
            penalized_units(fit), sse, model.alpha, model.penalty, fit.n if model.divides_sse else None
        )
    else:
        yield from normal_equation(fit, symbols(notation), settings.decimals).steps


def _metrics(document: Document, fit: Fit) -> Iterator[Block]:
    working = worked_metrics(fit, document.settings.least_squares.decimals, True)
    yield from _shortened(working.table, _MOST_ROWS, _FIRST_ROWS, "row")
    yield from working.steps


def _weights(document: Document, fit: Fit) -> Iterator[Block]:
    settings = document.settings.least_squares
    found = statistics(fit, settings.confidence, settings.decimals)
    yield from _shortened(found.table, _MOST_TERMS, _MOST_TERMS, "term")
    if found.overall is not None:
        yield found.overall
    yield Paragraph(found.sentence, "muted")
