"""`life.evolve`, and the arrays that it takes."""

import numpy as np
import plain
import pytest
from numpy.testing import assert_array_equal

import life


@pytest.mark.parametrize("wrap", [True, False])
@pytest.mark.parametrize(
    "shape", [(1, 1), (2, 1), (5, 7), (600, 3, 2), (1100, 9, 11), (3, 40, 32, 32), (2, 300, 301)]
)
def test_boards_follow_the_rules(shape, wrap):
    boards = plain.soups(*shape)
    later = life.evolve(boards, 7, wrap=wrap)
    assert later.dtype == np.uint8
    assert_array_equal(later, plain.step(boards, 7, wrap=wrap))


@pytest.mark.parametrize("count", [1, 200])
@pytest.mark.parametrize(
    ("rule", "states"), [("B36/S23", 2), ("B017/S1", 2), ("B0123478/S34678", 2), ("B2/S345/C4", 4)]
)
def test_every_generation_is_kept_under_other_rules(rule, states, count):
    boards = plain.soups(count, 12, 9, states=states)
    expected = [plain.step(boards, generations, rule) for generations in range(6)]
    assert_array_equal(life.evolve(boards, 5, every=1, rule=rule), expected)


@pytest.mark.parametrize(("last", "kept"), [(9, [0, 3, 6, 9]), (7, [0, 3, 6, 7]), (0, [0])])
def test_every_keeps_the_first_and_the_last(last, kept):
    boards = plain.soups(4, 16, 16)
    expected = [plain.step(boards, generations) for generations in kept]
    assert_array_equal(life.evolve(boards, last, every=3), expected)


def test_a_glider_comes_round_a_torus_in_any_number_of_laps():
    board = life.load("glider").to_numpy((0, 0, 8, 8))
    assert_array_equal(life.evolve(board, 32 * 10**20 + 1), plain.step(board))


@pytest.mark.parametrize("kind", [bool, "i1", "u2", ">i4", "i8", "u8", "f4"])
def test_any_type_of_number_is_taken(kind):
    boards = plain.soups(3, 8, 8)
    assert_array_equal(life.evolve(boards.astype(kind)), plain.step(boards))


@pytest.mark.parametrize(
    "view",
    [
        lambda boards: boards.T,
        lambda boards: boards[::-1, ::2, ::-3],
        lambda boards: np.broadcast_to(boards[0], (5, 10, 12)),
        lambda boards: boards.tolist(),
    ],
)
def test_any_strides_are_taken_and_the_input_is_left_alone(view):
    boards = plain.soups(6, 10, 12)
    assert_array_equal(life.evolve(view(boards), 3), plain.step(view(boards), 3))
    assert_array_equal(boards, plain.soups(6, 10, 12))


def test_no_boards_give_no_boards():
    assert life.evolve(np.zeros((0, 4, 5), int), 4, every=2).shape == (3, 0, 4, 5)


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_threads_change_nothing(threads):
    boards = plain.soups(2100, 16, 16)
    assert_array_equal(life.evolve(boards, 20, threads=threads)[::50], plain.step(boards[::50], 20))


@pytest.mark.parametrize(
    ("boards", "keywords", "cause"),
    [
        ([0, 1], {}, "shape"),
        (np.zeros((3, 0)), {}, "shape"),
        ([[0, 1], [1]], {}, "differ in length"),
        ([[0, 2]], {}, "state 2"),
        ([[0, 256]], {}, "256"),
        ([[0, -1]], {}, "-1"),
        ([[0, 0.5]], {}, "whole number"),
        ([[0, np.nan]], {}, "nan"),
        ([["O", "."]], {}, "numbers"),
        ([[0, None]], {}, "object"),
        (np.ma.masked_equal([[0, 1]], 1), {}, "mask"),
        ([[0, 1]], {"rule": "B9/S23"}, "'9' is not a neighbour count"),
        ([[0, 1]], {"rule": "B017/S1", "wrap": False}, "wrap=True"),
        ([[0, 1]], {"rule": "B3/S23:P2,1"}, "grid"),
        ([[0, 1]], {"generations": -1}, "generations"),
        ([[0, 1]], {"generations": 1.5}, "generations"),
        ([[0, 1]], {"generations": 2**200}, r"2\*\*121"),
        ([[0, 1]], {"every": 0}, "every"),
        ([[0, 1]], {"threads": 0}, "threads"),
    ],
)
def test_bad_input_is_refused_with_its_cause(boards, keywords, cause):
    with pytest.raises(ValueError, match=cause):
        life.evolve(boards, **keywords)


def test_an_array_too_large_for_memory_is_refused():
    with pytest.raises(MemoryError, match="would take"):
        life.evolve(np.zeros((32, 32), bool), 10**15, every=1)
    with pytest.raises(MemoryError, match="would take"):
        life.evolve(np.broadcast_to(0, (10**7, 10**7)))
    with pytest.raises(MemoryError, match="limit is 1,000"):
        life.evolve(np.zeros((32, 32), bool), memory=1000)


def test_patterns_in_a_list_are_not_run_under_another_rule_than_their_own():
    pattern = life.load("soup:8x8", rule="B36/S23", torus=True)
    with pytest.raises(TypeError, match="evolve steps arrays"):
        life.evolve([pattern, pattern], 5)
