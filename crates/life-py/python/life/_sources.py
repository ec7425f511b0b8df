"""Patterns from files, names and text."""

from collections.abc import Iterable

from . import _native
from ._arguments import Count, Grid, Path, Reading, limits
from ._pattern import Pattern


def load(
    source: Path,
    *others: Path,
    rule: Path | None = None,
    grid: Grid = False,
    torus: Grid = False,
    format: str | None = None,
    rules: Path | Iterable[Path] = (),
    history: bool = False,
    seed: Count | str = 0,
    density: float = 0.5,
    symmetry: str = "C1",
    memory: Count | None = None,
) -> Pattern:
    """Opens any source that the command takes, and unites any `others` with it.

    A source is a file, a name from `patterns()`, an apgcode such as "xq4_153", or "soup:64x64" for
    random cells of this `seed`, `density` and `symmetry`. A seed that is not a number is
    Catagolue's. "glider@20,0,rot90" places a source.

    `rule`, `grid` and `torus` are as for `Pattern`, and take the place of the file's own. `format`
    is told from the content unless it is given. `rules` are folders of rule files. `history` marks
    where cells have been, by giving a two-state pattern its History rule.

    A fault in a file raises `ParseError`, and a doubt about one is a warning.
    """
    reading = Reading(
        rule,
        grid=grid,
        torus=torus,
        format=format,
        rules=rules,
        history=history,
        seed=seed,
        density=density,
        symmetry=symmetry,
    )
    return Pattern._of(_native.load([source, *others], reading, limits(None, memory)))


def parse(
    text: str | bytes,
    *,
    rule: Path | None = None,
    grid: Grid = False,
    torus: Grid = False,
    format: str | None = None,
    rules: Path | Iterable[Path] = (),
    history: bool = False,
    memory: Count | None = None,
) -> Pattern:
    """Like `load`, from what a file would hold, such as "bo$2bo$3o!" or rows of "." and "#"."""
    reading = Reading(rule, grid=grid, torus=torus, format=format, rules=rules, history=history)
    data = text.encode() if isinstance(text, str) else text
    return Pattern._of(_native.parse(data, reading, limits(None, memory)))


def patterns() -> list[str]:
    """The names of the built-in patterns."""
    return _native.built_in()
