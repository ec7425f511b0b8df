"""Finding patterns that do a given thing, as `life find` does.

    life.find.parent(life.load("pulsar"))[0]
    life.find.oscillator(3, (7, 7), rule="B36/S23")
    life.find.collisions(glider, glider, leaves=life.load("block"))

The rule must have two states and the 3x3 neighbourhood. Every search gives a `Found`, and takes
these keywords besides `threads`, `memory` and `progress`:

cells
    The population, in some phase: a number, or a pair of the least and the most, where either may
    be None.
fewest
    True keeps only the results with the smallest population.
count
    How many results are enough, or "all". The default is 1, and "all" for collisions.
solver
    A SAT solver to hand the clauses to, such as "kissat" or "cadical".
timeout
    The seconds after which the search is given up.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypedDict, overload

from . import _native
from ._arguments import (
    DEFAULT_LIMITS,
    Count,
    Limits,
    Path,
    Progress,
    Reading,
    Terms,
    limits,
    seconds,
    whole,
)
from ._pattern import Pattern

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Found", "collisions", "oscillator", "parent", "spaceship", "still_life", "template"]

_LARGEST = 2**32 - 1


def __dir__() -> list[str]:
    return __all__


@dataclass(frozen=True)
class Found(Sequence[Pattern]):
    """The results of a search, as a sequence of patterns, and how it ended.

    An empty one proves that there is no result, unless the search "gave up".
    """

    patterns: tuple[Pattern, ...]
    ending: Literal["enough", "exhausted", "garden of eden", "gave up"]
    """With "exhausted", there is no other result within the bounds of the problem."""
    reason: str | None = None
    """Why it gave up."""

    def __len__(self) -> int:
        return len(self.patterns)

    def __iter__(self) -> Iterator[Pattern]:
        return iter(self.patterns)

    @overload
    def __getitem__(self, index: int) -> Pattern: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Pattern]: ...
    def __getitem__(self, index: int | slice) -> Pattern | Sequence[Pattern]:
        return self.patterns[index]

    def sheet(self) -> Pattern:
        """All the results as one pattern on which they cannot meet, with comments on each."""
        values = [pattern._value for pattern in self.patterns]
        return Pattern._of(_native.sheet_of_finds(values, DEFAULT_LIMITS))


class _Keywords(TypedDict, total=False):
    cells: Count | tuple[Count | None, Count | None] | None
    fewest: bool
    count: Count | Literal["all"]
    solver: Path | None
    timeout: float | None
    threads: Count | None
    memory: Count | None
    progress: Progress


def parent(
    source: Pattern,
    generations: Count = 1,
    *,
    margin: Count | None = None,
    symmetry: str = "C1",
    **keywords: "Unpack[_Keywords]",
) -> Found:
    """Patterns that are exactly `source` after `generations`, in the same place and on its grid.

    They reach at most `margin` cells outside its box. By default that is widened in steps.
    """
    back = whole("generations", generations, 1, _LARGEST)
    reach = None if margin is None else whole("margin", margin, 0, _LARGEST)
    value = _value("source", source)
    return _found(*_native.find_parent(value, back, reach, *_terms(symmetry, **keywords)))


def still_life(
    box: tuple[Count, Count],
    *,
    rule: Path = "B3/S23",
    symmetry: str = "C1",
    **keywords: "Unpack[_Keywords]",
) -> Found:
    """Still lifes that fit in a `box` of (width, height). Each is one object."""
    return oscillator(1, box, rule=rule, symmetry=symmetry, **keywords)


def oscillator(
    period: Count,
    box: tuple[Count, Count],
    *,
    rule: Path = "B3/S23",
    symmetry: str = "C1",
    **keywords: "Unpack[_Keywords]",
) -> Found:
    """Oscillators of exactly this `period`, of which a `box` holds every phase."""
    asked = whole("period", period, 1, _LARGEST), _size(box), Reading(rule)
    return _found(*_native.find_oscillator(*asked, *_terms(symmetry, **keywords)))


def spaceship(
    speed: str,
    box: tuple[Count, Count] | None = None,
    *,
    width: Count | None = None,
    rule: Path = "B3/S23",
    symmetry: str = "C1",
    **keywords: "Unpack[_Keywords]",
) -> Found:
    """Spaceships of a `speed` such as "c/3", "2c/4", "c/4d" or "(2,1)c/6".

    Give either a `box` that holds one period with its move, or the `width` of an orthogonal ship
    of any length.
    """
    size: tuple[int, int | None]
    if box is not None and width is None:
        size = _size(box)
    elif box is None and width is not None:
        size = whole("width", width, 1, _LARGEST), None
    else:
        raise ValueError("give either a box or a width")
    terms = _terms(symmetry, **keywords)
    return _found(*_native.find_spaceship(speed, size, Reading(rule), *terms))


def template(text: str | bytes, *, rule: Path = "B3/S23", **keywords: "Unpack[_Keywords]") -> Found:
    """The first generations of patterns that fit a template, given as its file's content.

    A fault in the template raises `ParseError`.
    """
    data = text.encode() if isinstance(text, str) else text
    return _found(*_native.find_template(data, Reading(rule), *_terms("C1", **keywords)))


def collisions(
    first: Pattern,
    second: Pattern,
    *,
    leaves: Pattern | Literal["nothing"] | None = None,
    **keywords: "Unpack[_Keywords]",
) -> Found:
    """The ways in which two repeating objects can meet, each just before they interact.

    `leaves` keeps those whose ash is that pattern, anywhere and turned in any way.
    """
    keywords.setdefault("count", "all")
    ash = Pattern.from_cells([]) if leaves == "nothing" else leaves
    objects = _value("first", first), _value("second", second)
    wanted = None if ash is None else _value("leaves", ash)
    return _found(*_native.find_collisions(*objects, wanted, *_terms("C1", **keywords)))


def _terms(
    symmetry: str,
    *,
    cells: Count | tuple[Count | None, Count | None] | None = None,
    fewest: bool = False,
    count: Count | Literal["all"] = 1,
    solver: Path | None = None,
    timeout: float | None = None,
    threads: Count | None = None,
    memory: Count | None = None,
    progress: Progress = False,
    **others: object,
) -> tuple[Terms, Limits]:
    if others:
        raise TypeError(f"this search does not take the keyword {next(iter(others))!r}")
    ends = cells if isinstance(cells, tuple | list) else (cells, cells)
    least, most = (None if end is None else whole("cells", end, 0, _LARGEST) for end in ends)
    terms = Terms(
        symmetry,
        (least or 0, most),
        bool(fewest),
        None if count == "all" else whole("count", count, 1, _LARGEST),
        solver,
        math.inf if timeout is None else seconds("timeout", timeout),
    )
    return terms, limits(threads, memory, progress)


def _size(box: tuple[Count, Count]) -> tuple[int, int]:
    if not isinstance(box, tuple | list) or len(box) != 2:
        raise ValueError(f"a box is (width, height), not {box!r}")
    width, height = (whole("a side of the box", side, 1, _LARGEST) for side in box)
    return width, height


def _value(name: str, pattern: object) -> _native.Pattern:
    if not isinstance(pattern, Pattern):
        raise TypeError(f"{name} must be a Pattern, as life.load() gives, not {pattern!r}")
    return pattern._value


def _found(
    values: list[_native.Pattern],
    ending: Literal["enough", "exhausted", "garden of eden", "gave up"],
    reason: str | None,
) -> Found:
    return Found(tuple(map(Pattern._of, values)), ending, reason)
