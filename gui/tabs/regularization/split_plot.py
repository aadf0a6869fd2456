"""Which rows train, which validate and which test."""

import numpy as np

from engine.tabs.regularization.choosing import SplitPicture, Use
from gui.theme import Colour, theme
from gui.widgets.plot.areas import Boxes
from gui.widgets.plot.labels import Labels, Tag
from gui.widgets.plot.plot import Plot

_LOOKS: dict[Use, tuple[Colour, float, str]] = {
    "training": ("data", 0.25, "▒"),
    "validation": ("test", 0.9, "█"),
    "test": ("muted", 0.0, "□"),
}


class SplitPlot(Plot):
    def __init__(self) -> None:
        super().__init__("The split of the rows", grid=False)
        self.picture: SplitPicture | None = None
        self.blocks = {
            use: Boxes(self, colour, opacity, outline=0 if opacity else 1.5)
            for use, (colour, opacity, _) in _LOOKS.items()
        }
        self.words = Labels(self)
        for axis in (self.x_axis, self.y_axis):
            axis.setPen(theme().colour("paper", 0))

    def show_split(self, picture: SplitPicture) -> None:
        if picture is self.picture:
            return
        self.picture = picture
        for use, boxes in self.blocks.items():
            index, start, end = np.reshape(picture.blocks[use], (-1, 3)).T
            depth = picture.rounds if use == "test" else 1
            boxes.set(start, -index - 0.1, end, -index - depth + 0.1)
        key = [
            (sign, colour, picture.names[use])
            for use, (colour, _, sign) in _LOOKS.items()
            if picture.names[use]
        ]
        self.set_heading(picture.title, key)
        self.set_axes(
            "shuffled rows" + ", with one fit for each bar" * (picture.rounds > 1), "", "hidden", "hidden"
        )
        tests = picture.blocks["test"][:1]
        self.words.set(
            Tag((start + end) / 2, -picture.rounds / 2, "test", "ink", (0, 0)) for _, start, end in tests
        )
        self.frame((-0.002 * picture.rows, 1.002 * picture.rows), (-picture.rounds, 0))
        self.setMaximumHeight(
            max(self.minimumHeight(), theme().text_size * (5 if picture.rounds == 1 else 14))
        )
