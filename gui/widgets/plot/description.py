"""A plot in words, from the layers that it paints."""

from collections import Counter
from typing import TYPE_CHECKING

from engine.tabs.plot_words import AxisWords, PlotWords, as_sentences

if TYPE_CHECKING:
    from gui.widgets.plot.plot import Plot

_MOST_PHRASES = 10
_SIGNS = {"points": "●○◆▲▼✕×", "solid": "━┃│", "dashed": "┅┇", "boxes": "■█□"}
_KINDS = {sign: kind for kind, signs in _SIGNS.items() for sign in signs}  # as in a layer's `look`


def describe(plot: "Plot") -> str:
    """A layer takes its name from the key, unless another layer or entry looks the same."""
    x, y = (AxisWords(a.title, a.tick_scale, a.names, a.counts) for a in (plot.x_axis, plot.y_axis))
    words = PlotWords(x, y, (plot.view_frame.left, plot.view_frame.right))
    title, key = plot.shown_heading
    said = [(layer.look, text) for layer in plot.layers if layer.visible and (text := layer.in_words(words))]
    alike, phrases = Counter(look for look, _ in said), []
    for look, text in said:
        names = [name for sign, colour, name in key if (_KINDS.get(sign), colour) == look]
        phrases.append(f"{names[0]}: {text}" if len(names) == alike[look] == 1 else text)
    if len(phrases) > _MOST_PHRASES:
        phrases[_MOST_PHRASES - 1 : -1] = ["and more"]
    return as_sentences(title, words.axes, *phrases)
