//! `life diff`.

use insta::assert_snapshot;

use crate::errors::assert_fails;
use crate::sandbox::{Sandbox, life};

#[test]
fn the_same_cells_in_two_formats_are_the_same() {
    let sandbox = Sandbox::new();
    sandbox.life("convert glider.rle glider.mc");
    assert_eq!(sandbox.life("diff -q glider.rle glider.mc"), "");
}

#[test]
fn it_says_how_one_maps_onto_the_other() {
    // A glider's first step takes its box one row down.
    assert_snapshot!(life("diff glider@0,0 glider@20,5,gen1,rot90 --up-to shift,turn,phase"), @r"
    [stderr]
    note: glider@20,5,gen1,rot90 is glider@0,0, advanced 1 generation, turned 90° clockwise and moved by 20,4
    ");
}

#[test]
fn a_difference_has_status_1_and_advice_that_works() {
    let words = "diff block@0,0 block@1,0";
    assert_snapshot!(life(words), @r"
    block@0,0 and block@1,0 differ in 4 cells, 3x2 at 0,0
      block@0,0: 4 cells, 2x2 at 0,0
      block@1,0: 4 cells, 2x2 at 1,0
    the second is the first, moved by 1,0; --up-to shift allows that
    [status 1]
    ");
    assert_eq!(life(&format!("{words} -q")), "[status 1]\n");
    assert_eq!(life(&format!("{words} -q --up-to shift")), "");
}

#[test]
fn other_rules_are_a_difference() {
    let sandbox = Sandbox::new();
    sandbox.life("convert glider.rle high.rle --rule HighLife");
    assert_snapshot!(sandbox.life("diff glider.rle high.rle"), @r"
    glider.rle and high.rle differ in their rules
      glider.rle: B3/S23
      high.rle: B36/S23
    [status 1]
    ");
}

#[test]
fn trouble_has_status_2() {
    let sandbox = Sandbox::new().with("bad.rle", "bo$2o?!");
    for (words, cause) in [
        ("glider.rle missing.rle", "missing.rle"),
        ("bad.rle glider.rle", "bad.rle:1:6"),
        ("- -", "only one"),
        ("acorn block --up-to phase --timeout 0s", "cannot tell"),
    ] {
        assert_fails(&sandbox.life(&format!("diff {words}")), 2, cause);
    }
}

#[test]
fn marks_are_a_difference() {
    let sandbox = Sandbox::new()
        .with("a.rle", "x = 2, y = 1, rule = LifeHistory\nAD!")
        .with("b.rle", "x = 2, y = 1, rule = LifeHistory\nAB!");
    assert_eq!(sandbox.life("diff -q a.rle b.rle"), "[status 1]\n");
}

#[test]
fn a_torus_under_b0_is_compared_by_its_true_cells() {
    let file = |generation: u8, cells: &str| {
        format!("#CXRLE Pos=-1,-1 Gen={generation}\nx = 2, y = 2, rule = B0/S:T2,2\n{cells}!")
    };
    let sandbox = Sandbox::new()
        .with("even.rle", file(0, "o"))
        .with("odd.rle", file(1, "bo$2o"));
    assert_eq!(sandbox.life("diff -q even.rle odd.rle"), "");
}

#[test]
fn a_spaceship_has_a_phase_for_each_place_on_its_way_around_a_torus() {
    let sandbox = Sandbox::new();
    sandbox.life("run glider --torus 400x401 -g 0 -o first.rle");
    sandbox.life("run first.rle -g 5000 -o later.rle");
    let words = "diff -q first.rle later.rle --up-to phase";
    assert_eq!(sandbox.life(words), "");
    let too_few = sandbox.life(&format!("{words} --max-generations 2000"));
    assert_fails(&too_few, 2, "cannot tell");
}
