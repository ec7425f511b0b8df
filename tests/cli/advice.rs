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
