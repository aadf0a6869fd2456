"""What one press sets going: a view that plays, or a sweep of α, the degree or the sample."""

import math

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal
from shiboken6 import isValid

from engine.document.document import Scene
from engine.project.changes import sweep_frames, sweep_seconds, swept
from gui.state.workspace import Workspace
from gui.tabs.area import TabArea
from gui.widgets.playable import Playable

BY_THE_CLICKER = "Go on in the scene"  # the label of its edits
_FRAME = 16  # milliseconds
_LONGEST_PAUSE = 0.1  # seconds. A slow computer shows a sweep slowly, and skips none of it


class Motion(QObject):
    """The movement that ends a scene. It is `running` from `start` to `stop`, even if the view is paused."""

    finished = Signal()

    def __init__(self, workspace: Workspace, tabs: TabArea) -> None:
        super().__init__(workspace)
        self._workspace, self._tabs = workspace, tabs
        self._scene: Scene | None = None
        self._playing: Playable | None = None
        self._frame, self._seconds = 0, 0.0
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, interval=_FRAME, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def running(self) -> bool:
        return self._scene is not None

    def start(self, scene: Scene) -> bool:
        """False if the scene has nothing to move."""
        view = self._tabs.view
        if scene.sweep:
            self._scene, self._frame, self._seconds = scene, 0, 0.0
            self._clock.start()
            self._timer.start()
            self.pass_time(_FRAME / 1000)
        elif scene.play and isinstance(view, Playable):
            view.play(-1 if scene.last_step is None else scene.last_step)
            if view.playing:
                self._scene, self._playing = scene, view
                view.finished.connect(self.finished)
        return self.running

    def stop(self) -> None:
        view, self._scene, self._playing = self._playing, None, None
        self._timer.stop()
        if view and isValid(view):
            view.finished.disconnect(self.finished)
            view.pause()

    def _tick(self) -> None:
        seconds = min(self._clock.restart() / 1000, _LONGEST_PAUSE)
        if not self._tabs.view.busy:
            self.pass_time(seconds)

    def pass_time(self, seconds: float) -> None:
        assert self._scene
        start, sweep = self._scene.document, self._scene.sweep
        assert sweep
        self._seconds += seconds
        frame = math.ceil(self._seconds / sweep_seconds(start, sweep) * sweep_frames(start, sweep))
        if frame > sweep_frames(start, sweep):
            self.finished.emit()
        elif frame != self._frame:
            self._frame = frame
            document = swept(self._workspace.document, start, sweep, frame)
            self._workspace.edit(BY_THE_CLICKER, document, dragging=True)
