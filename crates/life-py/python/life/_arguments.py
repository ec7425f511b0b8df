"""Checking arguments, and putting them into the forms that the native half takes."""

import math
import operator
import os
import sys
from collections.abc import Callable, Iterable
from typing import NamedTuple, SupportsIndex, TypeAlias

from . import _native

Count: TypeAlias = SupportsIndex | float
Path: TypeAlias = str | os.PathLike[str]
Progress: TypeAlias = bool | Callable[[float], object]
Grid: TypeAlias = bool | tuple[int, int]
View: TypeAlias = tuple[int, int, int, int]

LAST_GENERATION = 2**121
# From one end of the coordinates to the other.
LONGEST_DISTANCE = 2**123
LARGEST_SEED = 2**64 - 1
MOST_THREADS = 4096
DEFAULT_MEMORY = _native.default_memory()


class Box(NamedTuple):
    """A rectangle of cells, from its top-left one. x runs to the right, and y down."""

    x: int
    y: int
    width: int
    height: int


def whole(name: str, value: Count, least: int, most: int) -> int:
    """A float such as 1e6 will do, unless it is too large to be exact."""
    if isinstance(value, float):
        if not (value.is_integer() and abs(value) <= 2**53):
            raise ValueError(f"{name} must be an exact whole number, such as 10**30, not {value}")
        value = int(value)
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if number < least:
        raise ValueError(f"{name} must be at least {_short(least)}")
    if number > most:
        raise ValueError(f"{name} must be at most {_short(most)}")
    return number


def _short(limit: int) -> str:
    if abs(limit) > 2**32 and limit.bit_count() == 1:
        return f"{'-' if limit < 0 else ''}2**{limit.bit_length() - 1}"
    return str(limit)


def distance(name: str, value: Count) -> int:
    return whole(name, value, -LONGEST_DISTANCE, LONGEST_DISTANCE)


def box(view: View) -> Box:
    if len(view) != 4:
        raise ValueError(f"a view is (x, y, width, height), not {view!r}")
    x, y, width, height = view
    return Box(
        distance("x", x),
        distance("y", y),
        whole("width", width, 1, LONGEST_DISTANCE),
        whole("height", height, 1, LONGEST_DISTANCE),
    )


def seconds(name: str, value: float) -> float:
    if not value >= 0:
        raise ValueError(f"{name} must be a number of seconds, not {value}")
    return value


class Schedule(NamedTuple):
    """The generations from 0 that are `every` apart, and the `last`."""

    last: int
    every: int

    @classmethod
    def of(cls, generations: Count, every: Count) -> "Schedule":
        return cls(
            whole("generations", generations, 0, LAST_GENERATION),
            whole("every", every, 1, LAST_GENERATION),
        )

    @property
    def frames(self) -> int:
        return -(-self.last // self.every) + 1


class Limits(NamedTuple):
    threads: int | None = None
    memory: int = DEFAULT_MEMORY
    progress: Callable[[float], object] | None = None

    def check_room(self, what: str, size: int) -> None:
        if size > self.memory:
            raise MemoryError(f"{what} would take {size:,} bytes; the limit is {self.memory:,}")


DEFAULT_LIMITS = Limits()


def limits(threads: Count | None, memory: Count | None, progress: Progress = False) -> Limits:
    if threads is None and memory is None and progress is False:
        return DEFAULT_LIMITS
    return Limits(
        None if threads is None else whole("threads", threads, 1, MOST_THREADS),
        DEFAULT_MEMORY if memory is None else whole("memory", memory, 1, 2**62),
        progress if callable(progress) else _show_progress if progress else None,
    )


def _show_progress(share: float) -> None:
    percent = math.floor(100 * share)
    print(f"\r{percent:3}%", end="\n" if percent == 100 else "", file=sys.stderr, flush=True)


class Patience(NamedTuple):
    generations: int
    seconds: float

    @classmethod
    def of(cls, max_generations: Count, timeout: float | None) -> "Patience":
        return cls(
            whole("max_generations", max_generations, 0, LAST_GENERATION),
            math.inf if timeout is None else seconds("timeout", timeout),
        )


class Terms(NamedTuple):
    """What a search for patterns asks of its results, and when it gives up."""

    symmetry: str
    cells: tuple[int, int | None]
    fewest: bool
    most: int | None
    solver: Path | None
    seconds: float


class Reading:
    """How a pattern is read, and in what universe it lives."""

    def __init__(
        self,
        rule: Path | None,
        *,
        grid: Grid = False,
        torus: Grid = False,
        rules: Path | Iterable[Path] = (),
        history: bool = False,
        format: str | None = None,
        seed: Count | str = 0,
        density: float = 0.5,
        symmetry: str = "C1",
    ) -> None:
        if grid and torus:
            raise ValueError("give grid or torus, and not both")
        if not 0 <= density <= 1:
            raise ValueError(f"density must be from 0 to 1, not {density}")
        if not isinstance(rule, str | os.PathLike | None):
            raise TypeError(f"rule must be text such as 'B36/S23', or a path, not {rule!r}")
        self.rule = None if rule is None else os.fspath(rule)
        self.grid = _spelled("grid", grid)
        self.torus = _spelled("torus", torus)
        self.rules = [rules] if isinstance(rules, str | os.PathLike) else list(rules)
        self.history = bool(history)
        self.format = format
        self.seed = seed if isinstance(seed, str) else str(whole("seed", seed, 0, LARGEST_SEED))
        self.density = density
        self.symmetry = symmetry


def _spelled(name: str, grid: Grid) -> str | None:
    """As the command's flags spell it."""
    if isinstance(grid, tuple | list) and len(grid) == 2:
        return "x".join(str(whole(f"a side of the {name}", side, 1, 2 * 10**9)) for side in grid)
    if grid not in (None, False, True):
        raise ValueError(f"{name} must be True, False or (width, height), not {grid!r}")
    return "auto" if grid else None
