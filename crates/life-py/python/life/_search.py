"""Counting what random soups leave."""

import json
from dataclasses import dataclass, field

from . import _native
from ._arguments import Count, Progress, Reading, limits, whole
from ._pattern import Pattern
from ._sources import load

MOST_SOUPS = 10**12


@dataclass(frozen=True, kw_only=True)
class Search:
    """What a search found. A soup is given by a seed of its own, which `soup` turns into cells."""

    rule: str
    seed: int
    symmetry: str
    soups: int
    census: dict[str, int]
    """How many of each object were left, by apgcode and commonest first."""
    examples: dict[str, int] = field(repr=False)
    """For each apgcode, a soup that leaves one."""
    longest: dict[int, int] = field(repr=False)
    """The lifespans of the soups that lived longest."""
    unsettled: list[int] = field(repr=False)
    """The soups that were not seen to settle, and so are not in the census."""

    def soup(self, seed: int) -> Pattern:
        """The cells of one of its soups."""
        return load("soup:16x16", rule=self.rule, seed=seed, symmetry=self.symmetry)


def search(
    soups: Count,
    *,
    seed: Count = 0,
    rule: str = "B3/S23",
    symmetry: str = "C1",
    threads: Count | None = None,
    memory: Count | None = None,
    progress: Progress = False,
) -> Search:
    """Runs random 16x16 soups until they settle, as `life search` does.

    The result depends only on `soups`, `seed`, `rule` and `symmetry`, which has apgsearch's names.
    """
    count = whole("soups", soups, 1, MOST_SOUPS)
    reading = Reading(rule, seed=seed, symmetry=symmetry)
    saved = json.loads(_native.search(count, reading, limits(threads, memory, progress)))
    return Search(
        rule=saved["rule"],
        seed=int(saved["seed"]),
        symmetry=saved.get("symmetry", "C1"),
        soups=saved["soups"],
        census=saved["census"],
        examples={code: int(soup) for code, soup in saved["examples"].items()},
        longest={int(soup["seed"]): soup["lifespan"] for soup in saved["longest"]},
        unsettled=[int(soup) for soup in saved["unsettled"]],
    )
