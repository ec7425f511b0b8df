//! Built-in patterns, and placing and uniting sources.

use insta::assert_snapshot;

use crate::errors::assert_fails;
use crate::sandbox::{Sandbox, life};

#[test]
fn a_name_is_a_source_unless_a_file_has_it() {
    assert_eq!(life("render Gosper_Glider-GUN").matches('O').count(), 36);
    assert_eq!(
        Sandbox::new().with("block", "3o!").life("render block"),
        "OOO\n"
    );
    assert_eq!(
        Sandbox::new()
            .with("block@1,2", "3o!")
            .life("render block@1,2"),
        "OOO\n"
    );
}

#[test]
fn a_near_miss_gets_a_suggestion() {
    assert_fails(
        &life("run gilder"),
        1,
        "did you mean the built-in pattern glider?",
    );
    assert_fails(
        &life("patterns pulser"),
        1,
        "did you mean the built-in pattern pulsar?",
    );
    assert_fails(&life("run qqqq"), 1, "`life patterns` lists");
}

#[test]
fn turns_apply_in_order_and_the_corner_stays_put() {
    let sandbox = Sandbox::new().with("l.cells", "O..\nOOO");
    for (turns, picture) in [
        ("", "O..\nOOO\n"),
        (",rot90", "OO\nO.\nO.\n"),
        (",rot180", "OOO\n..O\n"),
        (",ROT270", ".O\n.O\nOO\n"),
        (",flip", "..O\nOOO\n"),
        (",rot90,flip", "OO\n.O\n.O\n"),
        (",flip,rot90", "O.\nO.\nOO\n"),
    ] {
        assert_eq!(
            sandbox.life(&format!("render l.cells@-7,1e20{turns}")),
            picture,
            "{turns}"
        );
        let row = sandbox.life(&format!("run l.cells@-7,1e20{turns} -g 0 --stats"));
        assert!(row.contains("0,4,-7,100000000000000000000,"), "{row}");
    }
}

#[test]
fn sources_are_united() {
    assert_eq!(life("render blinker@3,1 block"), "OO....\nOO.OOO\n");
    let sandbox = Sandbox::new().with("grid.rle", "x = 1, y = 1, rule = B3/S23:P5,3\no!");
    assert_eq!(
        sandbox.life("render grid.rle blinker@-2,-1"),
        "OOO..\n..O..\n.....\n"
    );
}

#[test]
fn sources_that_do_not_go_together_are_refused() {
    let sandbox = Sandbox::new()
        .with("high.rle", "x = 1, y = 1, rule = B36/S23\no!")
        .with("odd.rle", "#CXRLE Gen=1\no!")
        .with("t9.rle", "x = 1, y = 1, rule = B3/S23:T9\no!")
        .with("t8.rle", "x = 1, y = 1, rule = B3/S23:T8\no!");
    for (words, status, cause) in [
        ("run block glider", 2, "`block glider@20,0`"),
        ("run glider@1", 2, "expected @X,Y"),
        ("run glider@1,2,rot45", 2, "rot90"),
        ("run high.rle glider@9,9", 1, "choose one with --rule"),
        (
            "run odd.rle glider@9,9 --rule B03/S23",
            1,
            "both even or both odd",
        ),
        ("run t9.rle t8.rle@1,1", 1, "choose one with --grid"),
        ("run glider@9,9 --torus 9x9", 1, "does not fit"),
        ("run glider@1e38,0", 1, "limit"),
    ] {
        assert_fails(&sandbox.life(words), status, cause);
    }
    assert_eq!(
        sandbox.life("render high.rle block@2,0 --rule Life"),
        "O.OO\n..OO\n"
    );
}

#[test]
fn convert_crops_to_a_view() {
    assert_eq!(
        life("convert soup:9x9@5,5 --density 1 --view 0,0,7,6"),
        "#CXRLE Pos=5,5\nx = 2, y = 1, rule = B3/S23\n2o!\n"
    );
}

#[test]
fn patterns_lists_searches_and_shows() {
    assert!(life("patterns").lines().count() >= 50);
    let first_words: Vec<String> = life("patterns gun 120")
        .split_whitespace()
        .take(3)
        .map(Into::into)
        .collect();
    assert_eq!(first_words, ["Simkin", "glider", "gun"]);
    assert!(
        life("patterns methuselah")
            .lines()
            .all(|line| line.contains("Methuselah, lifespan"))
    );
    assert_snapshot!(life("patterns glider"), @r"
    Glider (Richard K. Guy, 1970)
    Spaceship, period 4; 5 cells, 3x3
    The smallest spaceship: it moves one cell diagonally every four generations.

    .O.
    ..O
    OOO

    Watch it: life play glider
    ");
}

#[test]
fn a_placed_source_can_be_run_on_or_delayed() {
    let sandbox = Sandbox::new();
    let is_same = |first: &str, second: &str| {
        sandbox
            .life(&format!("diff -q {first} {second}"))
            .is_empty()
    };
    assert!(is_same("glider@30,0,gen4", "glider@30,0"));
    assert!(is_same("glider@30,0,ahead4", "glider@31,1"));
    assert!(is_same("glider@30,0,Delay8,flip", "glider@32,-2,flip"));
    assert!(is_same("glider@0,0,delay4e12", "glider@-1e12,-1e12"));
    for source in ["glider", "pulsar", "lwss"] {
        sandbox.life(&format!("run {source}@5,5,delay7 -g 7 -o later.rle"));
        assert!(is_same("later.rle", &format!("{source}@5,5")), "{source}");
    }
    assert!(sandbox.life("run acorn@0,0,delay1").contains("aheadN"));
    assert!(sandbox.life("run glider@0,0,delay1e39").contains("limit"));
}
