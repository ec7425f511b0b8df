"""Stepping arrays of boards."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _native
from ._arguments import Count, Path, Progress, Reading, Schedule, limits
from ._pattern import Pattern


def evolve(
    boards: ArrayLike,
    generations: Count = 1,
    *,
    every: Count | None = None,
    rule: Path = "B3/S23",
    wrap: bool = True,
    threads: Count | None = None,
    memory: Count | None = None,
    progress: Progress = False,
) -> NDArray[np.uint8]:
    """Steps each board of an array of shape (..., H, W), and returns a new one of `uint8`.

    With `every`, the result gains a first axis, which has generations 0, `every`, 2 * `every` and
    so on, and always the last. Opposite edges are joined; with `wrap=False`, all past them is dead.
    A rule with B0 needs joined edges.
    """
    each = boards if isinstance(boards, list | tuple) else [boards]
    if any(isinstance(board, Pattern) for board in each):
        raise TypeError("evolve steps arrays; a pattern has step(), or give its to_numpy()")
    array = _arrays.numbers("the boards", boards)
    if array.ndim < 2 or 0 in array.shape[-2:]:
        raise ValueError(f"boards have the shape (..., height, width), not {array.shape}")
    schedule = Schedule.of(generations, 1 if every is None else every)
    first = schedule.last if every is None else 0
    shape = array.shape if every is None else (schedule.frames, *array.shape)
    reading = Reading(rule, torus=bool(wrap), grid=not wrap)
    allowed = limits(threads, memory, progress)

    allowed.check_room(f"a result of shape {shape}", math.prod(shape))
    states = _arrays.flat("a state", array, np.uint8, allowed)
    frames = np.empty(shape, np.uint8)
    height, width = array.shape[-2:]
    timing = (first, schedule.every, schedule.last)
    _native.evolve(states, (width, height), timing, frames.reshape(-1), reading, allowed)
    return frames
