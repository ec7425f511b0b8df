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
    assert_snapshot!(pipe(file, "convert - --to csv"), @r"
    1
    [stderr]
    warning: CSV cannot hold the rule B36/S23, which it needs when it is read; to use it, give --rule B36/S23
    ");
    assert_eq!(pipe(file, "convert - --to csv -q"), "1\n");
    assert_eq!(pipe(file, "convert - --to cells"), "!Rule: B36/S23\nO\n");
    assert_eq!(
        pipe(file, "convert - --to life106"),
        "#Life 1.06\n#R 23/36\n0 0\n"
    );
}

#[test]
fn a_glider_passes_through_every_format() {
    let sandbox = Sandbox::new();
    let names = ["glider.rle", "a.mc.gz", "a.lif", "a.life106", "a.cells.GZ"];
    for pair in names.windows(2) {
        assert_eq!(
            sandbox.life(&format!("convert {} {}", pair[0], pair[1])),
            ""
        );
    }
    assert!(
        std::fs::read(sandbox.path("a.mc.gz"))
            .unwrap()
            .starts_with(&[0x1f, 0x8b])
    );
    assert_eq!(
        sandbox.life("convert a.cells.GZ"),
        "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    );
    assert_eq!(sandbox.life("convert a.cells.GZ --to apgcode"), "xq4_153\n");
}

#[test]
fn an_apgcode_is_a_source_unless_a_file_has_its_name() {
    assert_eq!(Sandbox::new().life("convert xs4_33 --to cells"), "OO\nOO\n");
    assert_eq!(
        Sandbox::new()
            .with("xs4_33", "o!")
            .life("convert xs4_33 --to cells"),
        "O\n"
    );
}

#[test]
fn a_pattern_in_another_format_is_not_overwritten_by_mistake() {
    for second in [
        "2o$2o!",
        "x = 1, y = 1, rule = /2/3\nB!",
        "x = 3, y = 3\nbo$2b",
        "0,1\n1,0\n",
    ] {
        let sandbox = Sandbox::new().with("b.rle", second);
        assert_fails(
            &sandbox.life("convert glider.rle b.rle --to cells"),
            1,
            "--out-dir",
        );
        assert_eq!(sandbox.read("b.rle"), second);
        assert_eq!(
            sandbox.life("convert glider.rle b.rle --to cells --force"),
            ""
        );
        assert!(sandbox.read("b.rle").ends_with("OOO\n"));
    }
    let lists = Sandbox::new()
        .with("list.txt", "1,0\n5,5\n")
        .with("board.txt", "1,0\n1,1\n");
    assert_fails(
        &lists.life("convert glider.rle list.txt --to csv"),
        1,
        "a list of cells",
    );
    assert_eq!(lists.life("convert glider.rle board.txt --to csv"), "");
    let sandbox = Sandbox::new()
        .with("old.txt", "O\n")
        .with("words.txt", "Some notes\n");
    for out in ["old.txt", "words.txt", "./glider.rle"] {
        assert_eq!(
            sandbox.life(&format!("convert glider.rle {out} --to cells")),
            ""
        );
    }
}

#[test]
fn a_source_is_never_taken_for_the_output() {
    let sandbox = Sandbox::new();
    assert_fails(
        &sandbox.life("convert glider@0,0 glider@20,0,rot90"),
        2,
        "life run",
    );
    assert_fails(&sandbox.life("convert glider soup:9x9"), 2, "life run");
    assert_fails(
        &sandbox.life("convert glider.rle b.rle c.rle"),
        2,
        "--out-dir",
    );
    assert_eq!(sandbox.files(), ["glider.rle"]);
}

#[test]
fn a_folder_of_files_goes_on_past_a_bad_one() {
    let sandbox = Sandbox::new()
        .with("bad.rle", "bo$2b?!")
        .with("p1.5.rle", "2o!")
        .with("glider.mc", "[M2]\n*$");
    let transcript =
        sandbox.life("convert bad.rle glider.rle glider.mc p1.5.rle --to cells --out-dir new/out");
    assert_fails(&transcript, 1, "bad.rle:1:6");
    assert_fails(&transcript, 1, "2 of 4");
    assert_eq!(sandbox.read("new/out/p1.5.cells"), "OO\n");
    assert!(sandbox.read("new/out/glider.cells").ends_with("OOO\n"));

    assert_fails(
        &sandbox.life("convert glider.mc glider.rle --out-dir ."),
        1,
        "1 of 2",
    );
    assert!(sandbox.read("glider.rle").ends_with("3o!\n"));
}

#[test]
fn a_source_is_never_replaced_with_less() {
    let two = "x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!\n";
    for words in [
        "convert two.rle two.rle",
        "convert two.rle ./two.rle --to mc",
        "convert two.rle --out-dir .",
        "convert two.rle@5,5 two.rle",
        "run two.rle -o two.rle",
    ] {
        let sandbox = Sandbox::new().with("two.rle", two);
        assert_fails(&sandbox.life(words), 1, "would lose its second pattern");
        assert_eq!(sandbox.read("two.rle"), two);
    }
    let sandbox = Sandbox::new().with("two.rle", two);
    sandbox.life("convert two.rle two.rle --force");
    assert_eq!(
        sandbox.read("two.rle"),
        "x = 3, y = 1, rule = B3/S23\n3o!\n"
    );
}

#[test]
fn a_board_can_be_stepped_in_place() {
    let sandbox = Sandbox::new().with("b.csv", "0,1,0,0\n0,1,0,0\n0,1,0,0\n");
    assert_eq!(sandbox.life("run b.csv -o b.csv"), "");
    assert_eq!(sandbox.read("b.csv"), "0,0,0,0\n1,1,1,0\n0,0,0,0\n");
    assert_eq!(sandbox.life("run b.csv --grid auto -o b.csv"), "");
    assert_eq!(sandbox.read("b.csv"), "0,1,0,0\n0,1,0,0\n0,1,0,0\n");
}

#[test]
fn the_second_file_of_a_wildcard_is_not_overwritten() {
    for (first, second) in [("a.rle", "b.rle"), ("a.RLE", "b.rle.gz"), ("p1", "p2")] {
        for held in ["2o$2o!", "not even a pattern"] {
            let sandbox = Sandbox::new().with(first, "3o!").with(second, held);
            let words = format!("convert {first} {second}");
            assert_fails(&sandbox.life(&words), 1, "--out-dir");
            assert_eq!(sandbox.read(second), held);
            assert_eq!(sandbox.life(&format!("{words} --force")), "");
            assert_eq!(sandbox.life(&words), "");
        }
    }
}

#[test]
fn a_conversion_can_be_repeated_after_its_source_has_changed() {
    let mut sandbox = Sandbox::new();
    for (cells, runs) in [("OO\n", "\n2o!\n"), ("OOO\n", "\n3o!\n")] {
        sandbox = sandbox.with("in.cells", cells);
        assert_eq!(sandbox.life("convert in.cells out.rle"), "");
        assert_eq!(sandbox.life("convert out.rle --out-dir new"), "");
        assert!(sandbox.read("new/out.rle").ends_with(runs));
    }
}

#[test]
fn a_file_beside_its_namesake_is_not_overwritten_unasked() {
    let sandbox = Sandbox::new().with("glider.cells", "OO\n");
    assert_fails(
        &sandbox.life("convert glider.cells --out-dir ."),
        1,
        "--force",
    );
    assert!(sandbox.read("glider.rle").ends_with("3o!\n"));
}

#[test]
fn a_source_that_is_united_with_another_is_not_replaced_with_less() {
    let two_patterns = "x = 1, y = 1\no!\nx = 2, y = 1\n2o!\n";
    let sandbox = Sandbox::new().with("a.rle", two_patterns);
    assert_fails(
        &sandbox.life("run -q a.rle block@9,9 -o a.rle"),
        1,
        "would lose",
    );
    assert_eq!(sandbox.read("a.rle"), two_patterns);
    assert_eq!(sandbox.files(), ["a.rle", "glider.rle"]);
}
