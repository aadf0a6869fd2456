"""Which steps to draw and to stop at. Most happens early in a run, so everything here is geometric."""

import math

import numpy as np

from engine.arrays import Floats, Ints

EVERY_STEP = 40  # the first steps are all drawn, each with a marker

_MOST_DRAWN = 200
_KNEE = 2.0  # steps, about where playback starts to gather speed
_GROWTH = 0.8  # a second
_LEISURELY = 6.0  # seconds
_GHOSTS = (1, 2, 3, 4, 6, *(round(10 * 1.9**power) for power in range(19)))
_STOPS = (0, 1, 2, 3, 5, *(digit * 10**power for power in range(1, 8) for digit in (1, 3)))


def drawn_steps(last: int) -> Ints:
    """The gaps are odd, so that a path that changes sides at every step is still drawn as a zigzag."""
    if last <= _MOST_DRAWN:
        return np.arange(last + 1)
    gaps = np.diff(np.geomspace(EVERY_STEP, last, _MOST_DRAWN - EVERY_STEP)).astype(np.int64) | 1
    later = EVERY_STEP + np.cumsum(gaps)
    return np.concatenate([np.arange(EVERY_STEP + 1), later[later < last], [last]])


def next_stop(step: int, by: int, last: int) -> int | None:
    """Where one press of the clicker leads: a dozen presses cover 20,000 steps."""
    stops = range(last + 1) if last <= 12 else [*(stop for stop in _STOPS if stop < last), last]
    if by > 0:
        return next((stop for stop in stops if stop > step), None)
    return next((stop for stop in reversed(stops) if stop < step), None)


def ghost_steps(step: int) -> Ints:
    """The earlier steps whose lines stay behind on the data."""
    return np.array([each for each in _GHOSTS if each < step], dtype=np.int64)


def window(position: float, last: int) -> int:
    """How many steps a history shows. It widens in jumps, so that the early steps can be seen."""
    return max(min(next(stop for stop in _STOPS if stop >= max(position, 10)), last), 1)


def log_steps(times: Floats) -> Floats:
    """Places on a log axis. The start has none, so it goes a little to the left of step 1."""
    return np.where(times < 1, 0.35 * (times - 1), np.log10(np.maximum(times, 1)))


def share_at(position: float, last: int) -> float:
    """How far through the playback this is, from 0 to 1."""
    return math.log1p(position / _KNEE) / math.log1p(max(last, 1) / _KNEE)


def position_at(share: float, last: int) -> float:
    return min(_KNEE * math.expm1(share * math.log1p(last / _KNEE)), last)


def duration(last: int) -> float:
    """Seconds of playback: twelve for 20,000 steps. A short run is slowed, to give time to see it."""
    length = math.log1p(last / _KNEE)
    return max(length / _GROWTH, min(2 * length / _GROWTH, _LEISURELY))


def later(position: float, seconds: float, last: int) -> float:
    return position_at(min(share_at(position, last) + max(seconds, 0.0) / duration(last), 1.01), last)
