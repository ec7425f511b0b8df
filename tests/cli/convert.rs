use insta::assert_snapshot;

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
