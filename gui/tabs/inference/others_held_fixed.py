"""The added-variable plot, built in steps that move."""

import math

from engine.tabs.inference.others_held_fixed import OthersHeldFixedPage, others_held_fixed_page
from gui.tabs.inference.base import MovingView
from gui.theme import theme
from gui.widgets.plot.lines import Line, Rule
from gui.widgets.plot.plot import Key, Plot, span
from gui.widgets.plot.points import Rows
from gui.widgets.text import Button
from gui.widgets.working import Working

_MOVE, _REST = 1.2, 1.3  # seconds
_MOST_MOVING = 200_000  # points


class OthersHeldFixedView(MovingView[OthersHeldFixedPage]):
    id = "others-held-fixed"
    title = "Others held fixed"
    compute = staticmethod(others_held_fixed_page)

    def build(self) -> None:
        super().build()
        self.controls.add(Button("Play", self.toggle_play, primary=True))
        self.controls.add(self.term)
        self.plot, self.working = Plot("The added-variable plot"), Working(sentences=False)
        self.zero = Rule(self.plot, "muted", 1)
        self.rows = Rows(self.plot)
        self.alone, self.line = Line(self.plot, "ink", 2, dashed=True), Line(self.plot, "fit", 3)
        self.link(self.rows)
        self.working.setMaximumWidth(26 * theme().text_size)
        self.panels.addWidget(self.plot, 5)
        self.panels.addWidget(self.working, 3)
        self.step_bar.back.action = lambda: self.advance(-1)
        self.step_bar.forward.action = lambda: self.advance(1)

    @property
    def seconds(self) -> float:
        return (_MOVE + _REST) * self.last_step

    def advance(self, by: int) -> bool:
        if self.result is None or not 0 <= self.step + by < self.step_count:
            return False
        self.glide_to(self.step + by, _MOVE * (len(self.result.row_numbers) <= _MOST_MOVING))
        return True

    def between(self, start: float, end: int, share: float) -> float:
        """Each move eases in and out. When there are several, the picture rests between them."""
        whole, part = divmod(start + (end - start) * share, 1)
        if abs(end - start) <= 1:
            return start + (end - start) * share**2 * (3 - 2 * share)
        part = max(0.0, part * (_MOVE + _REST) - _REST) / _MOVE
        return whole + part**2 * (3 - 2 * part)

    def caption(self, result: OthersHeldFixedPage, position: float) -> str:
        return result.steps[math.ceil(position)].title

    def draw(self, result: OthersHeldFixedPage) -> None:
        self.show_term(result.term, result.caveat)
        self.step_count = len(result.steps)

    def draw_step(self, result: OthersHeldFixedPage, step: int) -> None:
        self.working.show_steps(result.steps, step)
        self.say(result.steps[step].sentence)
        super().draw_step(result, step)

    def draw_motion(self, result: OthersHeldFixedPage, position: float) -> None:
        stage, first, last = result.stage_at(position), position == 0, position == self.last_step
        self.plot.set_axes(
            *result.axes[math.ceil(position)], "date" if result.x_is_date and position <= 1 else "number"
        )
        key: Key = [("━", "fit", result.line_name)] if last else []
        key += [("┅", "ink", result.alone_name)] if first or last else []
        self.plot.set_heading(key=[("●", "data", "data"), *key])
        self.rows.set_rows(stage.x, stage.y, result.row_numbers)
        self.zero.set(x=0 if position >= 2 else None, y=0 if position >= 1 else None)
        self.alone.set(*result.alone if first else result.alone_again)
        self.alone.set_visible(first or last)
        self.line.set(*result.line)
        self.line.set_visible(last)
        self.plot.frame(span(stage.across), span(stage.up))
