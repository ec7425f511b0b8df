"""Counting what random soups leave."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from . import _native
from ._arguments import DEFAULT_LIMITS, Count, Path, Progress, Reading, limits, whole
from ._pattern import Pattern

MOST_SOUPS = 10**12

Seed: TypeAlias = int | str


@dataclass(frozen=True, kw_only=True)
class Discovery:
    """A kind of object that moves, oscillates or grows, and the `seed` of a soup that makes one."""

    kind: Literal["spaceship", "oscillator", "gun", "puffer", "rake"]
    apgcode: str
    name: str | None
    count: int
    seed: Seed
    period: int
    speed: str | None


@dataclass(frozen=True, kw_only=True)
class Search:
    """What a search found. A soup is given by a seed of its own, which `soup` turns into cells."""

    rule: str
    seed: Seed
    symmetry: str
    soups: int
    census: dict[str, int]
    """How many of each object were left, by apgcode and commonest first."""
    examples: dict[str, Seed] = field(repr=False)
    """For each apgcode, a soup that leaves one."""
    longest: dict[Seed, int] = field(repr=False)
    """The lifespan of each of the soups that lived longest, by its seed."""
    unsettled: list[Seed] = field(repr=False)
    """The soups that were not seen to settle, and so are not in the census."""
    # A pickle from 0.2.0 has neither of these, and so takes the defaults.
    format_version: int = field(default=2, repr=False)
    """The version of the file that `save` writes, which says how the soups were counted."""
    rule_file: str | None = field(default=None, repr=False)
    """The text of the rule's file, if it came from one."""

    def soup(self, seed: Seed) -> Pattern:
        """The cells of one of its soups."""
        setting = replace(self, census={}, examples={}, longest={}, unsettled=[])
        reading = Reading(None, seed=seed, symmetry=self.symmetry)
        return Pattern._of(_native.soup(setting._json(), reading, DEFAULT_LIMITS))

    def discoveries(self) -> list[Discovery]:
        """Spaceships from the fastest, oscillators from the longest period, and then what grows.

        Of the guns, puffers and rakes it has the commonest 100. `census` has them all.
        """
        found = json.loads(_native.discoveries(self._json(), DEFAULT_LIMITS))
        return [Discovery(seed=_seed(one.pop("soup")), **one) for one in found]

    def sheet(self) -> Pattern:
        """One of each of the `discoveries`, as a pattern whose comments say what is where."""
        return Pattern._of(_native.sheet(self._json(), DEFAULT_LIMITS))

    def save(self, path: Path) -> None:
        """Writes the file that `life search -o` would, whole or not at all."""
        _native.save_search(self._json(), path, DEFAULT_LIMITS)

    def _json(self) -> str:
        longest = self.longest.items()
        saved = {
            "format_version": self.format_version,
            "rule": self.rule,
            "rule_file": self.rule_file,
            "seed": str(self.seed),
            "symmetry": self.symmetry,
            "total_soups": self.soups,
            "shard": "1/1",
            "soups": self.soups,
            "census": self.census,
            "examples": {code: str(soup) for code, soup in self.examples.items()},
            "longest": [{"seed": str(soup), "lifespan": lifespan} for soup, lifespan in longest],
            "unsettled": [str(soup) for soup in self.unsettled],
        }
        return json.dumps(saved)


def search(
    soups: Count,
    *,
    seed: Count | str = 0,
    rule: Path = "B3/S23",
    rules: Path | Iterable[Path] = (),
    symmetry: str = "C1",
    threads: Count | None = None,
    memory: Count | None = None,
    progress: Progress = False,
) -> Search:
    """Runs random 16x16 soups until they settle, as `life search` does.

    The result depends only on `soups`, `seed`, `rule` and `symmetry`, which has apgsearch's names.
    A seed that is not a number is the root of a Catagolue haul. `rules` are folders of rule files.
    """
    count = whole("soups", soups, 1, MOST_SOUPS)
    reading = Reading(rule, rules=rules, seed=seed, symmetry=symmetry)
    saved = json.loads(_native.run_search(count, reading, limits(threads, memory, progress)))
    return Search(
        rule=saved["rule"],
        seed=_seed(saved["seed"]),
        symmetry=saved.get("symmetry", "C1"),
        soups=saved["soups"],
        census=saved["census"],
        examples={code: _seed(soup) for code, soup in saved["examples"].items()},
        longest={_seed(soup["seed"]): soup["lifespan"] for soup in saved["longest"]},
        unsettled=[_seed(soup) for soup in saved["unsettled"]],
        format_version=saved["format_version"],
        rule_file=saved.get("rule_file"),
    )


def _seed(text: str) -> Seed:
    return int(text) if text.isdigit() else text
