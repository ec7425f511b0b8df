//! Files as people save them, in which one part looks like another.

use life_core::{Rect, Rule};
use life_rle::{Document, Format, Reader};

use crate::errors::assert_refused;
use crate::{glider, read, told, universe};

const SHIFT: &str = "@RULE Shift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n\
    # Red moves right.\nvar c={0,1,2}\nvar w={0,1,2}\nvar e={0,1,2}\nc,w,e,w\n";

fn under_wireworld(text: &str) -> Result<Document, life_rle::ReadError> {
    let reader = Reader::default().rule("WireWorld".parse().unwrap());
    reader.read(text.as_bytes())
}

#[test]
fn a_row_of_states_that_starts_with_a_blank_is_no_header() {
    for (rows, width, states) in [
        ("1,,,\n,,2,1\n,,,\n1,,2,2\n", 4, "1000 0021 0000 1022"),
        (",1,2\n2,2,1\n3,1,1\n", 3, "012 221 311"),
        ("2,1,,1\n,1,,3\n2,1,2,\n", 4, "2101 0103 2120"),
    ] {
        for separator in [",", ";", "\t"] {
            let text = rows.replace(',', separator);
            let cells = under_wireworld(&text).unwrap().universe().unwrap();
            let expected: Vec<u8> = states
                .replace(' ', "")
                .bytes()
                .map(|one| one - b'0')
                .collect();
            let area = Rect::new(0, 0, width, expected.len() as u128 / width).unwrap();
            assert_eq!(cells.pattern().states(area), expected, "{text:?}");
        }
    }
}

#[test]
fn a_list_with_a_third_column_is_not_read_as_a_board() {
    assert_refused("x,y,alive\n0,0,1\n1,0,1\n0,1,1\n", "1:1", "other columns");
    assert_refused("id;row;col\n1;4;5\n2;4;6\n", "1:1", "other columns");
    assert!(under_wireworld("x,y,state\n1,0,1\n2,1,2\n0,2,3\n").is_err());
}

#[test]
fn a_damaged_first_row_is_not_taken_for_a_title() {
    assert_refused(
        "x,y\n#DIV/0!,-7\n7,-6\n5,-5\n",
        "2:1",
        "both cells and words",
    );
    assert_refused(
        "Glider: (1,0), (2,1),\n(0,2), (1,2)\n",
        "1:1",
        "both cells and words",
    );
    assert!(under_wireworld("NaN,2,1,0\n3,0,0,3\n0,3,3,0\n").is_err());
}

#[test]
fn numbers_that_may_be_a_header_or_an_index_get_a_note() {
    assert!(told(read("0,1\n5,6\n7,8\n").notes()).contains("header"));
    let indexed = under_wireworld("0,0,3\n1,3,0\n2,3,3\n").unwrap();
    assert!(told(indexed.notes()).contains("index"));
}

#[test]
fn a_header_in_the_middle_of_a_line_is_never_passed_over() {
    let rest = "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n";
    assert_eq!(
        universe(&format!("Code: Select all {rest}")),
        universe(rest)
    );
    assert_refused(&format!("Look at {rest}"), "1:9", "a line of its own");
}

#[test]
fn a_comment_gives_the_rule_of_a_file_that_has_no_other() {
    let highlife: Rule = "B36/S23".parse().unwrap();
    for text in [
        "#Life 1.06\n#D Rule: B36/S23\n1 0\n",
        "#Life 1.05\n# Rule: B36/S23\n*\n",
        "#C Rule: HighLife\nx = 1, y = 1\no!",
        "\"Rule: B36/S23:T5,5\",,\n0,1,0\n1,1,1\n",
    ] {
        assert_eq!(read(text).rule(), &highlife, "{text}");
    }
    for text in [
        "#Life 1.05\n#D Rule: B36/S23\n#N\n*\n",
        "#C Rule: B36/S23\nx = 1, y = 1, rule = B3/S23\no!",
        "#C Rule: never touch the block\nx = 1, y = 1\no!",
    ] {
        assert_eq!(read(text).rule(), &Rule::default(), "{text}");
    }
}

#[test]
fn a_post_may_have_its_rule_above_or_below_its_pattern() {
    let pattern = "#CXRLE Pos=4,0\nx = 2, y = 1, rule = Shift\nAB!\n";
    let whole = universe(&format!("{pattern}{SHIFT}"));
    for post in [
        format!("{SHIFT}\n{pattern}"),
        format!("My rule:\n[code]{SHIFT}[/code]\nAnd a ship:\n[code]{pattern}[/code]\n"),
        format!("A ship:\n```\n{pattern}```\nIts rule:\n```\n{SHIFT}```\nEnjoy!"),
    ] {
        let document = read(&post);
        assert_eq!(document.universe().unwrap(), whole, "{post}");
        assert_eq!(
            (document.comments().count(), document.notes().count()),
            (0, 0)
        );
    }
}

#[test]
fn an_image_that_was_probably_meant_otherwise_gets_a_note() {
    let notes = |size: &str, rows: &[u8]| {
        let file = [format!("P4 {size} ").as_bytes(), rows].concat();
        told(Reader::default().read(&file[..]).unwrap().notes())
    };
    assert_eq!(notes("8 3", &[0x40, 0x20, 0xe0]), "");
    assert!(notes("8 3", &[!0x40, !0x20, !0xe0]).contains("invert"));
    assert!(notes("8 3", &[0; 3]).contains("no pixel is dark"));
    assert!(notes("8 6", &[0x30, 0x30, 0x0c, 0x0c, 0xfc, 0xfc]).contains("2×2 pixels"));
}

#[test]
fn the_rule_for_reading_a_matrix_back_comes_with_its_grid() {
    let document = Document::framed(glider(), 3, 3)
        .with_rule("B36/S23".parse().unwrap())
        .with_topology("T8,8".parse().unwrap());
    assert!(told(&document.warnings(Format::Csv)).contains("B36/S23:T8,8"));
}

#[test]
fn blank_cells_count_wherever_they_are_and_whatever_parts_them() {
    for rows in [
        [".....", "..O..", "..O..", "..O..", "....."],
        ["OO...", ".OO..", ".O...", ".....", "....."],
        ["....O", ".OOO.", ".....", ".....", "....."],
        [".....", ".OOO.", ".....", "..O..", "....."],
    ] {
        let expected = read(&rows.join("\n"));
        for (blank, separator) in [("", "\t"), ("", ","), ("", ";"), (" ", ","), (" ", "|")] {
            let field = |cell| if cell == 'O' { "1" } else { blank };
            let line = |row: &str| Vec::from_iter(row.chars().map(field)).join(separator) + "\n";
            let text = rows.map(line).concat();
            let board = read(&text);
            assert_eq!(board.universe(), expected.universe(), "{text:?}");
            assert_eq!(board.drawn_size(), Some([5, 5]), "{text:?}");
        }
    }
}

#[test]
fn white_squares_on_a_black_board_get_a_note() {
    assert!(told(read("⬛⬛⬛⬛\n⬛⬜⬜⬛\n⬛⬛⬛⬛\n").notes()).contains("swap"));
    assert_eq!(told(read("⬜⬜⬜⬜\n⬜⬛⬛⬜\n").notes()), "");
}

#[test]
fn what_only_resembles_those_files_is_read_as_it_is_meant() {
    let rule_block = format!("[code]\n.O.\n..O\nOOO\n[/code]\n[code]{SHIFT}[/code]");
    for text in [
        " #\t\n  #\t\n###\t\n",
        " |.O.| \n |..O| \n |OOO| \n",
        "Glider at (0, 0)\n(1, 0)\n(2, 1)\n(0, 2)\n(1, 2)\n(2, 2)\n",
        "#generation,12\nx,y\n1,0\n2,1\n0,2\n1,2\n2,2\n",
        &rule_block,
    ] {
        assert_eq!(universe(text).pattern(), &glider(), "{text:?}");
    }
    let numbered = under_wireworld(",1,2,3\n1,3,3,3\n2,1,2,3\n").unwrap();
    assert_eq!(numbered.drawn_size(), Some([3, 2]));
    assert!(told(numbered.notes()).contains("a header and an index"));
    let named = Reader::default()
        .format(Format::Csv)
        .read(&b"x,y,z\n0,1,0\n1,1,1"[..]);
    assert_eq!(named.unwrap().drawn_size(), Some([3, 2]));
}
