"""Loading, parsing and saving."""

import gzip
import pickle
from pathlib import Path

import pytest

import life

GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]

# Each cell takes the state of the one to its west.
DRIFT = """@RULE Drift
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
var c={0,1,2}
var n={0,1,2}
var e={0,1,2}
var s={0,1,2}
var w={0,1,2}
c,n,e,s,w,w
"""


@pytest.mark.parametrize(
    "text",
    [
        "bo$2bo$3o!",
        b"x = 3, y = 3\r\nbo$2bo$3o!\r\n",
        ".#.\n..#\n###\n",
        "[[0,1,0],[0,0,1],[1,1,1]]",
        "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    ],
)
def test_text_is_parsed_in_any_format(text):
    assert life.parse(text).to_numpy().tolist() == GLIDER


def test_sources_are_those_of_the_command():
    assert "glider" in life.patterns()
    assert life.load("xs4_33").to_numpy().tolist() == [[1, 1], [1, 1]]
    assert life.load("block@10,20", "block@15,20").bounds == (10, 20, 7, 2)
    assert life.load("soup:9x4", density=1).population == 36
    assert life.load("soup:9x9", seed=1) == life.load("soup:9x9", seed=1) != life.load("soup:9x9")


@pytest.mark.parametrize("name", ["a.rle", "a.cells", "a.mc", "a.lif", "a.csv", "a.rle.gz"])
def test_what_is_saved_loads(tmp_path, name):
    life.Pattern(GLIDER).save(tmp_path / name)
    assert life.load(tmp_path / name).to_numpy().tolist() == GLIDER


def test_text_is_written_as_the_formats_have_it(tmp_path):
    glider = life.Pattern(GLIDER)
    assert glider.to_text().endswith("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n")
    assert glider.to_text("apgcode").strip() == "xq4_153"
    glider.save(tmp_path / "a.gz", "csv")
    assert gzip.decompress((tmp_path / "a.gz").read_bytes()).split()[0] == b"0,1,0"


def test_a_format_that_loses_the_rule_warns():
    with pytest.warns(UserWarning, match="B36/S23") as warnings:
        life.Pattern(GLIDER, rule="B36/S23").to_text("csv")
    assert warnings[0].filename == __file__


def test_a_failed_save_leaves_the_old_file(tmp_path):
    path = tmp_path / "a.cells"
    path.write_text("old")
    with pytest.raises(ValueError, match="mc"):
        life.load("gosper-glider-gun").step(10**12).save(path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_source_is_never_replaced_with_less(tmp_path):
    path = tmp_path / "two.rle"
    text = "x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!\n"
    path.write_text(text)
    with pytest.warns(UserWarning, match="first pattern"):
        blinker = life.load(path)
    with pytest.raises(ValueError, match="second pattern"):
        blinker.step().save(path)
    assert path.read_text() == text


def test_a_board_keeps_its_size_and_its_states():
    board = life.Pattern([[0, 0, 0], [2, 1, 0]], rule="WireWorld")
    with pytest.warns(UserWarning, match="WireWorld"):
        text = board.to_text("csv")
    assert text == "0,0,0\n2,1,0\n"
    assert life.parse(text, rule="WireWorld") == board


def test_an_array_on_a_grid_has_its_true_cells_under_b0():
    board = life.Pattern(GLIDER, rule="AntiLife", torus=True)
    assert board.to_numpy().tolist() == GLIDER
    assert life.parse(board.to_text("cells")) == board


def test_a_bad_file_has_its_line_and_column(tmp_path):
    path = tmp_path / "bad.rle"
    path.write_text("x = 3, y = 3\nbo$2bo$\n3o?!\n")
    with pytest.raises(life.ParseError, match=r"bad\.rle") as refusal:
        life.load(path)
    copy = pickle.loads(pickle.dumps(refusal.value))
    assert (copy.line, copy.column) == (3, 3)


def test_missing_files_and_folders_are_named(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"absent\.rle"):
        life.load(tmp_path / "absent.rle")
    with pytest.raises(FileNotFoundError, match="absent"):
        life.Pattern(GLIDER).save(tmp_path / "absent" / "a.rle")


def test_a_pickle_carries_its_rule_file(tmp_path):
    path = tmp_path / "Drift.rule"
    path.write_text(DRIFT)
    pattern = life.Pattern([[1, 2]], rule=path)
    assert life.parse("x = 2, y = 1, rule = Drift\nAB!", rules=tmp_path) == pattern
    pickled = pickle.dumps(pattern)
    path.unlink()
    assert pickle.loads(pickled).step(5) == pattern.shift(5, 0)


def test_a_history_rule_is_taken_back_as_it_is_given():
    marked = life.load("blinker", history=True).step()
    assert marked.with_rule(marked.rule) == marked
    assert life.Pattern([[1, 1, 1]], rule=marked.rule).step().to_numpy().max() == 2


def test_a_mistake_gets_advice_in_pythons_terms(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"a--size\.rle"):
        life.load(tmp_path / "a--size.rle")
    with pytest.raises(FileNotFoundError, match=r"life\.parse"):
        life.load("bo$2bo$3o!")
    with pytest.raises(ValueError, match="no folder"):
        life.load("glider", rules="B36/S23")
    with pytest.raises(ValueError, match="wrap"):
        life.evolve(GLIDER, rule="B3/S23:T3,3")
    with pytest.raises(TypeError, match="step"):
        life.evolve(life.load("glider"))


def test_pickles_from_0_3_0_open():
    stored = Path(__file__).parents[3] / "tests/stored/0.3.0"
    values = pickle.loads((stored / "values.pickle").read_bytes())
    assert values["pattern"] == life.load(stored / "walls.rle")
    assert (values["identity"].kind, values["identity"].emitter.period) == ("linear growth", 30)
    assert values["comparison"].mapping.dx == 5
    assert values["search"] == life.search(40, seed="k_stored")
    assert values["discovery"] == values["search"].discoveries()[0]
    assert list(values["found"]) == [life.load("block")]


def test_a_pickle_from_0_2_0_opens():
    stored = Path(__file__).parents[3] / "tests/stored/0.2.0"
    pattern = pickle.loads((stored / "drift.pickle").read_bytes())
    assert (pattern.name, pattern.generation, pattern.grid) == ("Stored", 7, "T30,20")
    assert pattern.step().to_numpy((-3, 2, 4, 2)).tolist() == [[1, 2, 0, 2], [0, 1, 0, 0]]


def test_a_pattern_keeps_its_own_rule_file_when_it_is_given_that_name(tmp_path, monkeypatch):
    drift = Path(__file__).parents[3] / "tests/stored/0.2.0/drift.rle"
    other = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2"
    (tmp_path / "Drift.rule").write_text(other)
    monkeypatch.chdir(tmp_path)
    pattern = life.load(drift)
    assert pattern.with_rule(pattern.rule) == pattern
    assert pattern.with_rule("Drift:T40,40").step().bounds == pattern.step().bounds
