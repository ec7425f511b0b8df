"""Verdicts, comparisons and searches. The figures are LifeWiki's."""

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
