//! Which rule a name stands for.

use crate::sandbox::{Sandbox, life};

const BLINKING_TABLE: &str = "\
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
1,0,0,0,0,2
2,0,0,0,0,1
";

fn one_cell(rule: &str) -> String {
    format!("x = 1, y = 1, rule = {rule}\nA!\n")
}

#[test]
fn a_rule_file_wins_over_a_built_in_name() {
    for name in ["Maze", "Worms", "Bugs", "Conway++", "LifeHistory"] {
        let rule_file = format!("@RULE {name}\n{BLINKING_TABLE}");
        let expected = format!("rule = {name}\nB!\n");
        let carried = Sandbox::new().with("a.rle", one_cell(name) + &rule_file);
        let beside = Sandbox::new()
            .with("a.rle", one_cell(name))
            .with(&format!("{name}.rule"), &rule_file);
        for later in [
            carried.life("run a.rle"),
            beside.life("run a.rle"),
            beside.pipe("o!", &format!("run --rule {name}")),
        ] {
            assert!(later.contains(&expected), "{later}");
        }
    }
}

#[test]
fn a_rule_file_that_does_what_its_name_says_is_the_built_in_rule() {
    let flakes = "@RULE Flakes\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:permute\n\
                  0,1,1,1,0,0,0,0,0,1\n";
    let sandbox = Sandbox::new().with("Flakes.rule", flakes);
    let verdict = sandbox.life("identify block --rule Flakes");
    assert!(verdict.contains("xs4_33"), "{verdict}");
}

#[test]
fn a_rule_file_with_only_colours_lends_them() {
    let colours = |name: &str| format!("@RULE {name}\n@COLORS\n1 18 52 86\n");
    let carried = Sandbox::new().with("a.rle", one_cell("Maze") + &colours("Maze"));
    let beside = Sandbox::new()
        .with("a.rle", one_cell("Worms"))
        .with("Worms.rule", colours("Worms"));
    let with_a_table = Sandbox::new()
        .with("a.rle", one_cell("Blink"))
        .with("Blink.rule", colours("Blink"))
        .with("Blink.table", BLINKING_TABLE);
    for (sandbox, rule) in [
        (carried, "B3/S12345"),
        (beside, "3467/25/6"),
        (with_a_table, "Blink"),
    ] {
        assert_eq!(sandbox.life("render a.rle -o a.svg"), "");
        assert!(sandbox.read("a.svg").contains("#123456"), "{rule}");
        assert!(
            sandbox
                .life("run a.rle")
                .contains(&format!("rule = {rule}\n"))
        );
    }
}

#[test]
fn a_name_that_is_not_one_rules_is_refused_with_the_cause() {
    for (name, pieces) in [
        ("Conway++", &["Conway++.rule"][..]),
        ("Life-", &["Life-.rule"]),
        ("Bugs", &["two rules", "B3567/S15678", "R5,C0,M1"]),
        ("majority", &["two rules", "B45678/S5678", "R4,C0,M1"]),
        ("30", &["W30"]),
        ("Rule110", &["W110"]),
    ] {
        let transcript = life(&format!("run glider --rule {name}"));
        assert!(transcript.ends_with("[status 2]\n"), "{transcript}");
        for piece in pieces {
            assert!(transcript.contains(piece), "{transcript}");
        }
    }
}

#[test]
fn one_row_of_states_needs_no_header() {
    let later = Sandbox::new().pipe("BAC!", "run --rule WireWorld");
    assert!(later.ends_with("\nCBA!\n"), "{later}");
}
