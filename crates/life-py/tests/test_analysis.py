"""Verdicts, comparisons and searches. The figures are LifeWiki's."""

import json
import pickle
from collections import Counter

import pytest

import life


def test_a_spaceship_has_its_period_and_move():
    verdict = life.load("glider").identify()
    assert (verdict.kind, verdict.period, verdict.dx, verdict.dy) == ("spaceship", 4, 1, 1)
    assert (verdict.apgcode, verdict.proved) == ("xq4_153", True)
    assert "c/4 diagonal" in str(verdict)


def test_an_oscillator_has_its_details():
    details = life.load("pulsar").identify(details=True).details
    assert (round(details.heat, 2), details.rotor, details.stator) == (42.67, 64, 24)
    assert (details.bounds.width, details.max_population) == (15, 72)


def test_a_methuselah_has_its_lifespan_and_objects():
    verdict = life.load("r-pentomino").identify(objects=True)
    assert (verdict.lifespan, verdict.final_population, verdict.census["xs4_33"]) == (1103, 116, 8)
    assert Counter(one.apgcode for one in verdict.objects) == verdict.census
    assert pickle.loads(pickle.dumps(verdict)) == verdict


def test_a_gun_has_its_emitter():
    verdict = life.load("gosper-glider-gun").identify()
    assert verdict.growth == life.Growth(cells=5, generations=30)
    assert verdict.emitter == life.Emitter(kind="gun", period=30, dx=0, dy=0, emits={"xq4_153": 1})


@pytest.mark.parametrize("limit", [{"max_generations": 100}, {"timeout": 0}])
def test_a_limit_leaves_it_undecided(limit):
    verdict = life.load("lidka").identify(**limit)
    assert (verdict.kind, verdict.proved) == ("undecided", False)
    assert "--" not in verdict.reason + str(verdict)


def test_a_mapping_makes_one_pattern_of_the_other():
    first = life.load("acorn")
    second = first.step(5).flip().turn().shift(40, -7)
    mapping = first.compare(second, shift=True, turn=True, phase=True).mapping
    image = first.step(mapping.generations)
    image = image.flip() if mapping.flipped else image
    assert image.turn(mapping.degrees).shift(mapping.dx, mapping.dy) == second


def test_a_comparison_says_what_differs():
    block = life.load("block")
    assert block.compare(block.step())
    assert block.compare(block.with_rule("B36/S23")).differ_in == "rule"
    comparison = block.compare(block.shift(1, 0))
    assert not comparison
    assert comparison.differences == block ^ block.shift(1, 0)


def test_copies_share_a_digest():
    acorn = life.load("acorn")
    assert acorn.digest == acorn.turn().shift(9, 9).digest != acorn.step().digest


def test_a_search_names_soups_that_do_what_it_says():
    found = life.search(100, seed=3)
    assert found == life.search(100, seed=3, threads=1)
    assert set(list(found.census)[:3]) == {"xs4_33", "xp2_7", "xs6_696"}
    rarest = list(found.census)[-1]
    assert rarest in found.soup(found.examples[rarest]).identify().census
    seed, lifespan = next(iter(found.longest.items()))
    assert found.soup(seed).identify().lifespan == lifespan


def test_a_search_that_cannot_end_is_refused():
    with pytest.raises(ValueError, match="explodes"):
        life.search(100, rule="B2/S")


def test_a_search_is_saved_as_the_command_saves_it(tmp_path):
    found = life.search(200, seed="k_abc", rule="12/34/3")
    found.save(tmp_path / "found.json")
    saved = json.loads((tmp_path / "found.json").read_text())
    assert (saved["format_version"], saved["seed"], saved["soups"]) == (3, "k_abc", 200)
    assert saved["census"] == found.census
    assert all(soup.startswith("k_abc") for soup in saved["examples"].values())


def test_a_search_that_was_pickled_before_puffers_were_counted_says_so(tmp_path):
    found = life.search(10)
    del vars(found)["format_version"], vars(found)["rule_file"]
    pickle.loads(pickle.dumps(found)).save(tmp_path / "old.json")
    assert json.loads((tmp_path / "old.json").read_text())["format_version"] == 2


def test_discoveries_come_with_a_soup_and_on_a_sheet():
    found = life.search(1000, rule="Just Friends")
    discoveries = found.discoveries()
    assert discoveries[0].speed == "c/6 diagonal"
    slowest = next(one for one in discoveries if one.kind == "oscillator")
    assert slowest.period == 236
    assert slowest.apgcode in found.soup(slowest.seed).identify().census
    assert found.sheet().identify().census == {one.apgcode: 1 for one in discoveries}


def test_a_search_carries_its_rule_file(tmp_path):
    rule = tmp_path / "Fade.rule"
    rule.write_text(
        "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"
    )
    found = life.search(5, rule=rule)
    seed = next(iter(found.longest))
    expected = life.load("soup:16x16", rule=rule, seed=seed)
    rule.unlink()
    assert found.soup(seed) == expected


def test_cells_and_populations_have_their_states():
    line = life.Pattern([[1, 2, 3, 3]], rule="WireWorld")
    assert line.cells(states=True).tolist() == [[0, 0, 1], [1, 0, 2], [2, 0, 3], [3, 0, 3]]
    assert line.population_by_state == {1: 1, 2: 1, 3: 2}
    # The head has only its tail beside it, so the signal dies.
    assert line.populations(2, by_state=True).tolist() == [[1, 1, 2], [0, 1, 3], [0, 0, 4]]
    marked = life.load("blinker", history=True).step()
    assert marked.population_by_state == {1: 3, 2: 2, 3: 0, 4: 0, 5: 0, 6: 0}
    assert marked.cells(states=True).shape == (3, 3)
