"""Blocks as one HTML file, which needs no other file, no script and no network."""

from base64 import b64encode
from collections.abc import Mapping
from html import escape

from engine.export.printed_table import printed
from engine.progress import report_progress
from engine.working.blocks import Block, Figure, Heading, PageBreak, Pages, Paragraph, WritingSpace
from engine.working.steps import Step, WorkedTable
from gui.theme import PAPER, ROLES
from gui.widgets.typeset import Typeset, typeset_lines

_STYLE = f"""
body {{ font: 16px/1.5 system-ui, sans-serif; color: {PAPER.hex("ink")}; background: {PAPER.hex("paper")};
  max-width: 780px; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere; }}
h2 {{ margin-top: 1.8em; border-bottom: 1px solid {PAPER.hex("border")}; }}
h1, h2, h3, h4 {{ break-after: avoid; }}
h4 {{ margin: 1em 0 0; }}
p {{ white-space: pre-line; margin: 0.5em 0; }}
img {{ max-width: 100%; }}
.step {{ break-inside: avoid; }}
.formula {{ font-size: 1.15em; margin: 0.3em 0 0.3em 1em; }}
.formula img {{ margin: 0.15em 0.3em 0.15em 0; }}
.table {{ overflow-x: auto; margin: 0.8em 0; }}
table {{ border-collapse: collapse; font-size: 0.9em; font-variant-numeric: tabular-nums;
  overflow-wrap: normal; }}
th, td {{ padding: 0.2em 0.8em; text-align: right; border-bottom: 1px solid {PAPER.hex("grid")}; }}
thead, tfoot {{ background: {PAPER.hex("panel")}; font-weight: bold; }}
td {{ white-space: nowrap; }}
.left {{ text-align: left; white-space: normal; }}
@media print {{ body {{ font-size: 12px; margin: 0; padding: 0; }} }}
.ruled {{ height: 2em; border-bottom: 1px solid {PAPER.hex("border")}; }}
.new-page {{ break-before: page; margin-top: 3em; }}
""" + "".join(f".{role} {{ color: {PAPER.hex(role)}; }}" for role in ROLES)


def web_page(pages: Pages, figures: Mapping[Figure, bytes]) -> bytes:
    """`figures` holds each figure as SVG."""
    body = []
    for index, block in enumerate(pages.blocks):
        report_progress(index / len(pages.blocks))
        body.append(_element(block, figures))
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(pages.title)}</title>\n<style>{_STYLE}</style>\n</head>\n"
        f"<body>\n{''.join(body)}\n</body>\n</html>\n"
    ).encode()


def _element(block: Block, figures: Mapping[Figure, bytes]) -> str:
    match block:
        case Heading(text, level):
            return f"<h{level}>{escape(text)}</h{level}>\n"
        case Paragraph(text, tone, ""):
            return f'<p class="{tone}">{escape(text)}</p>\n'
        case Paragraph(text, tone, lead):
            return f'<p><strong class="{tone}">{escape(lead)}</strong> {escape(text)}</p>\n'
        case Step():
            return _step(block)
        case WorkedTable():
            return _table(block)
        case Figure():
            # No white space follows, or two halves would not fit on one line.
            return _image(figures[block], block.title, f"width: {50 if block.half else 100}%")
        case WritingSpace(lines):
            return '<div class="ruled"></div>\n' * lines
        case PageBreak():
            return '<div class="new-page"></div>\n'


def _image(svg: bytes, meaning: str, style: str) -> str:
    source = f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
    return f'<img alt="{escape(meaning)}" style="{style}" src="{source}">'


def _step(step: Step) -> str:
    lines = "<br>".join("".join(map(_piece, line)) for line in typeset_lines(step.tex, PAPER))
    return (
        f'<div class="step"><h4>{escape(step.title)}</h4>\n'
        f'<div class="formula" role="img" aria-label="{escape(step.tex)}">{lines}</div>\n'
        f'<p class="muted">{escape(step.sentence)}</p></div>\n'
    )


def _piece(piece: Typeset) -> str:
    style = f"width: {piece.width:.3f}em; vertical-align: {piece.ascent - piece.height:.3f}em"
    return _image(piece.svg.encode(), "", style)


def _table(worked: WorkedTable) -> str:
    table = printed(worked)
    sides = [' class="left"' if left else "" for left in table.on_left]

    def part(name: str, lines: list[list[str]], tag: str = "td") -> str:
        cells = (
            "".join(f"<{tag}{side}>{escape(cell)}</{tag}>" for side, cell in zip(sides, line, strict=True))
            for line in lines
        )
        return f"<{name}>\n" + "".join(f"<tr>{line}</tr>\n" for line in cells) + f"</{name}>\n"

    parts = part("thead", [table.headings], "th") + part("tbody", table.body) + part("tfoot", table.footer)
    return f'<div class="table"><table>\n{parts}</table></div>\n'
