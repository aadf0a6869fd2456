from engine.project.document import Document
from engine.project.settings.regularization import RegularizationSettings
from engine.teaching.fit_picture import FitPicture, fit_picture
from engine.teaching.notation import Notation
from gui.view import View
from gui.widgets.fit_plot import FitPlot


class Overview(View[RegularizationSettings, FitPicture]):
    id = "overview"
    title = "Overview"
    settings_type = RegularizationSettings

    def build(self) -> None:
        self.plot = FitPlot()
        self.body.addWidget(self.plot, 1)
        self.link(self.plot.rows)

    @staticmethod
    def compute(document: Document, notation: Notation) -> FitPicture:
        return fit_picture(document.fit())

    def draw(self, result: FitPicture) -> None:
        self.plot.show_fit(result, residuals=True)
        self.say("The data, and the line that fits them best.")
