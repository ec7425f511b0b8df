"""How two patterns compare."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from ._pattern import Pattern


@dataclass(frozen=True, kw_only=True)
class Mapping:
    """The steps that make one pattern of another, in order: `step`, `flip`, `turn` and `shift`.

    They flip and turn the cells within their own box, as those methods do on the plane.
    """

    from_second: bool
    """Whether they start from the second pattern, and not from the first."""
    generations: int
    flipped: bool
    degrees: int
    dx: int
    """How far the top-left corner of the cells' box moves, once they are stepped."""
    dy: int


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """It is true if the patterns are the same."""

    differ_in: Literal["rule", "grid", "background", "cells"] | None
    mapping: Mapping | None
    """The one that makes them the same or, if their cells differ, the nearest that was tried."""
    differences: Pattern | None
    """The places in which their cells differ after that mapping."""

    def __bool__(self) -> bool:
        return self.differ_in is None
