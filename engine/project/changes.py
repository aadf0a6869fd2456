"""What a press of the clicker does to a scene's document."""

from dataclasses import fields, replace
from typing import Any, assert_never

import numpy as np

from engine.arguments import LAST_SEED
from engine.document.document import Document, Scene, Sweep
from engine.document.generating import regenerated

_SECONDS_FOR_ALPHA = 6.0
_SECONDS_A_FRAME = {"degree": 0.7, "sample": 0.6}
_ALPHA_FRAMES = 360
_NEARLY_ZERO = 1e-5  # of the other end, since α moves by equal ratios


def sweep_frames(start: Document, sweep: Sweep) -> int:
    """How many changes lead from the start to the end."""
    match sweep.what:
        case "alpha":
            return _ALPHA_FRAMES
        case "degree":
            return max(abs(round(sweep.to) - start.model.degree), 1)
        case "sample":
            return round(sweep.to)
        case _:
            assert_never(sweep.what)


def sweep_seconds(start: Document, sweep: Sweep) -> float:
    if sweep.what == "alpha":
        return _SECONDS_FOR_ALPHA
    return sweep_frames(start, sweep) * _SECONDS_A_FRAME[sweep.what]


def swept(now: Document, start: Document, sweep: Sweep, frame: int) -> Document:
    """`now` at this frame of a sweep that began at `start`. Whatever else the lecturer changed stays."""
    share = frame / sweep_frames(start, sweep)
    match sweep.what:
        case "alpha":
            return now.with_model(alpha=_alpha_between(start.model.alpha, sweep.to, share))
        case "degree":
            return now.with_model(degree=round(start.model.degree + share * (sweep.to - start.model.degree)))
        case "sample":
            if not (frame and start.table.recipe and now.table.recipe):
                return now if frame else now.with_table(start.table)
            seed = (start.table.recipe.seed + frame) % LAST_SEED
            return regenerated(now, replace(now.table.recipe, seed=seed))[0]
        case _:
            assert_never(sweep.what)


def _alpha_between(first: float, last: float, share: float) -> float:
    if share in (0, 1) or first == last:
        return last if share else first
    low, high = np.log([end or max(first, last) * _NEARLY_ZERO for end in (first, last)])
    return float(f"{np.exp(low + share * (high - low)):.3g}")


def with_difference(now: Document, before: Document, after: Document) -> Document:
    """`now` with whatever differs between these two, so that a point which was dragged stays where it is."""
    if before.table is not after.table or before.table.names != now.table.names:
        return after
    settings = now.settings
    for tab in fields(settings):
        settings = settings.including(
            _changed(*(getattr(each.settings, tab.name) for each in (now, before, after)))
        )
    model = now.model if before.model == after.model else after.model
    return replace(now, model=model, settings=settings, split=after.split)


def _changed(now: Any, before: Any, after: Any) -> Any:
    names = [each.name for each in fields(now) if getattr(before, each.name) != getattr(after, each.name)]
    return replace(now, **{name: getattr(after, name) for name in names})


def at_ending(now: Document, scene: Scene) -> Document:
    """As the scene's last press leaves it."""
    if scene.sweep:
        now = swept(now, scene.document, scene.sweep, sweep_frames(scene.document, scene.sweep))
    return with_difference(now, scene.document, scene.then) if scene.then else now


def before_ending(now: Document, scene: Scene) -> Document:
    if scene.then:
        now = with_difference(now, scene.then, scene.document)
    return swept(now, scene.document, scene.sweep, 0) if scene.sweep else now
