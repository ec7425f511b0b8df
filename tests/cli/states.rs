//! Rules with more states, and finding their files.

use std::fs;

use crate::errors::assert_fails;
use crate::sandbox::{Sandbox, life};

/// A lone cell goes to state `next`.
fn fade(next: u8) -> String {
    format!(
        "@RULE Fade\n@TABLE\nn_states:5\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,{next}\n"
    )
}

fn with_folders(folders: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for folder in folders {
        fs::create_dir(sandbox.path(folder)).unwrap();
    }
    sandbox
}

#[test]
fn a_rule_is_found_beside_the_pattern_then_by_flag_then_by_variable() {
    let sandbox = with_folders(&["beside", "flag", "variable"])
        .with("beside/dot.rle", "x = 1, y = 1, rule = Fade\nA!")
        .with("beside/Fade.rule", fade(2))
        .with("flag/Fade.table", fade(3).replace("@RULE Fade\n@TABLE", ""))
        .with("variable/Fade.rule", fade(4));
    let render = || {
        let mut command = sandbox.command("render beside/dot.rle -g 1 --rules flag");
        let output = command.env("LIFE_RULES", "variable").output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    for (state, file) in [
        ("B\n", "beside/Fade.rule"),
        ("C\n", "flag/Fade.table"),
        ("D\n", "variable/Fade.rule"),
    ] {
        assert_eq!(render(), state);
        fs::remove_file(sandbox.path(file)).unwrap();
    }
    assert!(render().contains("is not in beside, flag, variable"));
}

#[test]
fn a_name_in_a_pattern_is_never_a_path() {
    for name in ["../Fade", "../Fade.rule", "..\\Fade", "rules/Fade"] {
        let sandbox = with_folders(&["in", "in/rules"])
            .with("Fade.rule", fade(2))
            .with("in/rules/Fade.rule", fade(2))
            .with("in/dot.rle", format!("x = 1, y = 1, rule = {name}\nA!"));
        assert_fails(&sandbox.life("run in/dot.rle"), 1, "in/dot.rle:1:22");
    }
}

#[test]
fn a_saved_run_needs_no_rule_file() {
    let sandbox = Sandbox::new()
        .with("dot.rle", "o!")
        .with("mine.rule", fade(2));
    for saved in ["out.rle", "out.mc"] {
        sandbox.life(&format!("run dot.rle --rule mine.rule -g 0 -o {saved}"));
        let elsewhere = Sandbox::new().with(saved, sandbox.read(saved));
        assert_eq!(elsewhere.life(&format!("render {saved} -g 1")), "B\n");
    }
}

#[test]
fn what_cannot_be_done_is_named() {
    let sandbox = Sandbox::new().with("Fade.rule", fade(7));
    for (words, status, message) in [
        (
            "run block --rule Fade.rule",
            1,
            "Fade.rule:6:11: this is state 7",
        ),
        (
            "run block --rule Missing",
            2,
            "Missing.rule, .table or .tree is not in .",
        ),
        ("convert brians-glider --to cells", 1, "RLE (.rle)"),
        ("run brians-glider --rule Life", 1, "cells in state 2"),
        ("run bosco --engine hash", 1, "the sparse engine can"),
        ("render glider --hex -o out.png", 2, "hexagonal rule"),
    ] {
        assert_fails(&sandbox.life(words), status, message);
    }
}

#[test]
fn history_marks_where_cells_have_been_and_each_state_is_counted() {
    assert_eq!(life("render blinker -g 1 --history"), ".A.\nBAB\n.A.\n");
    let rows = life("run brians-glider -g 5 --stats --by-state");
    assert_eq!(
        rows,
        "generation,population,x,y,width,height,state_1,state_2\n5,4,0,-5,2,2,2,2\n"
    );
}

#[test]
fn an_apgcode_with_states_is_read_back_under_its_rule() {
    let verdict = life("identify brians-glider");
    assert!(verdict.ends_with("  xq1_03_3\n"), "{verdict}");
    let again = life("diff xq1_03_3 brians-glider --rule /2/3 --up-to shift,turn -q");
    assert_eq!(again, "");
}

#[test]
fn a_search_carries_its_rule_file() {
    let sandbox = Sandbox::new().with("Fade.rule", fade(2));
    let whole = sandbox.life("search --soups 20 --rule Fade.rule --json");
    let first = sandbox.life("search --soups 5 --rule Fade.rule --json");
    let part = first.replace(r#""total_soups":5"#, r#""total_soups":20"#);
    let elsewhere = Sandbox::new().with("part.json", part);
    assert_eq!(elsewhere.life("search --resume part.json --json"), whole);
}

#[test]
fn a_picture_has_the_rule_files_colours() {
    let rule = fade(2) + "@COLORS\n0 1 2 3\n2 250 0 10\n";
    let sandbox = Sandbox::new().with("dot.rle", "o!").with("Fade.rule", rule);
    sandbox.life("render dot.rle --rule Fade -g 1 -o out.svg");
    let picture = sandbox.read("out.svg");
    assert!(
        picture.contains("#010203") && picture.contains("#fa000a"),
        "{picture}"
    );
    for (rule, file) in [
        ("2/3/256", "out.gif"),
        ("2/3/255H --hex", "out.png"),
        ("B2/S34H --hex", "out.svg"),
    ] {
        assert_eq!(
            sandbox.life(&format!("render soup:9x9 --rule {rule} -g 3 -o {file}")),
            ""
        );
    }
}

#[test]
fn another_rule_never_drops_a_state() {
    let sandbox = Sandbox::new().with("in.rle", "x = 3, y = 1, rule = /2/3\nABA!");
    assert_fails(&sandbox.life("convert in.rle --rule Life"), 1, "state 2");
}

#[test]
fn a_rule_file_that_is_given_wrongly_gets_advice() {
    let sandbox = Sandbox::new().with("Fade.rule", fade(2));
    for (words, status, message) in [
        ("run block --rule fade", 2, "did you mean Fade?"),
        ("run Fade.rule", 1, "this is a rule file"),
        ("run block --rules B36/S23", 2, "B36/S23 is no folder"),
    ] {
        // Some file systems find `fade.rule` themselves.
        if !(words.ends_with("fade") && sandbox.path("fade.rule").exists()) {
            assert_fails(&sandbox.life(words), status, message);
        }
    }
}

#[test]
fn two_states_have_their_colours_and_a_given_background_wins() {
    let rule = fade(1).replace("n_states:5", "n_states:2") + "@COLORS\n0 1 2 3\n1 250 0 10\n";
    let sandbox = Sandbox::new().with("Fade.rule", rule);
    sandbox.life("render block --rule Fade --background #0f172a -o out.svg");
    let picture = sandbox.read("out.svg");
    assert!(
        picture.contains("#0f172a") && picture.contains("#fa000a"),
        "{picture}"
    );
}

#[test]
fn states_keep_their_colours_in_a_small_picture() {
    let rows = format!("{}{}", "40A40B$".repeat(20), "80C$".repeat(20));
    let sandbox = Sandbox::new()
        .with(
            "Tint.rule",
            fade(2) + "@COLORS\n1 255 0 0\n2 0 255 0\n3 0 0 255\n",
        )
        .with("in.rle", format!("x = 80, y = 40, rule = Tint\n{rows}!"));
    for size in [10, 40] {
        let words = format!("render in.rle --rule Tint.rule --size {size} -o out.svg");
        assert_eq!(sandbox.life(&words), "");
        let picture = sandbox.read("out.svg");
        assert!(
            ["#ff0000", "#00ff00", "#0000ff"]
                .iter()
                .all(|colour| picture.contains(colour))
        );
    }
}

#[test]
fn a_rule_file_that_an_editor_has_named_as_text_is_found() {
    let table =
        "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n";
    let sandbox = Sandbox::new()
        .with("Fade.rule.txt", table)
        .with("in.rle", "A!");
    for rule in ["./Fade.rule.txt", "Fade"] {
        assert_eq!(
            sandbox.life(&format!("render in.rle -g 1 --rule {rule}")),
            "B\n"
        );
    }
}

#[test]
fn a_pattern_with_states_can_be_written_as_an_apgcode() {
    let blinker = "x = 3, y = 3, rule = LifeHistory\n.B$3A$.B!";
    let ship = "x = 2, y = 2, rule = /2/3\n2A$2B!";
    let sandbox = Sandbox::new().with("a.rle", blinker).with("b.rle", ship);
    assert_eq!(sandbox.life("convert a.rle --to apgcode -q"), "xp2_7\n");
    assert_eq!(sandbox.life("convert b.rle b.apgcode -q"), "");
    let verdict = sandbox.life("identify b.apgcode --rule /2/3");
    assert!(verdict.contains("spaceship, period 1"), "{verdict}");
}
