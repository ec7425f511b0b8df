use insta::assert_snapshot;

use crate::errors::assert_fails;
use crate::sandbox::{Sandbox, pipe};

#[test]
fn the_extension_chooses_the_format() {
    let sandbox = Sandbox::new().with("in.cells", "!Name: Glider\n!Found in 1969\n.O\n..O\nOOO\n");
    assert_eq!(sandbox.life("convert in.cells OUT.RLE"), "");
    assert_snapshot!(sandbox.read("OUT.RLE"), @r"
    #N Glider
    #C Found in 1969
    x = 3, y = 3, rule = B3/S23
    bo$2bo$3o!
    ");
}

#[test]
fn to_overrules_the_extension() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.pipe("2o!", "convert - out.txt --to cells"), "");
    assert_eq!(sandbox.read("out.txt"), "OO\n");
}

#[test]
fn from_overrules_the_content() {
    assert!(pipe("oo\noo\n", "convert - --from rle").contains("no closing `!`"));
}

#[test]
fn losing_the_rule_warns_unless_quiet() {
    let file = "x = 1, y = 1, rule = B36/S23\no!";
    assert_snapshot!(pipe(file, "convert - --to cells"), @r"
    O
    [stderr]
    warning: plaintext cannot hold the rule B36/S23
    ");
    assert_eq!(pipe(file, "convert - --to cells -q"), "O\n");
}

#[test]
fn a_glider_passes_through_every_format() {
    let sandbox = Sandbox::new();
    let names = ["glider.rle", "a.mc.gz", "a.lif", "a.life106", "a.cells.GZ"];
    for pair in names.windows(2) {
        assert_eq!(sandbox.life(&format!("convert {} {}", pair[0], pair[1])), "");
    }
    assert!(std::fs::read(sandbox.path("a.mc.gz")).unwrap().starts_with(&[0x1f, 0x8b]));
    assert_eq!(sandbox.life("convert a.cells.GZ"), "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
    assert_eq!(sandbox.life("convert a.cells.GZ --to apgcode"), "xq4_153\n");
}

#[test]
fn an_apgcode_is_a_source_unless_a_file_has_its_name() {
    assert_eq!(Sandbox::new().life("convert xs4_33 --to cells"), "OO\nOO\n");
    assert_eq!(Sandbox::new().with("xs4_33", "o!").life("convert xs4_33 --to cells"), "O\n");
}

#[test]
fn walls_can_be_converted_but_not_run() {
    let file = "x = 2, y = 1, rule = LifeHistory\nAF!";
    assert_snapshot!(pipe(file, "convert - --to cells"), @r"
    O
    [stderr]
    note: <stdin>: the marks of a History or Super rule were dropped, and only its live cells kept
    ");
    assert_fails(&pipe(file, "run"), 1, "state 6");
    assert_fails(&pipe(file, "render -g 1"), 1, "state 6");
    assert_eq!(pipe(file, "run -q -g 0 --rule Life --to cells"), "O\n");
}
