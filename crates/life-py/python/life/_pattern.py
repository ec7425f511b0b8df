"""`Pattern`."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator, Set
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _arguments, _arrays, _native
from ._arguments import (
    DEFAULT_LIMITS,
    LAST_GENERATION,
    Box,
    Count,
    Grid,
    Path,
    Patience,
    Progress,
    Reading,
    Schedule,
    View,
    limits,
    whole,
)
from ._comparison import Comparison, Mapping
from ._identity import Identity, identity_of
from ._picture import Look, Picture

# A pattern that is wider or higher than this does not print its cells.
LONGEST_PRINTED_SIDE = 200
LONGEST_DELAY = 655


class Pattern:
    """Cells, with their rule, grid and generation. It never changes; its methods make new ones.

    Two patterns are equal if they have the same cells in the same places, under the same rule and
    on the same grid, whatever their generations and names. Unless the edges are joined, their
    `background` must be the same too.

    `|`, `&`, `-` and `^` combine the live cells of two patterns under one rule, as they do sets.
    Where both have a cell, `|` keeps the second's state and `&` the first's. The result has the
    generation of the first, and the grid of either that has one.
    """

    __slots__ = ("_hash", "_value")
    _hash: int
    _value: _native.Pattern

    def __init__(
        self,
        array: ArrayLike | None = None,
        rule: Path = "B3/S23",
        *,
        grid: Grid = False,
        torus: Grid = False,
    ) -> None:
        """Takes the state of each cell from `array[y, x]`. With no array, there are no cells.

        `rule` is any that the command takes, such as "B36/S23", "Brian's Brain" or a rule file's
        path. It may end in one of Golly's grids, as "B3/S23:K20*,30" does.

        `grid` has dead edges, and `torus` joins opposite ones. Each is True for the array's own
        size, or (width, height). A grid is centred on (0, 0), and the array on the grid. With
        neither, the array starts at (0, 0) on the infinite plane.
        """
        if isinstance(array, Pattern):
            raise TypeError("this is a pattern already; with_rule() gives it another rule or grid")
        cells = _arrays.numbers("the array", np.empty((0, 0)) if array is None else array)
        if cells.ndim != 2:
            raise ValueError(f"a pattern's array has the shape (height, width), not {cells.shape}")
        reading = Reading(rule, grid=grid, torus=torus)
        states = _arrays.flat("a state", cells, np.uint8, DEFAULT_LIMITS)
        height, width = cells.shape
        self._value = _native.from_states(states, (width, height), reading, DEFAULT_LIMITS)

    @classmethod
    def from_cells(
        cls, cells: ArrayLike | Iterable[tuple[int, int]], rule: Path = "B3/S23"
    ) -> Pattern:
        """The pattern with a cell in state 1 at each (x, y). Other states need an array."""
        if isinstance(cells, Pattern):
            raise TypeError("this is a pattern already; its cells() are the pairs")
        # numpy would take a set or a generator for one object.
        pairs = _arrays.numbers(
            "the cells", list(cells) if isinstance(cells, Set | Iterator) else cells
        )
        if pairs.shape != (0,) and (pairs.ndim != 2 or pairs.shape[1] != 2):
            raise ValueError(f"cells are (x, y) pairs, with the shape (N, 2), not {pairs.shape}")
        coordinates = _arrays.flat("a coordinate", pairs, np.int64, DEFAULT_LIMITS)
        return cls._of(_native.from_cells(coordinates, Reading(rule), DEFAULT_LIMITS))

    @classmethod
    def _of(cls, native: _native.Pattern) -> Pattern:
        pattern = object.__new__(cls)
        pattern._value = native
        return pattern

    # What it is.

    @property
    def name(self) -> str | None:
        """The name that its file gave it."""
        return self._value.name()

    @property
    def comments(self) -> list[str]:
        """The lines of comment in its file."""
        return self._value.comments()

    @property
    def rule(self) -> str:
        """The rule, such as "B3/S23"."""
        return self._value.rule()

    @property
    def grid(self) -> str | None:
        """The bounded grid as Golly spells it, such as "T30,20", or None on the infinite plane."""
        return self._value.grid()

    @property
    def generation(self) -> int:
        """The number of this generation."""
        return self._value.generation()

    @property
    def background(self) -> int:
        """The state of empty space, which is 1 only under a rule with B0.

        On an infinite grid, the cells that are then counted, listed, combined and drawn are the
        dead ones, as in Golly. Finite grids and arrays always have the true states.
        """
        return int(self._value.background())

    @property
    def population(self) -> int:
        """The number of live cells. The dead marks of a History or Super rule do not count."""
        return self._value.population()

    @property
    def population_by_state(self) -> dict[int, int]:
        """The number of cells in each of the rule's states from 1 on, dead marks included."""
        return dict(enumerate(self._value.population_by_state(), 1))

    @property
    def bounds(self) -> Box | None:
        """The smallest box that holds every live cell, or None if there is none."""
        bounds = self._value.bounds()
        return None if bounds is None else Box(*bounds)

    @property
    def digest(self) -> str:
        """A hash that shifted and turned copies share, and that never changes between releases."""
        return _native.digest(self._value, DEFAULT_LIMITS)

    def cells(self, *, states: bool = False) -> NDArray[np.int64]:
        """The (x, y) of each live cell, in reading order, with the shape (population, 2).

        With `states`, each row is (x, y, state).
        """
        population, columns = self.population, 3 if states else 2
        DEFAULT_LIMITS.check_room("a list of the cells", 8 * columns * population)
        numbers = _native.cells(self._value, population, bool(states), DEFAULT_LIMITS)
        return numbers.reshape(-1, columns)

    def to_numpy(self, view: View | None = None) -> NDArray[np.uint8]:
        """The states in `view`, which is (x, y, width, height), as `array[row, column]`.

        By default that is the whole of a bounded grid, or else the box around every cell whose
        state is not that of the `background`.
        """
        view = self._value.natural_view() if view is None else _arguments.box(view)
        if view is None:
            return np.zeros((0, 0), np.uint8)
        _, _, width, height = view
        DEFAULT_LIMITS.check_room(f"an array of {width}x{height} cells", width * height)
        return _native.states(self._value, view).reshape(height, width)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a pattern holds no array, so one can only be a copy")
        return np.asarray(self.to_numpy(), dtype)

    # Running.

    def step(
        self,
        generations: Count = 1,
        *,
        threads: Count | None = None,
        memory: Count | None = None,
        progress: Progress = False,
    ) -> Pattern:
        """The pattern so many `generations` later, of which there may be up to 2**121."""
        count = whole("generations", generations, 0, LAST_GENERATION)
        return self._of(_native.step(self._value, count, limits(threads, memory, progress)))

    def populations(
        self,
        generations: Count,
        *,
        every: Count = 1,
        by_state: bool = False,
        threads: Count | None = None,
        memory: Count | None = None,
        progress: Progress = False,
    ) -> NDArray[np.int64]:
        """The population now, `every` generations later and so on, and after `generations`.

        With `by_state`, each of those is a row, which has a count for every state from 1 on.
        """
        schedule = Schedule.of(generations, every)
        allowed = limits(threads, memory, progress)
        size = schedule.frames * (self._value.states() - 1 if by_state else 1)
        allowed.check_room(f"{size:,} populations", 8 * size)
        counts = np.empty(size, np.int64)
        _native.populations(self._value, *schedule, bool(by_state), counts, allowed)
        return counts.reshape(schedule.frames, -1) if by_state else counts

    def with_rule(self, rule: Path) -> Pattern:
        """The same cells under another rule. The grid stays, unless the rule ends in one.

        From a History or Super rule, one with two states takes only the live cells.
        """
        return self._of(_native.with_rule(self._value, Reading(rule), DEFAULT_LIMITS))

    # Arranging.

    def shift(self, dx: Count, dy: Count) -> Pattern:
        """Moved to the right and down. Cells wrap round a plain torus, and must fit other grids."""
        moves = _arguments.distance("dx", dx), _arguments.distance("dy", dy)
        return self._of(_native.shift(self._value, *moves))

    def turn(self, degrees: Count | None = None) -> Pattern:
        """Turned clockwise by a multiple of 90 degrees, or under a hexagonal rule of 60.

        The default is the smallest turn. A grid turns whole, if it can; otherwise the corner of the
        box around the cells stays in place.
        """
        angle = None if degrees is None else _arguments.distance("degrees", degrees) % 360
        return self._of(_native.turn(self._value, angle))

    def flip(self) -> Pattern:
        """Flipped left to right, within its grid or its bounds. Add `turn(180)` for upside down."""
        return self._of(_native.flip(self._value))

    def crop(self, view: View) -> Pattern:
        """The cells that lie in `view`, which is (x, y, width, height). They keep their places."""
        return self._of(_native.crop(self._value, _arguments.box(view)))

    def __or__(self, other: Pattern) -> Pattern:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._of(_native.combine(self._value, "|", other._value))

    def __and__(self, other: Pattern) -> Pattern:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._of(_native.combine(self._value, "&", other._value))

    def __sub__(self, other: Pattern) -> Pattern:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._of(_native.combine(self._value, "-", other._value))

    def __xor__(self, other: Pattern) -> Pattern:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._of(_native.combine(self._value, "^", other._value))

    # Asking.

    def identify(
        self,
        *,
        details: bool = False,
        objects: bool = False,
        max_generations: Count = 10**6,
        timeout: float | None = None,
        threads: Count | None = None,
        memory: Count | None = None,
    ) -> Identity:
        """Tells what it is, or "undecided" after `max_generations` or `timeout` seconds.

        `details` adds heat, rotor, symmetry and the like, and `objects` lists what it leaves.
        """
        patience = Patience.of(max_generations, timeout)
        asked = bool(details), bool(objects)
        return identity_of(
            *_native.identify(self._value, *asked, patience, limits(threads, memory))
        )

    def compare(
        self,
        other: Pattern,
        *,
        shift: bool = False,
        turn: bool = False,
        phase: bool = False,
        max_generations: Count = 10**6,
        timeout: float | None = None,
        threads: Count | None = None,
        memory: Count | None = None,
    ) -> Comparison:
        """Tells whether `other` is the same, up to a `shift`, a `turn` or its `phase` if those are
        allowed. A turn is a rotation or reflection that the rule treats alike. A phase is any later
        generation of a pattern that repeats, and one of the next 1024 of any other.

        It raises RuntimeError if it cannot tell within `max_generations` or `timeout` seconds.
        """
        if not isinstance(other, Pattern):
            raise TypeError(f"a pattern is compared with another, not {type(other).__name__}")
        leeway = bool(shift), bool(turn), bool(phase)
        patience = Patience.of(max_generations, timeout)
        differ_in, steps, differences = _native.compare(
            self._value, other._value, leeway, patience, limits(threads, memory)
        )
        return Comparison(
            differ_in=differ_in,
            mapping=None if steps is None else Mapping(**steps),
            differences=None if differences is None else self._of(differences),
        )

    # Saving and showing.

    def to_text(self, format: str = "rle") -> str:
        """A file's text: rle, cells, mc, life105, life106, apgcode, csv, json or list."""
        return _native.text(self._value, format, True, DEFAULT_LIMITS).decode()

    def save(self, path: Path, format: str | None = None) -> None:
        """Writes a file, whole or not at all, in `format` or else in that of its extension.

        A last ".gz" compresses it. There is a warning if the format cannot hold the rule or grid.
        It refuses to replace the file that the pattern was read from, if something would be lost.
        """
        _native.save(self._value, path, format, DEFAULT_LIMITS)

    def draw(
        self,
        view: View | None = None,
        *,
        format: Literal["png", "svg"] = "png",
        size: Count | None = None,
        cell_size: Count | None = None,
        color: str | None = None,
        background: str | None = None,
        grid_lines: bool | None = None,
        caption: bool = False,
    ) -> Picture:
        """A picture of `view`, which is (x, y, width, height), or else of all the cells.

        `size` is the most pixels along the longer side, to which the pattern is enlarged or shrunk.
        The default is 800, with cells of at most 20. `cell_size` sets the pixels of a cell instead.
        Colours are as in CSS. `caption` writes the generation below the cells.
        """
        if format not in ("png", "svg"):
            raise ValueError(f"format must be 'png' or 'svg', not {format!r}; animate() makes GIF")
        look = Look(view, size, cell_size, color, background, grid_lines, caption)
        return Picture(format, _native.draw(self._value, format == "svg", look, DEFAULT_LIMITS))

    def animate(
        self,
        frames: Count = 100,
        *,
        every: Count = 1,
        delay: float = 0.1,
        view: View | None = None,
        size: Count | None = None,
        cell_size: Count | None = None,
        color: str | None = None,
        background: str | None = None,
        grid_lines: bool | None = None,
        caption: bool = False,
        threads: Count | None = None,
        memory: Count | None = None,
        progress: Progress = False,
    ) -> Picture:
        """A looping GIF, whose `frames` are `every` generations and `delay` seconds apart.

        The rest is as for `draw`.
        """
        if _arguments.seconds("delay", delay) > LONGEST_DELAY:
            raise ValueError(f"delay must be at most {LONGEST_DELAY} seconds")
        data = _native.animate(
            self._value,
            whole("frames", frames, 1, LAST_GENERATION),
            whole("every", every, 1, LAST_GENERATION),
            round(1000 * delay),
            Look(view, size, cell_size, color, background, grid_lines, caption),
            limits(threads, memory, progress),
        )
        return Picture("gif", data)

    def _repr_png_(self) -> bytes:
        return self.draw().data

    def __repr__(self) -> str:
        name = "" if self.name is None else f" {self.name!r}"
        grid = "" if self.grid is None else f":{self.grid}"
        return f"<life.Pattern{name} under {self.rule}{grid}, {self._value.caption()}>"

    def __str__(self) -> str:
        view = self._value.natural_view()
        if view is None or max(view[2:]) > LONGEST_PRINTED_SIDE:
            return repr(self)
        return _native.ascii(self._value, view) or repr(self)

    # As a value.

    def __bool__(self) -> bool:
        return self.bounds is not None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._value.equals(other._value)

    def __hash__(self) -> int:
        if not hasattr(self, "_hash"):
            self._hash = self._value.hash()
        return self._hash

    def __getstate__(self) -> tuple[bytes, bool]:
        """A macrocell file, which every later release reads, and whether it lacks walls."""
        return _native.text(self._value, "mc", False, DEFAULT_LIMITS), False

    def __setstate__(self, state: tuple[bytes, bool]) -> None:
        text, lacks_walls = state
        if lacks_walls:
            warnings.warn(
                "this pattern was pickled without its walls; load its file again to have them",
                stacklevel=2,
            )
        self._value = _native.unpickle(text, DEFAULT_LIMITS)
