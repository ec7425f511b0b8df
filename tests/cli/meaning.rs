//! What is shown is what is so.

use serde_json::Value;

use crate::sandbox::{Sandbox, life, pipe};

/// An oscillator of period 9 under [`HEXAGONAL_RULE`].
const HEXAGONAL_OSCILLATOR: &str = "xp9_odmqckz011qrd6azw356bc";
const HEXAGONAL_RULE: &str = "--rule B2o/S2m34H";

/// The keys of every string that is only digits.
fn numbers_in_strings(key: &str, value: &Value) -> Vec<String> {
    match value {
        Value::String(text) if text.parse::<i128>().is_ok() => vec![key.into()],
        Value::Array(items) => items
            .iter()
            .flat_map(|item| numbers_in_strings(key, item))
            .collect(),
        Value::Object(fields) => fields
            .iter()
            .flat_map(|(key, field)| numbers_in_strings(key, field))
            .collect(),
        _ => Vec::new(),
    }
}

#[test]
fn integers_in_json_are_numbers_at_any_size() {
    assert_eq!(
        life("run glider -g 4e30 --json").replace(&"0".repeat(30), "e30"),
        "{\"generation\":4e30,\"population\":5,\"x\":1e30,\"y\":1e30,\"width\":3,\"height\":3}\n"
    );
    let verdicts = life(
        "identify pulsar lwss r-pentomino gosper-glider-gun acorn --json --details --objects \
         --max-generations 5000 -q",
    );
    assert_eq!(verdicts.lines().count(), 5);
    for line in verdicts.lines() {
        let verdict = serde_json::from_str(line).unwrap();
        assert_eq!(numbers_in_strings("", &verdict), [""; 0], "{line}");
    }
}

#[test]
fn rows_are_not_taken_for_cells() {
    let sandbox = Sandbox::new();
    for flags in [
        "--stats -o pop.csv",
        "--json -o pop.json",
        "--stats -o pop.txt",
    ] {
        let transcript = sandbox.life(&format!("run acorn -g 20 --every 10 {flags}"));
        assert!(
            transcript.contains("`> pop.") && transcript.ends_with("[status 2]\n"),
            "{transcript}"
        );
    }
    assert_eq!(sandbox.files(), ["glider.rle"]);
    sandbox.life("run blinker --stats -o cells.csv --to csv");
    assert_eq!(sandbox.read("cells.csv"), "1\n1\n1\n");
}

#[test]
fn frames_in_a_pipe_share_one_view() {
    assert_eq!(
        life("render glider --frames 2 --every 4"),
        ".O..\n..O.\nOOO.\n....\n\n....\n..O.\n...O\n.OOO\n"
    );
}

#[test]
fn a_bounded_grid_under_b0_shows_and_counts_its_true_cells() {
    // Only the cells with no live neighbour are born, and none survives.
    let dot = "#CXRLE Pos=0,0\nx = 1, y = 1, rule = B0/S:T5,5\no!";
    assert_eq!(
        pipe(dot, "render -g 1"),
        "OOOOO\nO...O\nO...O\nO...O\nOOOOO\n"
    );
    assert_eq!(
        pipe(dot, "run -g 2 --every 1 --by-state"),
        "generation,population,x,y,width,height,state_1\n\
         0,1,0,0,1,1,1\n1,16,-2,-2,5,5,16\n2,1,0,0,1,1,1\n"
    );
    let saved = pipe(dot, "run -g 1 -q");
    assert!(saved.ends_with("\n3o$3o$3o!\n"), "{saved}");

    let verdict: Value = serde_json::from_str(&pipe(dot, "identify --json --details")).unwrap();
    assert_eq!(verdict["max_population"], 16);
    assert_eq!(verdict["heat"], 17.0);
    let verdict = pipe("x = 0, y = 0, rule = B0/S:T5,5\n!", "identify");
    assert!(verdict.contains("oscillator, period 2"), "{verdict}");
}

#[test]
fn a_wolfram_rule_on_one_row_is_the_elementary_automaton() {
    let rows = |flags: &str| {
        let words = format!("render {flags} --frames 3 --symbols 01");
        pipe("...#...\n", &words).replace("\n\n", " ")
    };
    assert_eq!(rows("--rule W30 --torus auto"), "0001000 0011100 0110010\n");
    assert_eq!(rows("--rule W1 --torus auto"), "0001000 1100011 0001000\n");
    // The ends have a dead cell past them, so they are not left alive.
    assert_eq!(rows("--rule W129 --grid auto"), "0001000 1100011 0001000\n");
    let on_the_plane = life("run glider --rule W1");
    assert!(on_the_plane.contains("one cell high"), "{on_the_plane}");
    let verdict = pipe("x = 0, y = 0, rule = W1:T7,1\n!", "identify");
    assert!(verdict.contains("oscillator, period 2"), "{verdict}");
}

#[test]
fn a_hexagonal_pattern_turns_by_sixths_and_flips_in_its_own_mirror() {
    let identify = |steps: &str| {
        life(&format!(
            "identify {HEXAGONAL_OSCILLATOR}@0,0{steps} {HEXAGONAL_RULE}"
        ))
    };
    for steps in ["rot60", "rot120", "rot180", "rot240", "rot300", "flip"] {
        let verdict = identify(&format!(",{steps}"));
        assert!(verdict.contains("oscillator, period 9"), "{verdict}");
    }
    for steps in [",rot90", ",rot270"] {
        assert!(identify(steps).contains("rot60"));
    }
    assert!(life("convert glider@0,0,rot60").contains("rot90"));

    // Clockwise from the neighbour to the east comes that to the south-east.
    let pair = "x = 2, y = 1, rule = 2/2/3H\nAB!";
    assert!(pipe(pair, "convert -- -@0,0,rot60").ends_with("\nA$.B!\n"));
}

#[test]
fn a_triangular_pattern_is_not_put_on_triangles_that_point_the_other_way() {
    let soup = "soup:6x6 --density 1 --rule R1,C2,S3-4,B4-6,NL";
    let populations = |source: &str| {
        let rows = life(&format!("run {source} -g 9 --every 1 --stats"));
        let counts = rows
            .lines()
            .map(|row| row.split(',').nth(1).map(String::from));
        counts.collect::<Vec<_>>()
    };
    for place in ["3,5", "1,0,flip", "1,0,rot180"] {
        let placed = soup.replace("6x6", &format!("6x6@{place}"));
        assert_eq!(populations(&placed), populations(soup), "{place}");
    }
    for place in ["3,4", "0,0,flip"] {
        let refusal = life(&format!(
            "run {}",
            soup.replace("6x6", &format!("6x6@{place}"))
        ));
        assert!(
            refusal.contains("one cell to the left or right"),
            "{refusal}"
        );
    }
}

#[test]
fn a_placed_board_has_its_true_cells_where_empty_space_is_alive() {
    assert_eq!(
        pipe(
            "#.#\n.##\n",
            "render --torus 4x3 --rule AntiLife -- -@-1,-1"
        ),
        ".O.O\n..OO\n....\n"
    );
}
