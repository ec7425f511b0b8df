"""Races the package against numpy and lifelib, and prints the tables of docs/speed.md."""

import importlib
import timeit
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

import life

Boards = NDArray[np.uint8]

TURNS = 5


def numpy_evolve(boards: Boards, generations: int, keeps_all: bool) -> Boards:
    """Life on tori, with sums by rows and then columns, and nothing allocated in the loop."""
    count, height, width = boards.shape
    frames = np.empty((generations + 1 if keeps_all else 1, count, height, width), np.uint8)
    # With the boards along the last axis, each of numpy's inner loops is long.
    padded = np.empty((height + 2, width + 2, count), np.uint8)
    cells = padded[1:-1, 1:-1]
    cells[:] = boards.transpose(1, 2, 0)
    rows = np.empty((height, width + 2, count), np.uint8)
    sums = np.empty((height, width, count), np.uint8)
    for generation in range(generations):
        if keeps_all:
            frames[generation] = cells.transpose(2, 0, 1)
        padded[0], padded[-1] = padded[-2], padded[1]
        padded[:, 0], padded[:, -1] = padded[:, -2], padded[:, 1]
        np.add(padded[:-2], padded[2:], out=rows)
        np.add(rows[:, :-2], rows[:, 2:], out=sums)
        sums += rows[:, 1:-1]
        sums += padded[1:-1, :-2]
        sums += padded[1:-1, 2:]
        # Three neighbours, or two and the cell itself.
        sums |= cells
        np.equal(sums, 3, out=cells.view(bool))
    frames[-1] = cells.transpose(2, 0, 1)
    return frames if keeps_all else frames[0]


def quickest(*runners: Callable[[], object], calls: int = 1) -> list[float]:
    """The seconds of a call to each. They take turns, so that drift falls on all."""
    turns = [[timeit.timeit(run, number=calls) / calls for run in runners] for _ in range(TURNS)]
    return [min(times) for times in zip(*turns, strict=True)]


def race_numpy() -> None:
    print("| Boards | Generations | life | numpy | × numpy | on one thread |")
    print("|---|---|--:|--:|--:|--:|")
    for count, side, generations, keeps_all in [
        (1000, 32, 1000, False),
        (1000, 32, 1000, True),
        (500, 32, 15, True),
        (10000, 9, 100, False),
        (20, 100, 1000, False),
        (1, 1000, 100, False),
    ]:
        boards = np.random.default_rng(0).integers(2, size=(count, side, side), dtype=np.uint8)
        evolve = partial(life.evolve, boards, generations, every=1 if keeps_all else None)
        peer = partial(numpy_evolve, boards, generations, keeps_all)
        assert np.array_equal(evolve(), peer())
        ours, on_one, theirs = quickest(evolve, partial(evolve, threads=1), peer)
        print(
            f"| {count} of {side}² | {generations}{', all kept' if keeps_all else ''} "
            f"| {1e3 * ours:.1f} ms | {1e3 * theirs:.0f} ms "
            f"| {theirs / ours:.1f} | {theirs / on_one:.1f} |"
        )


def race_lifelib() -> None:
    tree = importlib.import_module("lifelib").load_rules("b3s23").lifetree(n_layers=1)
    print("\n| One step of | life | lifelib | × lifelib |")
    print("|---|--:|--:|--:|")
    for source in "glider", "gosper-glider-gun", "soup:32x32":
        pattern = life.load(source)
        peer = tree.pattern(pattern.to_text())
        assert pattern.step().population == peer.advance(1).population
        ours, theirs = quickest(pattern.step, partial(peer.advance, 1), calls=1000)
        print(f"| {source} | {1e6 * ours:.1f} µs | {1e6 * theirs:.1f} µs | {theirs / ours:.1f} |")


def sweep_rules(board: Boards) -> None:
    for number in range(10000):
        birth = "".join(str(count) for count in range(2, 7) if number >> (7 + count) & 1)
        survival = "".join(str(count) for count in range(9) if number >> count & 1)
        life.evolve(board, 100, rule=f"B{birth}/S{survival}")


def time_sweep() -> None:
    board = np.random.default_rng(0).integers(2, size=(32, 32), dtype=np.uint8)
    (seconds,) = quickest(partial(sweep_rules, board))
    print(f"\n10,000 rules, each for 100 generations of a 32² board, take {1e3 * seconds:.0f} ms.")


def unite_gliders(count: int) -> int:
    glider = life.load("glider")
    whole = life.Pattern()
    for index in range(count):
        whole |= glider.shift(index % 300 * 40, index // 300 * 40)
    return whole.population


def time_unions() -> None:
    few, many = quickest(partial(unite_gliders, 5000), partial(unite_gliders, 50000))
    print(f"\nA loop of 5,000 unions takes {1e3 * few:.0f} ms, and of 50,000 {1e3 * many:.0f} ms.")


if __name__ == "__main__":
    race_numpy()
    race_lifelib()
    time_sweep()
    time_unions()
