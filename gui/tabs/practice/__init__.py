from gui.tabs.practice.exercises import Exercises
from gui.tabs.practice.worksheets import Worksheets

VIEWS = (Exercises, Worksheets)
