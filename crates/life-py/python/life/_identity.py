"""What a pattern is. The fields have the names and meanings of `life identify --json`'s keys."""

import json
from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeVar

from ._arguments import Box


@dataclass(frozen=True, kw_only=True)
class Growth:
    """The population gains so many `cells` in so many `generations`."""

    cells: int
    generations: int
    on_average: bool = False
    """Whether the gain depends on the generation from which it is counted."""


@dataclass(frozen=True, kw_only=True)
class Emitter:
    """A machine that is proved to repeat, and the census of what it `emits` in each period."""

    kind: Literal["gun", "puffer", "rake"]
    period: int
    dx: int
    dy: int
    emits: dict[str, int]
    speed: str | None = None
    apgcode: str | None = field(default=None, compare=False)
    """The code that a census counts it under."""


@dataclass(frozen=True, kw_only=True)
class Object:
    """One of the things that a pattern leaves, with the corner of its box."""

    apgcode: str
    x: int
    y: int
    name: str | None = None
    period: int | None = None
    dx: int | None = None
    dy: int | None = None
    speed: str | None = None


@dataclass(frozen=True, kw_only=True)
class Details:
    """The figures of a pattern that repeats, as LifeWiki defines them."""

    heat: float
    min_population: int
    max_population: int
    bounds: Box
    mod: int
    symmetry: str | None = None
    min_rule: str | None = None
    max_rule: str | None = None
    min_life_like_rule: str | None = None
    max_life_like_rule: str | None = None
    rotor: int | None = None
    stator: int | None = None
    volatility: float | None = None


@dataclass(frozen=True, kw_only=True, repr=False)
class Identity:
    """A verdict, which prints in words. What does not apply to its `kind` is None."""

    kind: Literal[
        "empty",
        "still life",
        "oscillator",
        "spaceship",
        "settles",
        "linear growth",
        "quadratic growth",
        "undecided",
    ]
    proved: bool
    """Growth is only observed, unless there is an `emitter`."""
    period: int | None = None
    dx: int | None = None
    dy: int | None = None
    speed: str | None = None
    apgcode: str | None = None
    name: str | None = None
    lifespan: int | None = None
    final_population: int | None = None
    census: dict[str, int] | None = None
    """How many of each object it is or leaves, by apgcode."""
    growth: Growth | None = None
    emitter: Emitter | None = None
    other_emitters: list[Emitter] | None = None
    """The rest, if there are several that do not move together."""
    observed_generations: int | None = None
    reason: str | None = None
    """Why it is undecided."""
    details: Details | None = None
    objects: list[Object] | None = None
    omitted: str | None = None
    """Why details or objects that were asked for are missing."""

    def __repr__(self) -> str:
        values = ((one.name, getattr(self, one.name)) for one in fields(self))
        known = ", ".join(f"{name}={value!r}" for name, value in values if value is not None)
        return f"Identity({known})"

    def __str__(self) -> str:
        return str(vars(self).get("_words", repr(self)))


Record = TypeVar("Record", Growth, Emitter, Object, Details, Identity)


def identity_of(text: str, words: str) -> Identity:
    keys = json.loads(text)
    if "heat" in keys:
        keys["details"] = _record(Details, keys | {"bounds": Box(**keys["bounds"])})
    if "growth" in keys:
        keys["growth"] = _record(Growth, keys["growth"])
    if "emitter" in keys:
        keys["emitter"] = _record(Emitter, keys["emitter"])
    if "other_emitters" in keys:
        keys["other_emitters"] = [_record(Emitter, one) for one in keys["other_emitters"]]
    if "objects" in keys:
        keys["objects"] = [_record(Object, one) for one in keys["objects"]]
    identity = _record(Identity, keys)
    # The words are no field, since they may change between releases.
    vars(identity)["_words"] = words
    return identity


def _record(kind: type[Record], keys: dict[str, Any]) -> Record:
    return kind(**{one.name: keys[one.name] for one in fields(kind) if one.name in keys})
