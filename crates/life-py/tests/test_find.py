import pickle

import pytest

import life


def test_a_parent_becomes_the_source():
    source = life.load("acorn@5,9")
    found = life.find.parent(source, 2, count=3)
    assert (len(set(found)), found.ending) == (3, "enough")
    assert all(parent.step(2) == source for parent in found)


def test_none_is_told_from_giving_up():
    board = life.load("soup:8x8", torus=(8, 8))
    assert life.find.parent(board).ending == "garden of eden"
    assert life.find.oscillator(3, (4, 4)) == life.find.Found((), "exhausted")
    late = life.find.oscillator(19, (12, 12), timeout=0.1)
    assert (len(late), late.ending, late.reason) == (0, "gave up", "the time ran out")


def test_objects_are_those_that_are_known():
    assert len(life.find.still_life((6, 6), cells=8, count="all")) == 9
    assert life.find.oscillator(2, (6, 6), fewest=True)[0].identify().apgcode == "xp2_7"
    assert life.find.spaceship("c/4d", (4, 4))[0].identify().apgcode == "xq4_153"
    ships = life.find.spaceship("2c/4", width=7, cells=(None, 11), count="all")
    assert sorted(ship.population for ship in ships) == [9, 11]
    assert sum(ships.sheet().identify().census.values()) == 2
    assert pickle.loads(pickle.dumps(ships)) == ships


def test_two_gliders_collide_in_71_ways_of_which_28_vanish():
    glider = life.load("glider")
    assert len(life.find.collisions(glider, glider)) == 71
    assert len(life.find.collisions(glider, glider, leaves="nothing")) == 28


def test_a_template_is_fitted_or_its_fault_is_placed():
    assert life.find.template("0 * 0\n" * 3 + "\n0 0 0\n1 1 1\n0 0 0")[0].population == 3
    with pytest.raises(life.ParseError) as fault:
        life.find.template("0 1\n1 ?")
    assert (fault.value.line, fault.value.column) == (2, 3)


def test_bad_arguments_name_their_cause():
    with pytest.raises(ValueError, match="box or a width"):
        life.find.spaceship("c/3")
    with pytest.raises(ValueError, match="too large"):
        life.find.still_life((1000, 1000))
    with pytest.raises(ValueError, match="two states"):
        life.find.still_life((4, 4), rule="345/2/4")
    with pytest.raises(TypeError, match="must be a Pattern"):
        life.find.parent("glider")


def test_progress_can_stop_a_search():
    def stop(_share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        life.find.oscillator(19, (12, 12), progress=stop)


def test_only_public_names_are_shown():
    assert dir(life.find) == sorted(life.find.__all__)
    with pytest.raises(TypeError, match="does not take the keyword 'rule'"):
        life.find.parent(life.load("glider"), rule="B36/S23")
