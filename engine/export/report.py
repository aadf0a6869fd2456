"""The report on a model, made of the same steps, tables and verdicts as the screen."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from engine.document.document import Document
from engine.document.settings.report import SECTION_TITLES, Section
from engine.document.summary import departures, describe_rows, equation_of, summarize
from engine.errors import DataError
from engine.export.methods import is_line
from engine.export.report_choices import choice_section, kept_section, remedy_section
from engine.export.report_figures import fit_figure
from engine.export.report_residuals import assumption_section, residual_section
from engine.fitting.fit import Fit
from engine.numbers import count_of, listed, listed_names
from engine.progress import report_progress, stage
from engine.tabs.data.columns import summary_table
from engine.tabs.inference.statistics import statistics
from engine.tabs.least_squares.by_hand import worked_by_hand
from engine.tabs.least_squares.metrics import worked_metrics
from engine.tabs.least_squares.normal_equation import normal_equation
from engine.tabs.least_squares.simple import simple_regression
from engine.tabs.regularization.arithmetic import objective_text, penalty_steps
from engine.tabs.regularization.weights import penalized_units
from engine.working.blocks import Block, Heading, Pages, Paragraph
from engine.working.notation import Notation, symbols
from engine.working.steps import WorkedColumn, WorkedTable

_MOST_ROWS, _FIRST_ROWS = 30, 12
_MOST_TERMS = 200


def report_pages(document: Document, notation: Notation = "handout") -> Pages:
    document = document.with_test_scores(True)  # a report is final
    fit, table = document.fit(), document.table
    chosen = document.settings.report
    title = chosen.title or f"Regression of {fit.model.target} on {listed(fit.model.features)}"
    blocks: list[Block] = [Heading(title, 1), *[Paragraph(chosen.name)] * bool(chosen.name)]
    if source := ". ".join(part.rstrip(".") for part in (table.title, table.credit) if part):
        blocks.append(Paragraph(source, "muted"))
    if table.cautions:
        blocks.append(Paragraph(" ".join(["When the file was read:", *table.cautions]), "warning"))
    sections: dict[Section, Iterator[Block]] = {
        "data": _data(document, fit),
        "choice": choice_section(document, notation),
        "kept": kept_section(document, notation),
        "remedies": remedy_section(document, fit, notation),
        "working": _working(document, fit, notation),
        "metrics": _metrics(document, fit),
        "residuals": residual_section(fit, notation),
        "assumptions": assumption_section(fit),
    }
    parts = {
        "The result": _result(document, fit, notation),
        "Comments": (Paragraph(text) for text in chosen.comments.splitlines() if text.strip()),
        **{SECTION_TITLES[name]: part for name, part in sections.items() if name not in chosen.left_out},
    }
    for index, (heading, part) in enumerate(parts.items()):
        with stage(index / len(parts), (index + 1) / len(parts)):
            report_progress(0)
            if found := list(_or_reason(part)):
                blocks += [Heading(heading), *found]
    return Pages(" · ".join(filter(None, [title, chosen.name])), tuple(blocks))


def _or_reason(part: Iterator[Block]) -> Iterator[Block]:
    """As on the screen, the reason stands in for what cannot be shown."""
    try:
        yield from part
    except DataError as error:
        yield Paragraph(str(error), "muted")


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


def _result(document: Document, fit: Fit, notation: Notation) -> Iterator[Block]:
    summary = summarize(document, notation)
    if (count := len(fit.weights)) <= _MOST_TERMS:
        yield Paragraph("", lead=equation_of(fit, notation, count, fit.model.target))
    else:
        yield Paragraph("The Python script prints every weight.", lead=f"The equation has {count:,} terms.")
    facts = [f"Fitted to {describe_rows(document)}."]
    if choices := [text for text, _ in departures(document).values()]:
        facts.append(f"Choices: {'; '.join(choices)}.")
    if split := document.split:
        facts.append(f"The test rows are picked at random, with seed {split.seed}.")
    baselines = {
        t.feature: t.baseline for t in fit.problem.terms.all if t.baseline is not None and not t.times
    }
    facts += [f"The baseline of “{name}” is “{level}”." for name, level in baselines.items()]
    if any(document.table.column(name).kind == "date" for name in fit.model.columns):
        facts.append("Dates count as days since 1970-01-01.")
    yield Paragraph(" ".join(facts))
    if summary.warning:
        yield Paragraph(summary.warning, "warning")
    yield from _or_reason(_weights(document, fit))
    yield from _or_reason(_scores(fit))
    yield fit_figure(fit)


def _scores(fit: Fit) -> Iterator[Block]:
    problem, scores = fit.problem, {"train": fit.metrics}
    note = "No rows are kept for testing, so these scores may be optimistic." * (not problem.split)
    if problem.split:
        try:
            scores["test"] = fit.score_rows(problem.table, problem.test_rows)
            if lost := len(problem.test_rows) - scores["test"].n:
                note = f"Not scored: {count_of(lost, 'test row')}, whose category is in no training row."
        except DataError as error:
            note = f"There is no test score. {error}"
    found = scores.values()
    columns = (
        WorkedColumn("scored on", list(scores)),
        WorkedColumn("rows", [f"{each.n:,}" for each in found]),
        WorkedColumn("R²", [np.nan if each.r2 is None else each.r2 for each in found], decimals=3),
        WorkedColumn("RMSE", [each.rmse for each in found]),
        WorkedColumn("MAE", [each.mae for each in found]),
    )
    yield WorkedTable(columns)
    if note:
        yield Paragraph(note, "muted")


def _data(document: Document, fit: Fit) -> Iterator[Block]:
    """Rows that are left out are counted once, in the result. This describes only those that are fitted."""
    table, model = document.table, document.model
    used = table.only([*model.columns[1:], model.target]).take(fit.problem.rows)
    size = f"The table has {count_of(len(table), 'row')} and {count_of(len(table.columns), 'column')}."
    gaps = [name for name in model.columns if not (table.usable([name]) | table.excluded).all()]
    where = f" Some rows have no usable value in {listed_names(gaps, 10)}." * bool(gaps)
    yield Paragraph(f"{size}{where} These are the model's columns, over the {count_of(fit.n, 'row')} fitted.")
    columns = summary_table(used, model.target, None).columns
    summary = WorkedTable(tuple(column for column in columns if column.heading != "Missing"))
    yield from _shortened(summary, _MOST_TERMS, _MOST_TERMS, "column")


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
    if found.text_tests:
        yield Paragraph(found.text_tests)
    yield Paragraph(found.sentence, "muted")
