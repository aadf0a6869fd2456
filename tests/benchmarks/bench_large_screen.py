"""Whatever can be dragged, in every view, on a 4K screen: a window of 1920×1080 at scale 2.

Qt reads the scale only as it starts, so the frames are timed in a process of their own.
"""

import math
import os
from dataclasses import replace
from functools import partial

import numpy as np

from engine.tabs.residuals.assumptions import breaking_example
from tests.benchmarks.harness import Figure, bare_frame_time, frame_time, in_a_new_process

FRAMES = 40
# Auto has 392 rows and one feature, and diabetes has 442 rows and ten.
DATA = (("auto", {}), ("diabetes", {"penalty": "lasso", "alpha": 100.0}))


def swing(frame):
    """From 0 to 1 and back."""
    return (1 - math.cos(frame / 7)) / 2


def slide(lab, track):
    track.setSliderDown(True)
    time = frame_time(
        lambda frame: track.setValue(round((0.1 + 0.8 * swing(frame)) * track.maximum())),
        lab.workspace,
        FRAMES,
    )
    track.setSliderDown(False)
    return time


def drag(lab, plot, x, y):
    low, high = plot.view_frame.bottom, plot.view_frame.top
    before = lab.document
    lab.mouse(plot, "press", x, y)
    time = frame_time(
        lambda frame: lab.mouse(plot, "move", x, low + (0.2 + 0.6 * swing(frame)) * (high - low)),
        lab.workspace,
        FRAMES,
    )
    lab.mouse(plot, "release", x, y)
    lab.settle()
    assert lab.document is not before
    return time


def gestures(lab):
    """The name of each gesture that the present view offers, and a function that times it."""
    from gui.widgets.plot.plot import Plot
    from gui.widgets.plot.points import Handle, Rows
    from gui.widgets.plot_3d import Plot3D
    from gui.widgets.slider import Slider

    def shown(kind):
        return [each for each in lab.view.findChildren(kind) if each.isVisible() and each.isEnabled()]

    found = {slider.name: partial(slide, lab, slider.track) for slider in shown(Slider)}
    for plot in shown(Plot):
        for layer in (layer for layer in plot.layers if layer.visible):
            if isinstance(layer, Handle) and np.isfinite(layer.x):
                found["a handle"] = partial(drag, lab, plot, layer.x, layer.y)
            elif isinstance(layer, Rows) and layer.on_move and len(layer.x):
                found["a point"] = partial(drag, lab, plot, layer.x[0], layer.y[0])
    for plot in shown(Plot3D):
        found["turning"] = partial(frame_time, lambda _, plot=plot: plot.turn(3, 0), frames=FRAMES)
    return found


def time_every_view():
    from gui.startup.launch import warm_up
    from gui.startup.system import give_back_freed_memory
    from tests.lab import Lab

    give_back_freed_memory()
    lab, times = Lab((1920, 1080)), {}
    assert lab.window.devicePixelRatio() == 2
    warm_up().join()
    views = [(tab.id, view) for tab in lab.window.tabs.values() for view in tab.view_types.values()]
    for example, model in DATA:
        for tab, view in views:
            document = lab.document_of(example, **(model if tab == "regularization" else {}))
            if view.id == "overfitting" and model:  # ten features' powers are a wait, and not a frame
                document = lab.document_of("sine", penalty="ridge", alpha=0.01)
            document = document.with_settings(replace(document.settings.data, click="add"))
            lab.open(document)
            lab.go(tab, view.id)
            for name in gestures(lab):
                times[f"“{view.title}”, {name}, {len(document.table)} rows"] = gestures(lab)[name]()
                lab.open(document)
    lab.open(breaking_example("equal variance"))
    for tab, view in (("data", "table"), ("residuals", "assumptions")):
        title = lab.go(tab, view).title
        times[f"“{title}”, the generator's noise"] = slide(lab, lab.window.generator_bar.knobs["noise"].track)
    bare = bare_frame_time(400, (1920, 1080))
    lab.close()
    return times, bare


def figures():
    times, bare = in_a_new_process(time_every_view, environment=os.environ | {"QT_SCALE_FACTOR": "2"})
    for name, time in times.items():
        yield Figure(f"At 4K: {name}", time, "bare pyqtgraph, 400 points", bare, at_most=16)
