"""Any picture to the clipboard, a PNG file or an SVG file."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QPoint, QRectF, Qt
from PySide6.QtGui import QAction, QImage, QKeySequence, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication, QGraphicsView, QWidget

from engine.files import write_whole
from gui.state.workspace import workspace_of
from gui.theme import FONT, theme
from gui.widgets.dialogs import ask_where_to_save

_SHARPNESS = 2


def paint_picture(widget: QWidget, painter: QPainter) -> None:
    painter.fillRect(widget.rect(), theme().colour("paper"))
    if isinstance(widget, QGraphicsView):
        widget.scene().render(painter, QRectF(widget.rect()), QRectF(widget.rect()))
    else:
        widget.render(painter, QPoint(), renderFlags=QWidget.RenderFlag.DrawChildren)


def picture_image(widget: QWidget) -> QImage:
    image = QImage(widget.size() * _SHARPNESS, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_SHARPNESS)
    with QPainter(image) as painter:
        paint_picture(widget, painter)
    return image


def picture_png(widget: QWidget) -> bytes:
    buffer = QBuffer()
    picture_image(widget).save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def picture_svg(widget: QWidget) -> bytes:
    buffer, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default cannot clip
    generator.setOutputDevice(buffer)
    generator.setSize(widget.size())
    generator.setViewBox(widget.rect())
    generator.setTitle(widget.accessibleName())
    generator.setDescription("Drawn by Regression Lab")
    generator.setResolution(widget.logicalDpiX())  # or the axes are misplaced
    with QPainter(generator) as painter:
        paint_picture(widget, painter)
    # A program that lacks the font would otherwise replace it with one that has serifs.
    named, real = f'font-family="{FONT}"', f"font-family=\"'{FONT}', sans-serif\""
    return bytes(buffer.data().data()).replace(named.encode(), real.encode())


def save_picture(widget: QWidget, path: Path) -> None:
    content = picture_svg(widget) if path.suffix.lower() == ".svg" else picture_png(widget)
    workspace = workspace_of(widget)
    workspace.write(
        "Saving the picture",
        path,
        partial(write_whole, path, content),
        lambda _: workspace.announce(f"Saved the picture as {path.name}.", "good"),
    )


class PictureAction(QAction):
    def __init__(self, text: str, widget: QWidget, suffix: str) -> None:
        super().__init__(text, widget)
        self._suffix = suffix
        self.triggered.connect(self._export)
        widget.addAction(self)

    def _export(self) -> None:
        widget, suffix = self.parent(), self._suffix
        assert isinstance(widget, QWidget)
        if not suffix:
            QApplication.clipboard().setImage(picture_image(widget))
        elif path := ask_where_to_save(widget, "Save the picture", f"plot{suffix}"):
            save_picture(widget, path)


def add_picture_actions(widget: QWidget) -> None:
    """The widget's `actions()` then copy and save it."""
    copy = PictureAction("Copy picture", widget, "")
    copy.setShortcut(QKeySequence.StandardKey.Copy)
    copy.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    PictureAction("Save picture as PNG…", widget, ".png")
    PictureAction("Save picture as SVG…", widget, ".svg")
