from gui.tabs.practice.exercises import ExercisesView
from gui.tabs.practice.worksheets import WorksheetsView

VIEWS = (ExercisesView, WorksheetsView)
