"""All that a user has made, as one immutable value, and the words for what of it would be lost."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.data.limits import check_bytes, check_shape
from engine.document.document import Document, Scene
from engine.document.settings.practice import PracticeSettings
from engine.errors import DataError
from engine.numbers import count_of

_BYTES_A_BAD_CELL = 100


@dataclass(frozen=True)
class Work:
    """All that a user has made: what one undo step restores, and one project file holds.

    The table, the model and the kept models belong to the data. The scenes and all of Practice outlive them.
    A new kind of work needs a field here, and a line in `missing_from`.
    """

    document: Document
    scenes: tuple[Scene, ...] = ()

    @property
    def practice(self) -> PracticeSettings:
        return self.document.settings.practice

    def with_data(self, document: Document) -> "Work":
        """Practice stays as it is, unless the document brings an exercise of its own."""
        brought = document.settings.practice
        practice = (
            self.practice if brought == PracticeSettings() else brought.with_answers(self.practice.answers)
        )
        return replace(
            self, document=with_practice(document, replace(practice, homeworks=self.practice.homeworks))
        )

    def repeating(self, before: "Work", after: "Work") -> "Work | None":
        """With the change of scenes or answers between these two. None if that does not apply here."""
        if before.document == after.document:
            return replace(self, scenes=after.scenes) if self.scenes == before.scenes else None
        was, now = before.practice.answers, after.practice.answers
        if was == now or before.document.table is not after.document.table:
            return None
        lines = {(each.sheet, each.line) for each in set(was) ^ set(now)}
        if any((each.sheet, each.line) in lines for each in set(was) ^ set(self.practice.answers)):
            return None
        practice = self.practice.at_exercise_of(after.practice).following(before.practice, after.practice)
        return replace(self, document=self.document.with_settings(practice))

    def missing_from(self, copies: Sequence["Work"]) -> list[str]:
        """The names of what takes effort to make again, and is in none of these copies."""
        document, names = self.document, []
        if all(copy.document.table is not document.table for copy in copies):
            title = f" “{document.table.title}”" if document.table.title else ""
            names.append(f"your version of the table{title}")
        kept = set(document.settings.regularization.kept)
        if kept := kept.difference(*(copy.document.settings.regularization.kept for copy in copies)):
            names.append(count_of(len(kept), "kept model"))
        if self.scenes and all(copy.scenes != self.scenes for copy in copies):
            count = len({scene.lesson for scene in self.scenes})
            lessons = count_of(count, "lesson") if count > 1 else "lesson"
            names.append(f"your {lessons} of {count_of(len(self.scenes), 'scene')}")
        if document.settings.report.comments not in (
            "",
            *(c.document.settings.report.comments for c in copies),
        ):
            names.append("your comments for the report")
        answers = {(each.sheet, each.line, each.text) for each in self.practice.answers if each.text}
        answers -= {(each.sheet, each.line, each.text) for copy in copies for each in copy.practice.answers}
        for homework in self.practice.homeworks:
            if given := {answer for answer in answers if answer[0].startswith(homework.cover)}:
                names.append(f"your answers to “{homework.title}”")
                answers -= given
        if answers:
            names.append(count_of(len(answers), "practice answer"))
        if self.practice.own_numbers not in (None, *(copy.practice.own_numbers for copy in copies)):
            names.append("your own numbers for an exercise")
        return names

    def same_choices(self, other: "Work") -> bool:
        """Whether the model and the controls that go with the data are alike."""
        theirs = with_practice(other.document, self.practice)
        return only_moved(self.document, replace(theirs, table=self.document.table))

    def same_as(self, other: "Work") -> bool:
        """Whether they differ only in where the user is looking."""
        return only_moved(self.document, other.document) and replace(other, document=self.document) == self

    def sizes(self) -> dict[int, int]:
        """The bytes of each large part, by its identity, since tables share their columns."""
        sizes = {id(scene.picture): len(scene.picture) for scene in self.scenes if scene.picture}
        for table in {
            self.document.table,
            *(each.table for scene in self.scenes for each in scene.documents),
        }:
            for array in (table.row_numbers, table.excluded, *(column.values for column in table.columns)):
                sizes[id(array)] = array.nbytes
            for column in table.columns:
                sizes[id(column.bad_cells)] = _BYTES_A_BAD_CELL * len(column.bad_cells)
        return sizes

    def check_size(self) -> None:
        """What could not be saved is refused when it is made."""
        try:
            check_shape(len(self.document.table), len(self.document.table.columns))
        except DataError as error:
            raise DataError(f"That would make the table too large. {error}") from None
        try:
            check_bytes(sum(self.sizes().values()) if self.scenes else 0)
        except DataError as error:
            raise DataError(f"With its scenes, the project would be too large to save. {error}") from None


def with_practice(document: Document, practice: PracticeSettings) -> Document:
    return document if document.settings.practice == practice else document.with_settings(practice)


def only_moved(before: Document, after: Document) -> bool:
    """Whether at most the exercise, the column or the pair of columns on show is another."""
    was, now = before.settings, after.settings
    practice = replace(
        now.practice, exercise=was.practice.exercise, seed=was.practice.seed, question=was.practice.question
    )
    data = replace(now.data, column=was.data.column, pair=was.data.pair)
    return after.with_settings(practice).with_settings(data) == before
