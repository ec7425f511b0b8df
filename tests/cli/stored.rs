//! The files that each release wrote must open whole in every later one.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::sandbox::Sandbox;

const TEXT: &str = "#N Stored glider\n#O Richard K. Guy\n#C A comment, with an é.\n";

fn release(version: &str) -> Sandbox {
    let files = fs::read_dir(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../../tests/stored")
            .join(version),
    )
    .unwrap();
    files
        .map(Result::unwrap)
        .fold(Sandbox::new(), |sandbox, file| {
            sandbox.with(
                file.file_name().to_str().unwrap(),
                fs::read(file.path()).unwrap(),
            )
        })
}

#[test]
fn patterns_from_0_1_0_keep_all_that_their_formats_hold() {
    let sandbox = release("0.1.0");
    let glider = |rule| format!("x = 3, y = 3, rule = {rule}\nbo$2bo$3o!\n");
    let whole = format!("#CXRLE Pos=-4,2 Gen=7\n{TEXT}{}", glider("B36/S23:T30,20"));
    for (file, expected) in [
        ("glider.rle", whole.clone()),
        ("glider.rle.gz", whole.clone()),
        ("glider.mc", whole.clone()),
        ("glider.lif", whole.replace(" Gen=7", "")),
        (
            "glider.life106",
            format!("#CXRLE Pos=-4,2\n{}", glider("B3/S23")),
        ),
        ("glider.cells", format!("{TEXT}{}", glider("B3/S23"))),
    ] {
        assert_eq!(sandbox.life(&format!("convert {file}")), expected, "{file}");
    }
    assert_eq!(sandbox.life("render glider.apgcode"), "OOO\n..O\n.O.\n");
    // The gun gains 5 cells in every 30 generations.
    let rows = sandbox.life("run gun.mc -g 30 --every 30 --stats");
    assert!(
        rows.contains(&format!(
            "1{},166666666666666666666666666713,",
            "0".repeat(30)
        )),
        "{rows}"
    );
    assert!(
        rows.contains("030,166666666666666666666666666718,"),
        "{rows}"
    );
}

#[test]
fn a_seed_gives_the_soup_that_it_gave_in_0_1_0() {
    let sandbox = release("0.1.0");
    assert_eq!(
        sandbox.life("convert soup:12x5 --seed 9 --density 0.4 --to cells"),
        sandbox.read("soup.cells")
    );
}

#[test]
fn a_search_from_0_1_0_merges_to_what_is_found_today() {
    assert_search_is_as_today("0.1.0", "search --soups 40 --seed 5 --json");
}

/// No soup of the stored searches has a gun or a puffer, so only their versions differ from today's.
fn assert_search_is_as_today(version: &str, command: &str) {
    let sandbox = release(version);
    let json = |words| serde_json::from_str::<Value>(&sandbox.life(words)).unwrap();
    let merge = "search merge search-1.json search-2.json --json";
    let mut today = json(command);
    let latest = std::mem::replace(&mut today["format_version"], 2.into());
    assert_eq!(json(merge), today);

    sandbox.life("search --resume search-1.json");
    sandbox.life("search --resume search-2.json");
    today["format_version"] = latest;
    assert_eq!(json(merge), today);
}

#[test]
fn patterns_from_0_2_0_keep_their_states_and_rules() {
    let sandbox = release("0.2.0");
    let cells = |file: &str, flags: &str| sandbox.life(&format!("render {file} {flags}"));
    // Under Drift, all moves one cell to the right.
    for file in ["drift.rle", "drift.mc"] {
        let later = sandbox.life(&format!("run {file}"));
        let start = "#CXRLE Pos=-3,2 Gen=8\n#N Stored\nx = 4, y = 2, rule = Drift:T30,20\nAB.B$.A!";
        assert!(
            later.starts_with(start) && later.contains("2 250 0 10"),
            "{later}"
        );
    }
    for file in ["generations.rle", "generations.mc"] {
        assert_eq!(
            sandbox.life(&format!("convert {file}")),
            "#CXRLE Pos=-4,2 Gen=7\nx = 4, y = 2, rule = 345/2/200\nAB.pA$.uX!\n"
        );
    }
    for file in ["long-range.rle", "b0.rle", "history.rle"] {
        assert_eq!(
            sandbox.life(&format!("convert {file} -q")),
            sandbox.read(file)
        );
    }
    assert_eq!(cells("history.rle", ""), ".A.\nBAB\n.A.\n");
    assert_eq!(cells("glider.csv", ""), ".O.\n..O\nOOO\n");
}

#[test]
fn digests_are_those_of_each_release() {
    assert_digests_are_kept(&release("0.2.0"));
    assert_digests_are_kept(&release("0.3.0"));
}

fn assert_digests_are_kept(sandbox: &Sandbox) {
    for line in sandbox.read("digests.txt").lines() {
        let (file, digest) = line.split_once(' ').unwrap();
        let verdict = sandbox.life(&format!("identify {file} --json --max-generations 1"));
        assert!(
            verdict.contains(&format!(r#""digest":"{digest}""#)),
            "{verdict}"
        );
    }
}

#[test]
fn a_symmetric_search_from_0_2_0_merges_to_what_is_found_today() {
    let command = "search --soups 40 --seed 5 --symmetry D2_+1 --json";
    assert_search_is_as_today("0.2.0", command);
}

#[test]
fn patterns_from_0_3_0_keep_their_rules_marks_and_states() {
    let sandbox = release("0.3.0");
    let glider = "x = 3, y = 3, rule = B36/S23:T30,20\nbo$2bo$3o!\n";
    let walls = "#CXRLE Pos=-4,2 Gen=7\nx = 5, y = 3, rule = LifeHistory\n.A2.F$BCB.F$.A2.F!\n";
    let wire = "x = 4, y = 2, rule = WireWorld\nBA2C$.C!\n";
    for (source, expected) in [
        (
            "glider.cells",
            format!("#CXRLE Pos=-4,2\n#N Stored glider\n{glider}"),
        ),
        ("glider.life106", format!("#CXRLE Pos=-4,2\n{glider}")),
        (
            "glider.png",
            "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n".into(),
        ),
        ("walls.rle", walls.into()),
        ("walls.mc", walls.into()),
        (
            "super.rle",
            "#CXRLE Pos=-4,2\nx = 4, y = 1, rule = LifeSuper\nGHXpA!\n".into(),
        ),
        ("wire.csv --rule WireWorld", wire.into()),
        ("wire.json --rule WireWorld", wire.into()),
    ] {
        let rle = sandbox.life(&format!("convert {source}"));
        assert!(rle.ends_with(&expected), "{source}: {rle}");
    }
    let listed = sandbox.life("diff glider.list glider.life106 --rule B36/S23:T30,20 -q");
    assert_eq!(listed, "");
    let ship = sandbox.life("identify brain.apgcode --rule /2/3");
    assert!(ship.contains("spaceship, period 1"), "{ship}");
}

#[test]
fn searches_from_0_3_0_are_what_is_found_today() {
    let sandbox = release("0.3.0");
    assert_eq!(
        sandbox.life("search merge search-1.json search-2.json --json"),
        sandbox.life("search --soups 40 --seed k_stored --json")
    );
    assert_eq!(
        sandbox.life("search --resume search-puffers.json --json"),
        sandbox.life("search --soups 5000 --seed 1 --symmetry D2_+1 --shard 4145/5000 --json")
    );
}
