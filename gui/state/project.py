"""Where the open work came from, and so which of it exists nowhere else."""

from dataclasses import dataclass
from pathlib import Path

from engine.files import same_file
from engine.project.file.fingerprint import fingerprint
from engine.project.work import Work


@dataclass(frozen=True)
class SavedFile:
    """A project file as this window last read or wrote it. `work` is None if that was before a crash."""

    path: Path
    fingerprint: str | None
    work: Work | None = None

    @property
    def intact(self) -> bool:
        return fingerprint(self.path) == self.fingerprint


@dataclass(eq=False)
class Project:
    """One opening of data, and the files behind it. Its identity tells a new table from an edited one.

    Undoing an "open" brings the earlier project back, path and all.
    """

    opened: Work | None = None  # an example or a table file, which can be opened again
    file: SavedFile | None = None  # where Save writes
    earlier_file: SavedFile | None = None  # may hold the scenes and answers that came along
    data_path: Path | None = None

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    def unsaved(self, work: Work) -> bool:
        """The model and the controls count only in a saved project."""
        if self.file:
            return not (self.file.work and work.same_as(self.file.work) and self.file.intact)
        return bool(self.losses(work))

    def losses(self, work: Work, successor: Work | None = None) -> list[str]:
        """The names of what would be lost if `successor`, or nothing, took the work's place."""
        file = self.file or self.earlier_file
        saved = file.work if file and file.intact else None
        names = work.missing_from([copy for copy in (self.opened, saved, successor) if copy])
        if self.file and saved and not names and not work.same_choices(saved):
            return ["your changes to the model and the settings"]
        return names or (
            ["your latest changes"] if not successor and self.file and self.unsaved(work) else []
        )

    def uses(self, path: Path) -> bool:
        return any(same_file(path, own) for own in (self.path, self.data_path) if own)
