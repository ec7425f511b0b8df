"""The manual's examples, run as they are printed."""

import re
from pathlib import Path

import numpy as np
import plain
import pytest
from numpy.testing import assert_array_equal
from PIL import Image

import life

MANUAL = (Path(__file__).parents[3] / "docs" / "python.md").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(heading):
    """Runs the first example under `heading`, and gives its variables."""
    code = re.search(f"# {heading}.*?```python\n(.*?)```", MANUAL, re.DOTALL)[1]
    variables = {"__name__": "__main__"}
    exec(code, variables)
    return variables


def test_the_introduction():
    assert run("Python")["gun"].population == 36


def test_patterns():
    example = run("Patterns")
    assert life.load("later.rle") == example["later"]


def test_arrays():
    assert run("numpy arrays")["boards"].shape == (100, 32, 32)


def test_finding_patterns():
    assert run("Finding patterns")["eights"].sheet() == life.load("eights.rle")


def test_errors_and_long_runs():
    run("Errors and long runs")


def test_density_against_time():
    recipe = run("Density")
    assert recipe["density"].shape == (101, 200)
    assert recipe["density"][100, 17] == plain.step(recipe["soups"][17], 1000).mean()


def test_two_glider_collisions():
    outcomes = [outcome.census for outcome in run("A table")["table"].values()]
    # Two gliders are known to miss, to vanish, and to make a block, a blinker, a pond or an eater.
    assert {} in outcomes
    assert {"xq4_153": 2} in outcomes
    for code in "xs4_33", "xp2_7", "xs8_6996", "xs7_178c":
        assert {code: 1} in outcomes


def test_clips_from_an_image():
    cells = plain.soups(90, 120)
    Image.fromarray(255 - 255 * cells).save("start.png")
    recipe = run("A data set")
    clips = np.load("clips.npz")["clips"]
    row, column = recipe["rows"][7], recipe["columns"][7]
    assert clips.shape == (500, 16, 32, 32)
    assert_array_equal(clips[7, 0], cells[row : row + 32, column : column + 32])
    assert_array_equal(clips[:, 15], plain.step(clips[:, 0], 15, wrap=False))


def test_a_sweep_on_two_worker_processes_equals_the_serial_one():
    recipe = run("On many machines")
    assert recipe["patterns"] == [recipe["after_1000"](*job) for job in recipe["jobs"]]
    assert len(set(recipe["patterns"])) > 8
