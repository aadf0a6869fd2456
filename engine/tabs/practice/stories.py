"""The settings in which variants are told. Their order is part of what a seed means."""

from collections.abc import Sequence
from typing import NamedTuple

# A story, what x and y are, and whether y rises with x.
PAIRS = (
    ("Five students noted their hours of revision and their marks.", ("hours", "mark"), True),
    ("Five seedlings were measured at different ages.", ("weeks", "height"), True),
    ("A shop compared its adverts with its sales in five weeks.", ("adverts", "sales"), True),
    ("Five vans of one model were sold at different ages.", ("years", "price"), False),
    ("A café counted the soups that it sold on five days.", ("temperature", "soups"), False),
    ("Five typists timed one page after some lessons.", ("lessons", "minutes"), False),
)


class Feature(NamedTuple):
    name: str
    weights: Sequence[float]
    values: Sequence[float]


# A story, its possible intercepts, and its features.
PREDICTIONS = (
    (
        "A flat's monthly rent is predicted from three features.",
        range(150, 401, 50),
        (
            Feature("area", range(6, 13), range(30, 91, 5)),
            Feature("rooms", range(20, 61, 5), range(2, 5)),
            Feature("km to centre", range(-25, -9, 5), (1.5, 2, 2.5, 3, 4, 6)),
        ),
    ),
    (
        "An exam mark is predicted from three features.",
        range(25, 41),
        (
            Feature("hours", (1.5, 2, 2.5), range(6, 15)),
            Feature("classes missed", (-3, -2.5, -2, -1.5), range(2, 7)),
            Feature("past papers", (1.5, 2.5, 3, 4), range(3, 6)),
        ),
    ),
    (
        "The minutes that a delivery takes are predicted from three features.",
        range(8, 16),
        (
            Feature("km", (1.2, 1.5, 1.8, 2.5), range(4, 21)),
            Feature("years of driving", (-0.8, -0.5, -0.4), range(2, 11)),
            Feature("stops", range(3, 7), range(3, 8)),
        ),
    ),
)

SERIES = (
    "A lab predicts a sensor's reading from its age. The rows are in time order.",
    "A town predicts its use of water from its population. The rows are in time order.",
    "A firm predicts its sales from its number of shops. The rows are in time order.",
)

# Each takes the number of features.
FEW_MATTER = (
    "Of {} words counted in reviews, about 10 affect the rating.",
    "A plant logs {} sensors, and about 10 bear on its yield.",
    "A lab measures {} proteins, and wants the 10 or so that matter.",
    "A bank has {} facts on each client, and most are irrelevant.",
)
MANY_MATTER = (
    "{} nearby weather stations each say a little about a river's flow.",
    "{} related body measurements each add a little to a prediction of weight.",
    "{} overlapping survey questions each bear a little on satisfaction.",
    "{} prices that move together each have a small effect on costs.",
)
