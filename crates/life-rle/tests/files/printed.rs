//! Boards as students' own programs print them.

use life_core::Pattern;
use life_rle::{Format, Reader};

use crate::errors::assert_refused;
use crate::{cells, glider, read};

#[test]
fn a_space_between_separators_is_a_dead_cell() {
    let upright = Pattern::from_cells([(1, 0), (1, 1), (1, 2)]).unwrap();
    for row in [" \tX\t \n", "  | X |  \n", " |X| \n"] {
        let text = row.repeat(3);
        assert_eq!(cells(&text), upright, "{text:?}");
        assert_eq!(read(&text).drawn_size(), Some([3, 3]), "{text:?}");
    }
}

#[test]
fn spaces_all_round_a_pattern_are_its_margins() {
    assert_eq!(read(&"  *  \n".repeat(3)).drawn_size(), Some([5, 3]));
    let with_its_size = "5 3\n     \n *** \n     \n";
    assert_eq!(read(with_its_size).drawn_size(), Some([5, 3]));
    assert_eq!(cells(with_its_size), cells(".....\n.OOO.\n"));
}

#[test]
fn rows_of_ones_and_spaces_are_not_sizes() {
    assert_eq!(cells("111\n1 1\n 1 \n"), cells("OOO\nO.O\n.O.\n"));
}

#[test]
fn two_generations_are_not_joined_into_one_board() {
    for (text, place) in [
        ("[0, 1, 0]\n[0, 1, 0]\n\n[0, 0, 0]\n[1, 1, 1]\n", "4:2"),
        (
            "# Generation 0\n010\n010\n# Generation 1\n000\n111\n",
            "5:1",
        ),
        (
            "! Generation 0\n.O.\n.O.\n\n! Generation 1\n...\nOOO\n",
            "6:1",
        ),
    ] {
        assert_refused(text, place, "one board");
    }
}

#[test]
fn a_drawing_with_two_blocks_for_each_cell_is_not_read_twice_as_wide() {
    let doubled = "  ██\n    ██\n██████\n";
    assert_refused(doubled, "1:3", "two characters");
    let as_it_is = Reader::default().format(Format::Plaintext);
    let document = as_it_is.read(doubled.as_bytes()).unwrap();
    assert_eq!(document.drawn_size(), Some([6, 3]));
    assert_eq!(cells(" █\n  █\n███\n"), glider());
    assert_eq!(cells("██\n██\n"), cells("OO\nOO\n"));
}

#[test]
fn a_short_title_that_could_be_a_row_is_named_as_the_cause() {
    for title in ["Bob", "Jo", "Q1", "9B", "1)", "a)", "2026-12-01"] {
        assert_refused(
            &format!("{title}\n.#.\n..#\n###\n"),
            "1:1",
            "start it with `!`",
        );
    }
    assert_refused(".#z\n..#\n###\n", "1:3", "unexpected 'z'");
}

#[test]
fn either_of_black_and_white_may_be_alive() {
    assert_refused("WWWW\nWBBW\nWBBW\n", "1:1", "not clear which is alive");
}

#[test]
fn a_board_with_more_states_is_read_whole_or_refused() {
    let under_wireworld = |text: &str| format!("!Rule: WireWorld\n{text}");
    assert_eq!(
        cells(&under_wireworld("  33\n2133\n  33\n")),
        cells(&under_wireworld("0033\n2133\n0033\n"))
    );
    assert_refused(&under_wireworld(".OO.\n.oo.\n"), "3:2", "a number");
    assert_refused(
        &under_wireworld("##..\n++..\n....\n"),
        "2:1",
        "both cells and words",
    );
}

#[test]
fn what_only_resembles_those_faults_is_read() {
    let beacon = cells("OO..\nOO..\n..OO\n..OO\n");
    assert_eq!(cells("OO..\nOO..\n! lower block\n..OO\n..OO\n"), beacon);
    assert_eq!(
        cells("[[1,1,0,0],\n[1,1,0,0],\n\n[0,0,1,1],\n[0,0,1,1]]"),
        beacon
    );
    assert_eq!(
        read("O.\nO.\n! part 2\n.O\n.O\n.O\n.O\n").drawn_size(),
        Some([2, 6])
    );
    for text in [
        "  | # |  \n  |  #|  \n  |###|  \n",
        "#10\n010\n001\n111\n",
        "#-----\n-X----\n--X---\nXXX---\n",
        "Gen...\n.#....\n..#...\n###...\n",
    ] {
        assert_eq!(cells(text), glider(), "{text}");
    }
}
