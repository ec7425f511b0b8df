//! Advice works when it is followed to the letter.

use crate::sandbox::{Sandbox, life};

/// The rest of the first line, after `lead`.
fn after<'a>(lead: &str, transcript: &'a str) -> &'a str {
    let (_, rest) = transcript.split_once(lead).expect(transcript);
    rest.lines().next().unwrap()
}

#[test]
fn a_video_is_offered_as_a_gif() {
    let sandbox = Sandbox::new();
    let refusal = sandbox.life("render glider --frames 4 -o g.mp4");
    let advice = after("try ", &refusal);
    assert_eq!(
        sandbox.life(&format!("render glider --frames 4 {advice}")),
        ""
    );
    assert_eq!(sandbox.files(), ["g.gif", "glider.rle"]);
}

#[test]
fn a_turn_with_no_place_is_given_one() {
    let refusal = life("convert glider@rot90");
    let turned = life(&format!("convert glider{}", after("as in ", &refusal)));
    assert!(turned.ends_with("o$obo$2o!\n"), "{turned}");
}

#[test]
fn each_warning_about_a_folder_names_its_file_and_its_rule() {
    let sandbox = Sandbox::new().with("a.rle", "x = 3, y = 3, rule = B36/S23\n3o2$3o!");
    let transcript = sandbox.life("convert a.rle glider.rle --to csv --out-dir out");
    let warning = after("warning: ", &transcript);
    assert!(
        warning.starts_with("out") && warning.contains("a.csv: "),
        "{warning}"
    );
    let flag = after("give ", warning);
    assert_eq!(
        sandbox.life(&format!("diff -q --up-to shift out/a.csv a.rle {flag}")),
        ""
    );
}

#[test]
fn an_output_that_was_taken_for_a_source_is_given_its_flag() {
    let sandbox = Sandbox::new();
    let refusal = sandbox.life("render glider new.gif");
    let flag = after("give ", &refusal);
    assert_eq!(sandbox.life(&format!("render glider {flag}")), "");
    assert_eq!(sandbox.files(), ["glider.rle", "new.gif"]);
}

#[test]
fn a_second_source_that_is_misspelled_is_not_offered_a_place() {
    let refusal = life("run glider blinkr");
    assert!(refusal.contains("cannot read blinkr"), "{refusal}");
}

#[test]
fn a_flag_of_another_command_leads_to_that_command() {
    let refusal = life("run blinker --symbols 01");
    let command = after("`life ", &refusal).split('`').next().unwrap();
    assert_eq!(life(&format!("{command} blinker --symbols 01")), "111\n");
}

#[test]
fn text_is_saved_by_the_shell() {
    let refusal = life("render blinker --symbols 01 -o next.txt");
    assert!(refusal.contains("`> next.txt`"), "{refusal}");
}

#[test]
fn a_file_without_its_extension_is_offered_with_it() {
    let sandbox = Sandbox::new().with("found.rle", "x = 2, y = 1\n2o!");
    let refusal = sandbox.life("render found");
    let name = after("did you mean ", &refusal).trim_end_matches('?');
    assert_eq!(sandbox.life(&format!("render {name}")), "OO\n");
}

#[test]
fn a_colour_that_is_given_wins_over_the_rules_own() {
    let sandbox = Sandbox::new().with("marked.rle", "x = 2, y = 1, rule = LifeHistory\nAB!");
    sandbox.life("render marked.rle --color #123456 -o marked.svg");
    assert!(sandbox.read("marked.svg").contains("#123456"));
}

#[test]
fn a_beginners_guess_leads_to_the_right_words() {
    for (guess, right) in [
        ("watch glider", "`life play`"),
        ("draw", "`life play`"),
        ("step glider", "`life run`"),
        ("glider", "`life play glider`"),
        ("glider.rle", "`life play glider.rle`"),
        ("run glider --steps 5", "-g"),
        ("run gosper glider gun", "gosper-glider-gun"),
        ("convert glider -o a.rle", "`life convert in.cells out.rle`"),
        ("run random", "soup:64x32"),
        ("run --grid board.txt", "a size such as"),
    ] {
        let refusal = life(guess);
        assert!(refusal.contains(right), "{refusal}");
    }
}

#[test]
fn no_advice_redirects_output_into_a_file_that_exists() {
    let sandbox = Sandbox::new().with("b.txt", "###").with("k.csv", "1,1,1");
    for (words, source) in [
        ("render b.txt -o b.txt", "b.txt"),
        ("render b.txt --ascii -o b.txt", "b.txt"),
        ("run k.csv --stats -o k.csv", "k.csv"),
    ] {
        let refusal = sandbox.life(words);
        assert!(!after("`> ", &refusal).starts_with(source), "{refusal}");
    }
}

#[test]
fn boards_that_differ_only_in_their_grids_are_told_how_to_match() {
    let sandbox = Sandbox::new().with("b.txt", "....\n.##.\n.##.\n");
    sandbox.life("run b.txt --grid auto -o key.rle");
    let flag = sandbox.life("diff key.rle b.txt");
    let flag = after("give ", &flag);
    assert_eq!(sandbox.life(&format!("diff key.rle b.txt -q {flag}")), "");
}
