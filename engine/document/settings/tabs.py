from dataclasses import dataclass, field, fields, replace
from typing import TypeVar

from engine.document.settings.data import DataSettings
from engine.document.settings.descent import DescentSettings
from engine.document.settings.inference import InferenceSettings
from engine.document.settings.least_squares import LeastSquaresSettings
from engine.document.settings.practice import PracticeSettings
from engine.document.settings.regularization import RegularizationSettings
from engine.document.settings.report import ReportSettings
from engine.document.settings.residuals import ResidualsSettings

Settings = TypeVar("Settings")


@dataclass(frozen=True)
class TabSettings:
    """The choices of every tab.

    A column that a setting names may have gone since, so whatever reads one falls back to a default.
    """

    data: DataSettings = field(default_factory=DataSettings)
    least_squares: LeastSquaresSettings = field(default_factory=LeastSquaresSettings)
    descent: DescentSettings = field(default_factory=DescentSettings)
    residuals: ResidualsSettings = field(default_factory=ResidualsSettings)
    inference: InferenceSettings = field(default_factory=InferenceSettings)
    regularization: RegularizationSettings = field(default_factory=RegularizationSettings)
    practice: PracticeSettings = field(default_factory=PracticeSettings)
    report: ReportSettings = field(default_factory=ReportSettings)

    def of(self, kind: type[Settings]) -> Settings:
        settings: Settings = getattr(self, _FIELD_OF[kind])
        return settings

    def including(self, settings: object) -> "TabSettings":
        return replace(self, **{_FIELD_OF[type(settings)]: settings})  # type: ignore[arg-type]


_FIELD_OF: dict[object, str] = {tab.type: tab.name for tab in fields(TabSettings)}
