//! A board is given back as it came.

use crate::errors::assert_fails;
use crate::sandbox::{life, pipe};

const BLINKER: &str = "Generation 0:\n3 5\n.#...\n.#...\n.#...\n";

#[test]
fn auto_takes_the_size_of_the_picture() {
    assert_eq!(
        pipe(BLINKER, "render --grid auto -g 1 --ascii --symbols .#"),
        ".....\n###..\n.....\n"
    );
    assert_eq!(
        pipe(BLINKER, "render --torus auto -g 1 --symbols -█"),
        "███--\n███--\n███--\n"
    );
    assert_eq!(
        pipe(BLINKER, "run --grid auto --to csv"),
        "0,0,0,0,0\n1,1,1,0,0\n0,0,0,0,0\n"
    );
    assert!(life("run soup:7x5 --torus auto").contains(":T7,5"));
    assert!(life("run soup:7x5 block@0,0 --grid auto").contains(":P7,5"));
    assert!(pipe("#CXRLE Pos=0,0\nrule = B3/S23:P9,8\no!", "run --torus auto").contains(":T9,8"));
}

#[test]
fn auto_needs_a_picture() {
    assert_fails(&pipe("x,y\n4,5\n", "run --grid auto"), 1, "--grid WxH");
    assert_fails(&life("run glider@0,0 --torus auto"), 2, "--torus WxH");
    assert_fails(
        &life("run glider --torus auto --rule B3/S23:T9,9"),
        2,
        "two grids",
    );
    assert_fails(&life("render glider --symbols #"), 2, "two characters");
}

#[test]
fn csv_on_the_plane_is_the_box_around_the_cells() {
    assert_eq!(life("convert glider --to csv"), "0,1,0\n0,0,1\n1,1,1\n");
    assert_eq!(
        pipe("0,1,0\n0,0,1\n1,1,1\n", "convert - --to cells"),
        ".O.\n..O\nOOO\n"
    );
}

#[test]
fn a_grid_that_is_smaller_than_the_picture_is_remarked_on() {
    let transcript = pipe(BLINKER, "render --grid 3x5");
    assert!(
        transcript.contains("5x3") && transcript.contains("--grid auto"),
        "{transcript}"
    );
    assert!(!pipe(BLINKER, "render --grid 5x4").contains("[stderr]"));
}

#[test]
fn each_reading_that_an_error_offers_works() {
    for (text, readings) in [
        (
            "0,1\n1,0\n1,1\n",
            &[("csv", ".O\nO.\nOO\n"), ("list", ".O\nOO\n")][..],
        ),
        (
            "[[0,1],[1,0]]",
            &[("json", ".O\nO.\n"), ("list", ".O\nO.\n")],
        ),
        (
            "3 2\n0 1\n0 0\n1 1\n",
            &[("csv", ".O\n..\nOO\n"), ("list", "O...\nOO..\n...O\n")],
        ),
        (
            "# # #\n  #\n",
            &[("cells", "O.O.O\n..O..\n"), ("csv", "OOO\n.O.\n")],
        ),
        ("OO\n    OO\n", &[("cells", "OO....\n....OO\n")]),
        ("3 3\n1 0\n2 1\n", &[("list", "O..\n.O.\n...\n..O\n")]),
        ("[1,0,1]", &[("json", "O.O\n")]),
    ] {
        for (format, cells) in readings {
            assert_fails(&pipe(text, "render"), 1, &format!("--from {format}"));
            assert_eq!(
                pipe(text, &format!("render -q --from {format}")),
                *cells,
                "{text}"
            );
        }
    }
}

#[test]
fn a_note_says_when_the_cells_are_the_dead_ones() {
    for (words, is_inverted) in [
        ("run glider --rule AntiLife", true),
        ("convert glider --rule AntiLife", true),
        ("identify block --rule AntiLife", true),
        ("run glider --rule B017/S1 -g 1 --stats", true),
        ("run glider --rule B017/S1 -g 2 --every 1 --stats", true),
        ("render glider --rule B017/S1 --frames 2", true),
        ("run glider --rule B017/S1 -g 2", false),
        ("run glider --rule HighLife", false),
    ] {
        assert_eq!(
            life(words).matches("are the dead ones").count(),
            usize::from(is_inverted),
            "{words}"
        );
    }
}

#[test]
fn a_board_with_a_row_of_another_length_gets_a_note() {
    for (board, row) in [
        (".#.\n.#..\n.#.\n", "row 2 has 4"),
        (".#.\n.#.\n.#", "row 3 has 2"),
    ] {
        let transcript = crate::sandbox::pipe(board, "run --grid auto --stats");
        assert!(transcript.contains(row), "{transcript}");
    }
}

#[test]
fn what_is_drawn_in_characters_reads_back_with_its_states() {
    let lone_letters = ('A'..='X').map(|letter| format!("{letter}.{letter}$.{letter}!"));
    let others = ["O!", "pA!", "BA!", "GLIDER$2.O!", "XOX$2.yO!"].map(String::from);
    for runs in lone_letters.chain(others) {
        let picture = pipe(&format!("rule = /2/256\n{runs}"), "render --ascii");
        let copy = pipe(&picture, "convert - --rule /2/256");
        assert!(copy.ends_with(&format!("\n{runs}\n")), "{picture}{copy}");
    }
}

#[test]
fn a_soup_on_a_grid_has_its_true_cells_under_b0() {
    let soup = |rule: &str| {
        life(&format!(
            "convert soup:9x7 --torus auto --to csv -q --rule {rule}"
        ))
    };
    assert_eq!(soup("AntiLife"), soup("Life"));
}

#[test]
fn a_list_on_a_grid_tells_how_to_count_from_the_corner() {
    let (list, words) = ("x,y\n0,0\n1,0\n", "render --grid 4x3 --ascii");
    let transcript = pipe(list, words);
    assert!(transcript.contains("put `4x3` on a line"), "{transcript}");
    assert_eq!(pipe(&format!("4x3\n{list}"), words), "OO..\n....\n....\n");
    assert_eq!(pipe("x,y\n4x3\n0,0\n1,0\n", words), "OO..\n....\n....\n");
    assert_eq!(pipe("x,y\n-2,-1\n-1,-1\n", words), "OO..\n....\n....\n");
}
