"""Making, running and arranging patterns."""

import operator
import pickle

import numpy as np
import plain
import pytest
from numpy.testing import assert_array_equal
from plain import cell_set

import life

GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


def test_a_glider_moves_one_cell_in_four_generations():
    glider = life.Pattern(GLIDER)
    later = glider.step(4 * 10**30)
    assert later == glider.shift(10**30, 10**30)
    assert later.generation == 4 * 10**30
    assert later.bounds == life.Box(10**30, 10**30, 3, 3)
    assert glider.generation == 0


def test_a_gun_gains_five_cells_in_each_period():
    gun = life.load("gosper-glider-gun")
    assert gun.step(30 * 10**25).population == 36 + 5 * 10**25


@pytest.mark.parametrize("wrap", [True, False])
@pytest.mark.parametrize(("rule", "states"), [("B36/S23", 2), ("B2/S/C3", 3)])
def test_an_array_can_be_its_own_grid(rule, states, wrap):
    array = plain.soups(37, 70, states=states)
    pattern = life.Pattern(array, rule=rule, torus=wrap, grid=not wrap)
    assert pattern.grid == ("T70,37" if wrap else "P70,37")
    assert_array_equal(pattern.step(10).to_numpy(), plain.step(array, 10, rule, wrap))


def test_arrays_have_the_true_states_under_b0():
    array = plain.soups(6, 8)
    later = life.Pattern(array, rule="B017/S1", torus=True).step(3)
    assert later.background == 1
    assert_array_equal(later.to_numpy(), plain.step(array, 3, "B017/S1"))


def test_cells_are_x_and_y_in_reading_order():
    assert life.Pattern(GLIDER).cells().tolist() == [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]
    assert life.Pattern.from_cells({(-5, 7), (3, -2)}).cells().tolist() == [[3, -2], [-5, 7]]


def test_an_empty_pattern_has_empty_arrays():
    empty = life.Pattern()
    assert not empty
    assert empty == life.Pattern.from_cells([])
    assert (empty.bounds, empty.cells().shape, empty.to_numpy().shape) == (None, (0, 2), (0, 0))


def test_a_population_curve_follows_the_rules():
    array = plain.soups(20, 20)
    expected = [plain.step(array, generations).sum() for generations in (0, 4, 8, 10)]
    assert life.Pattern(array, torus=True).populations(10, every=4).tolist() == expected


def test_the_r_pentomino_peaks_where_it_is_known_to():
    curve = life.load("r-pentomino").populations(1103)
    assert (curve.max(), curve.argmax(), curve[-1]) == (319, 821, 116)


@pytest.mark.parametrize(("shape", "torus"), [((5, 9), False), ((6, 6), True), ((7, 7), True)])
def test_turns_and_flips_are_numpys(shape, torus):
    array = plain.soups(*shape)
    array[0, 0] = array[-1, -1] = 1
    pattern = life.Pattern(array, torus=torus)
    for quarters in range(-1, 5):
        assert_array_equal(pattern.turn(90 * quarters).to_numpy(), np.rot90(array, -quarters))
    assert_array_equal(pattern.flip().to_numpy(), np.fliplr(array))
    assert pattern.turn().bounds[:2] == pattern.flip().bounds[:2] == pattern.bounds[:2]


def test_a_shift_wraps_round_a_torus():
    array = plain.soups(5, 8)
    shifted = life.Pattern(array, torus=True).shift(-11, 2)
    assert_array_equal(shifted.to_numpy(), np.roll(array, (2, -11), (0, 1)))


def test_a_crop_keeps_cells_in_their_places():
    assert cell_set(life.Pattern(GLIDER).crop((1, 1, 5, 5))) == {(2, 1), (1, 2), (2, 2)}


@pytest.mark.parametrize("combine", [operator.or_, operator.and_, operator.sub, operator.xor])
def test_patterns_combine_as_sets_do(combine):
    first = life.Pattern(plain.soups(50, 40, seed=1))
    second = life.Pattern(plain.soups(45, 45, seed=2)).shift(-13, 21)
    assert cell_set(combine(first, second)) == combine(cell_set(first), cell_set(second))


def test_a_loop_of_unions_leaves_each_earlier_one_as_it_was():
    places = np.random.default_rng(0).integers(-(10**6), 10**6, (2000, 2)).tolist()
    cell = life.Pattern([[1]])
    unions = [life.Pattern()]
    for place in places:
        unions.append(unions[-1] | cell.shift(*place))
    for count in (2000, 777, 1):
        assert cell_set(unions[count]) == set(map(tuple, places[:count]))


def test_equal_patterns_are_one_key():
    blinker = life.load("blinker")
    rebuilt = life.Pattern.from_cells(blinker.cells()[:1]) | blinker
    others = [blinker.step(), blinker.shift(1, 0), blinker.with_rule("B36/S23")]
    assert len({blinker, blinker.step(2), rebuilt}) == 1
    assert len({blinker, *others}) == 4


def test_a_pattern_cannot_be_changed():
    array = np.array(GLIDER, np.uint8)
    glider = life.Pattern(array)
    array[:] = 0
    glider.to_numpy()[:] = 0
    assert glider.to_numpy().tolist() == GLIDER
    with pytest.raises(AttributeError):
        glider.rule = "B36/S23"


@pytest.mark.parametrize(
    "make",
    [
        life.Pattern,
        lambda: life.load("gosper-glider-gun").step(10**12).shift(-(2**100), 5),
        lambda: life.Pattern(GLIDER, rule="B3/S23:K20*,30"),
        lambda: life.Pattern(GLIDER, rule="B017/S1").step(),
        lambda: life.Pattern(np.zeros((3, 4)), torus=True),
        lambda: life.load("wireworld-clock").step(5),
        lambda: life.load("bosco"),
        lambda: life.load("glider", history=True).step(8),
    ],
)
def test_a_pickle_has_the_whole_pattern(make):
    pattern = make()
    copy = pickle.loads(pickle.dumps(pattern))
    assert copy == pattern
    assert (copy.generation, copy.name) == (pattern.generation, pattern.name)
    assert copy.step(3) == pattern.step(3)


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda glider: life.Pattern([0, 1]), "shape"),
        (lambda glider: life.Pattern("glider"), "life.load"),
        (lambda glider: life.Pattern([[3]]), "state 3"),
        (lambda glider: life.Pattern(GLIDER, rule="nonsense"), "nonsense"),
        (lambda glider: life.Pattern(GLIDER, torus=(2, 2)), "2"),
        (lambda glider: life.Pattern(GLIDER, torus=True, grid=True), "not both"),
        (lambda glider: life.Pattern.from_cells([(1, 2, 3)]), "pairs"),
        (lambda glider: life.Pattern.from_cells([(2**60 + 1, 0.0)]), "rounded"),
        (lambda glider: glider.step(-1), "at least 0"),
        (lambda glider: glider.step(1e30), "exact"),
        (lambda glider: glider.step(2**121).step(), "2\\^121"),
        (lambda glider: glider.shift(2**123, 0), "2\\^122"),
        (lambda glider: glider.shift(2**70, 0).cells(), "shift"),
        (lambda glider: glider.turn(45), r"by 90 degrees.*turn\(90\)"),
        (lambda glider: glider.crop((0, 0, -1, 1)), "width"),
        (lambda glider: glider | glider.with_rule("B36/S23"), "B36/S23"),
        (lambda glider: life.Pattern(GLIDER, grid=True).shift(1, 0), "grid"),
        (lambda glider: life.Pattern(GLIDER, torus=(4, 6)).turn(), "square"),
    ],
)
def test_bad_input_is_refused_with_its_cause(attempt, cause):
    with pytest.raises(ValueError, match=cause) as refusal:
        attempt(life.Pattern(GLIDER))
    assert "--" not in str(refusal.value)


def test_arrays_too_large_for_memory_are_refused():
    giant = life.load("gosper-glider-gun").step(10**15)
    for attempt in giant.to_numpy, giant.cells, lambda: giant.populations(10**15):
        with pytest.raises(MemoryError, match="would take"):
            attempt()


def test_numpy_takes_a_pattern_as_its_array():
    assert np.asarray(life.load("blinker"), float).tolist() == [[1.0, 1.0, 1.0]]


def test_marks_are_kept_and_only_live_cells_count():
    marked = life.parse("x = 3, y = 3, rule = LifeHistory\nBAB$2DC$AEA!")
    glider = life.Pattern(GLIDER)
    assert_array_equal(marked.to_numpy(), [[2, 1, 2], [4, 4, 3], [1, 5, 1]])
    assert marked.population == len(marked.cells()) == 5
    assert list(marked.populations(4 * 10**12, every=2 * 10**12)) == [5, 5, 5]
    assert marked.with_rule("B3/S23") == glider
    assert marked.identify() == glider.identify()
    assert (glider.shift(0, -1) | marked).population == 9
    assert pickle.loads(pickle.dumps(marked)) == marked


def test_a_finite_grid_under_b0_has_its_true_cells():
    board = np.zeros((5, 5), np.uint8)
    board[2, 2] = 1
    ring = life.Pattern(board, "B0/S", torus=True).step()
    assert ring.population == len(ring.cells()) == ring.to_numpy().sum() == 16
    assert ring.crop((-2, -2, 5, 1)).population == 5
    assert_array_equal(ring.with_rule("B3/S23").to_numpy(), ring.to_numpy())
    assert life.Pattern(board, "AntiLife", torus=True).population == 1


def test_hexagons_turn_by_sixths():
    row = life.Pattern([[1, 1, 1]], "B2/S34H")
    assert_array_equal(row.turn().to_numpy(), np.eye(3))
    assert_array_equal(row.turn(120).to_numpy(), np.ones((3, 1)))
    with pytest.raises(ValueError, match=r"by 60 degrees.*turn\(60\)"):
        row.turn(90)


def test_one_row_runs_an_elementary_rule():
    row = [[0, 0, 0, 1, 0, 0, 0]]
    assert_array_equal(life.evolve(row, 2, rule="W30"), [[0, 1, 1, 0, 0, 1, 0]])
    assert_array_equal(life.evolve(row, 2, rule="W129", wrap=False), row)


def test_an_array_of_greys_is_advised_to_be_compared_with_zero():
    array = 255 * np.array(GLIDER)
    with pytest.raises(ValueError, match="`array > 0`"):
        life.Pattern(array)
    assert life.Pattern(array > 0) == life.Pattern(GLIDER)


def test_patterns_with_other_futures_are_not_equal():
    # Past a dead edge, space follows the background, which is alive in odd generations.
    odd = life.load("soup:8x8", rule="B03/S23", grid=True).step()
    even = life.Pattern(odd.to_numpy(), "B03/S23", grid=True)
    assert odd.step().population != even.step().population
    assert len({odd, even}) == 2
