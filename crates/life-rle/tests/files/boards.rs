//! The boards that people type, and that their own programs print.

use life_core::{Pattern, Rect, Topology};
use life_rle::{Document, Format, Reader};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::errors::assert_refused;
use crate::{cells, glider, read, written};

const GLIDER: [[bool; 3]; 3] = [
    [false, true, false],
    [false, false, true],
    [true, true, true],
];

fn picture(dead: &str, alive: &str, separator: &str) -> String {
    let row = |row: [bool; 3]| {
        row.map(|is_alive| if is_alive { alive } else { dead })
            .join(separator)
            + "\n"
    };
    GLIDER.map(row).concat()
}

fn notes(text: &str) -> String {
    crate::told(read(text).notes())
}

#[test]
fn any_two_symbols_draw_a_glider_with_any_separator_and_heading() {
    let pairs = [
        ".#", ".X", "-x", "01", "_*", ".@", "-O", ".0", "0X", ".A", "bo", "□■", "⬜⬛", "·█",
    ];
    let headings = [
        "",
        "Glider\n",
        "My first glider (1970):\n\n",
        "3 3\n",
        "3x3\n",
        "3\n3\n",
        "Generation 100\n3,3\n",
        "# A glider\n",
        "!Name: Glider\n",
        "x = 3, y = 3\n",
    ];
    for pair in pairs {
        let (dead, alive) = pair.split_at(pair.chars().next().unwrap().len_utf8());
        for separator in ["", " ", ",", ", ", ";", "\t", "  "] {
            // Under an RLE header, `b` and `o` are RLE.
            for heading in headings
                .into_iter()
                .filter(|heading| pair != "bo" || !heading.contains('='))
            {
                let text = format!("{heading}{}", picture(dead, alive, separator));
                assert_eq!(cells(&text), glider(), "{text}");
                assert_eq!(notes(&text), "", "{text}");
            }
        }
    }
}

#[test]
fn spreadsheets_and_programs_have_their_own_ways() {
    for text in [
        picture("\"0\"", "\"1\"", ","),
        picture("FALSE", "TRUE", ";"),
        picture("0E+00", "1E+00", ","),
        picture("0.000000000000000000e+00", "1.000000000000000000e+00", " "),
        picture("", "x", ","),
        picture("", "1", "\t"),
        picture("0", "1", ",").replace('\n', ",\r\n"),
        picture(".", "#", "").replace('\n', "\r\r\n"),
        picture("0", "1", ",").replace('\n', "\n\n"),
        picture(" ", "#", ""),
        " *\n  *\n***".into(),
        format!("Glider,,\n,,\n{}", picture("0", "1", ",")),
        format!("0,1,2\n{}", picture("0", "1", ",")),
        format!("\"V1\",\"V2\",\"V3\"\n{}", picture("0", "1", ",")),
        "[[0,1,0],[0,0,1],[1,1,1]]".into(),
        "[\n  [\n    false,\n    true,\n    false\n  ],\n  [false, false, true],\n  [true, true, true]\n]\n"
            .into(),
        "[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]".into(),
        "glider = [['.', '#', '.'], ['.', '.', '#'], ['#', '#', '#'],]".into(),
        "array([[0, 1, 0],\n       [0, 0, 1],\n       [1, 1, 1]], dtype=uint8)".into(),
        "int[][] glider = new int[][] {{0,1,0},\n{0,0,1},\n{1,1,1}};".into(),
        "[\".#.\", \"..#\", \"###\"]".into(),
        "[\n' # ',\n'  #',\n'###',\n]".into(),
        "[ ][X][ ]\n[ ][ ][X]\n[X][X][X]\n".into(),
        "[0] [1] [0]\n[0] [0] [1]\n[1] [1] [1]\n".into(),
        "| |#| |\n| | |#|\n|#|#|#|\n".into(),
        "P1\n3 3\n0 1 0\n0 0 1\n1 1 1\n".into(),
        "3 3\n1\n0 1 0\n0 0 1\n1 1 1\n".into(),
        "10\n3 3\n010\n001\n111\n".into(),
        "10 10\n.#.\n..#\n###\n".into(),
        "Glider\n------\n *\n  *\n***\n".into(),
        "Glider\n---\n0 1 0\n0 0 1\n1 1 1\n".into(),
        "Glider\n######\n.#.\n..#\n###\n".into(),
        "*** Glider ***\n.*.\n..*\n***\n".into(),
        "# ---\n.#.\n..#\n###\n".into(),
        ".$.\n..$\n$$$\n".into(),
        "int board[3][3] = {{0,1,0},{0,0,1},{1,1,1}};".into(),
        "[[., #, .], [., ., #], [#, #, #]]".into(),
        "[ , #,  ]\n[ ,  , #]\n[#, #, #]\n".into(),
        " |#| \n | |#\n#|#|#\n".into(),
        "[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]\n".into(),
        "[[False  True False]\n [False False  True]\n [ True  True\n  True]]".into(),
    ] {
        assert_eq!(cells(&text), glider(), "{text}");
    }
}

#[test]
fn a_line_of_board_symbols_is_a_row_even_if_it_starts_with_a_hash() {
    let block = Pattern::from_cells([(0, 0), (1, 0), (0, 1), (1, 1)]).unwrap();
    assert_eq!(
        cells("......\n##....\n##....\n"),
        block.translated(0, 1).unwrap()
    );
    for text in [
        "##\n##",
        "##.\n##.\n",
        "# Block\n##\n##\n",
        "# # .\n# # .\n",
        "#,#\n#,#\n",
        "##-\n# aside\n##-",
    ] {
        assert_eq!(cells(text), block, "{text}");
    }
    assert_refused("#.?.\n.#..", "1:3", "unexpected '?'");
}

#[test]
fn banners_stay_comments() {
    for (banner, alive) in [
        ("#######", "O"),
        ("###", "O"),
        ("#...", "X"),
        ("#######", "#"),
        ("#", "#"),
    ] {
        let text = format!(
            "{banner}\n# A glider\n{banner}\n{}",
            picture(".", alive, "")
        );
        assert_eq!(cells(&text), glider(), "{text}");
    }
    assert_refused(
        "###\n# A glider\n###\n.#.\n..#\n###",
        "1:1",
        "start the comments with `!`",
    );
}

#[test]
fn dead_margins_count_in_the_size_of_a_picture() {
    for text in [
        "X...\n....\n....\n....\n",
        "Corner\n\n4 4\n1 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n\n",
        "#   \n    \n    \n    \n",
        "x,,,\n,,,\n,,,\n,,,\n",
    ] {
        let document = read(text).with_topology(Topology::grid(4, 4).unwrap());
        assert_eq!(
            document.universe().unwrap().pattern().bounds(),
            Rect::new(-2, -2, 1, 1),
            "{text}"
        );
    }
}

#[test]
fn a_size_that_looks_like_bits_is_still_a_size() {
    let rows = "1000000000\n".repeat(10);
    for size in ["10", "10 10", "10\n10"] {
        assert_eq!(
            cells(&format!("{size}\n{rows}")).bounds(),
            Rect::new(0, 0, 1, 10),
            "{size}"
        );
    }
}

#[test]
fn a_list_gives_x_first_and_says_so() {
    for text in [
        "1 0\n2 1\n0 2\n1 2\n2 2\n",
        "Glider\n5\n1,0\n2,1\n0,2\n1,2\n2,2\n",
        "# cells\n(1, 0)\n(2, 1)\n(0, 2)\n(1, 2)\n(2, 2)\n",
        "{(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}",
        "[[1,0],[2,1],[0,2],[1,2],[2,2]]",
        "10x10\n1\t0\n2\t1\n0\t2\n1\t2\n2\t2\n",
        "10 10\n(1,0)\n(2,1)\n(0,2)\n(1,2)\n(2,2)\n",
        "10 10\n5\n1 0\n2 1\n0 2\n1 2\n2 2\n",
        "1.0 0.0\n2.0 1.0\n0.0 2.0\n1.0 2.0\n2.0e+00 2.0\n",
        "10 10\n1,0\n2,1\n0,2\n1,2\n2,2\n",
    ] {
        assert_eq!(cells(text), glider(), "{text}");
        assert!(notes(text).contains("x first"), "{text}");
    }
    assert_eq!(
        cells("x,y\n1,0\n0,1\n"),
        Pattern::from_cells([(1, 0), (0, 1)]).unwrap()
    );
    for heading in [
        "row,col",
        "y x",
        "r,c",
        "Live cells (row, col):",
        "# format: row col",
        "row_index,col_index",
    ] {
        assert_eq!(
            cells(&format!("{heading}\n0,1\n1,2\n2,0\n2,1\n2,2\n")),
            glider(),
            "{heading}"
        );
    }
    assert_eq!(cells("-5 +7\n"), Pattern::from_cells([(-5, 7)]).unwrap());
}

#[test]
fn two_readings_are_both_named() {
    for (text, place, formats) in [
        ("0,1\n1,0\n1,1\n", "1:1", &[Format::Csv, Format::List][..]),
        ("[[0,1],[1,0]]", "1:3", &[Format::Json, Format::List]),
        ("10 10\n1 0\n2 1\n", "1:1", &[Format::List]),
        ("# # #\n", "1:1", &[Format::Plaintext, Format::Csv]),
    ] {
        assert_refused(text, place, "");
        let Err(life_rle::ReadError::Invalid { cure, .. }) = text.parse::<life_rle::Document>()
        else {
            panic!("{text}")
        };
        assert_eq!(cure, Some(life_rle::Cure::ReadAs(formats.into())), "{text}");
    }
    assert_refused("OXO\nOOX\nXXX\n", "1:2", "which is alive");
    assert_refused("o*o\noo*\n***\n", "1:2", "which is alive");
    assert_refused("OOO\n##O\n##O\n", "2:1", "which is alive");
}

#[test]
fn a_damaged_board_is_never_read_in_part() {
    assert_refused(".X?\n..X\nXXX\n", "1:3", "unexpected '?'");
    assert_refused("0,2,0\n0,0,1\n1,1,1\n", "1:3", "unexpected '2'");
    assert_refused("1 2 1\n0 0 1\n1 1 1\n", "1:1", "damaged");
    assert_refused("0,1,0\n0,,1\n", "2:3", "missing");
    assert_refused("0\t1\t0\n0\t\t1\n", "2:3", "missing");
    assert_refused("010\n001\n111!\n", "3:4", "unexpected '!'");
    assert_refused(".O.\n..O\nOOO!\n", "3:4", "unexpected '!'");
    assert_refused("x = 3, y = 3\n010\n001\n111!\n", "2:1", "no cell");
    assert_refused("Gen 1:\n.#.\nGen 2:\n###\n", "3:1", "unexpected 'G'");
    assert_refused("[[0,1,0],[0,0,1],[1,1", "1:22", "cut off");
    assert_refused("[[[0,1,0]],[[0,0,1]]]", "1:2", "one board");
    assert_refused("[0,1,0,0,0,1,1,1,1]", "1:1", "flat list");
    assert_refused(
        "{\"rule\": \"B2/S\", \"cells\": [[0,1,1]]}",
        "1:1",
        "JSON object",
    );
    assert_refused("1 2\n3 4\n5 6 7\n", "3:5", "end of the line");
    assert_refused("To be continued\n...\n", "1:1", "prose");
}

#[test]
fn a_row_with_words_on_it_is_not_dropped_as_a_title() {
    for (text, place) in [
        ("0,1,0,,Glider\n0,0,1,,\n1,1,1,,\n", "1:1"),
        ("0 1 0  # top\n0 0 1\n1 1 1\n", "1:1"),
        (".#. <- head\n..#\n###\n", "1:1"),
        ("Gen 0: .#.\n       ..#\n       ###\n", "1:1"),
        ("Row: 110\n001\n111\n", "1:1"),
        ("Row: 010\n001\n111\n", "1:1"),
        ("NaN,1,0\n0,0,1\n1,1,1\n", "1:1"),
        ("0,1,0\n#N/A,0,1\n1,1,1\n", "2:1"),
        (",x,,Glider\n,,x,\nx,x,x,\n", "1:1"),
        (".#.\n..#\n###  # base\n", "3:1"),
        ("1 0 # head\n2 1\n0 2\n", "1:1"),
        ("x,y\nNaN,0\n2,1\n0,2\n", "2:1"),
        ("tH####\n#....#\n.####.\n", "1:1"),
        ("....  top row\n.##.\n.##.\n", "1:1"),
        ("\x1b[H\x1b[2J.#.\n..#\n###\n", "1:1"),
    ] {
        assert_refused(text, place, "both cells and words");
    }
}

#[test]
fn what_is_not_quite_a_board_is_refused_with_its_cause() {
    assert_refused("(0)(1)(0)\n(0)(0)(1)\n", "1:4", "unexpected '('");
    assert_refused(
        "-----\n *\n  *\n***\n-----\n",
        "2:1",
        "indentation or dead cells",
    );
    assert_refused(" 0\n  0\n000\n", "2:1", "indentation or dead cells");
    assert_refused("100\n0100\n0010\n1110\n", "1:1", "a row that is too short");
    assert_refused(".>.\n..>\n>>>\n", "1:2", "unexpected '>'");
    assert_refused("0,1,0\n0,1,0\n\n0,0,0\n1,1,1\n", "4:1", "one board");
    assert_refused("4 3\n010001\n011100\n", "1:1", "wrapped");
}

#[test]
fn a_table_is_read_without_its_header_and_index() {
    for text in [
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1\n",
        ",a,b,c\n0,False,True,False\n1,False,False,True\n2,True,True,True\n",
        ";0;1;2\r\n0;0.0;1.0;0.0\r\n1;0.0;0.0;1.0\r\n2;1.0;1.0;1.0\r\n",
        "\t0\t1\t2\n0\t0\t1\t0\n1\t0\t0\t1\n2\t1\t1\t1\n",
        ",5,6,7\n9,.,#,.\n10,.,.,#\n11,#,#,#\n",
        ",0,1,2\n0,,1.0,\n1,,,1.0\n2,1.0,1.0,1.0\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,1\n\"3\",1,1,1\n",
        "   0  1  2\n0  0  1  0\n1  0  0  1\n2  1  1  1\n",
        ",x,y\n0,1,0\n1,2,1\n2,0,2\n3,1,2\n4,2,2\n",
    ] {
        assert_eq!(cells(text), glider(), "{text}");
    }
    for (text, rows) in [
        (",0,1\n0,1,1\n1,1,0\n", "OO\nO.\n"),
        (",0\n0,1\n1,1\n", "O\nO\n"),
        ("0,1\nTrue,True\nTrue,False\n", "OO\nO.\n"),
        ("0,1\n1.0,1.0\n1.0,0.0\n", "OO\nO.\n"),
        (",0\n0,True\n1,False\n", "O\n.\n"),
        ("0,1\n.,#\n#,#\n", ".O\nOO\n"),
        ("   0  1\n0  1  1\n", "OO\n"),
        ("[[1.]\n [0.]]", "O\n.\n"),
        ("array([['#', '.']], dtype=object)", "O.\n"),
        // These start with an empty cell, and have no header.
        (",1\n1,1\n", ".O\nOO\n"),
        (",x,\nx,,x\n", ".O.\nO.O\n"),
    ] {
        assert_eq!(written(&read(text), Format::Plaintext), rows, "{text}");
    }
}

#[test]
fn a_plain_bitmap_goes_by_its_header() {
    for text in [
        "P1\n3 3\n0 1 0 0\n0 1 1 1\n1\n",
        "P1 3 3 010001111",
        "P1\r\n# A glider\r\n3\r\n3\r\n01\r\n00\r\n01\r\n111\r\n",
    ] {
        assert_eq!(cells(text), glider(), "{text}");
    }
    let commented = read("P1\n# Wide\n4 1\n01\n10\n");
    assert_eq!(commented.drawn_size(), Some([4, 1]));
    assert!(commented.comments().eq(["Wide"]));
    assert_refused("P1\n3 3\n0 1 0\n0 0 1\n", "1:1", "cut off");
    assert_refused("P1\n99999 99999\n0 1 0\n", "1:1", "cut off");
    assert_refused("P1\n3 1\n0 1 0\n0 0 1\n", "4:1", "3x1");
    assert_refused("P1\n3 1\n0 2 0\n", "3:3", "unexpected '2'");
}

fn read_under(rule: &str, text: &str) -> Result<Document, life_rle::ReadError> {
    let reader = Reader::default().rule(rule.parse().unwrap());
    reader.read(text.as_bytes())
}

fn runs_under(rule: &str, text: &str) -> String {
    let document = read_under(rule, text).unwrap_or_else(|error| panic!("{error} in {text:?}"));
    let rle = written(&document, Format::Rle);
    rle.lines().last().unwrap().into()
}

#[test]
fn under_a_rule_with_more_states_digits_and_letters_are_states() {
    for text in [
        "ABC\n.C.\nB.A\n",
        "Wire\n3 3\nA B C\n. C .\nB . A\n",
        "123\n030\n201\n",
        "123\n.3.\n2.1\n",
        "3 3\n1 2 3\n0 3 0\n2 0 1\n",
        "1,2,3\n,3,\n2,,1\n",
        "ABC\n C\nB A\n",
        "[[1, 2, 3], [0, 3, 0], [2, 0, 1]]",
        "[[1. 2. 3.]\n [0. 3. 0.]\n [2. 0. 1.]]",
        ",0,1,2\n0,1,2,3\n1,0,3,0\n2,2,0,1\n",
    ] {
        assert_eq!(runs_under("WireWorld", text), "ABC$.C$B.A!", "{text}");
    }
    assert_eq!(runs_under("WireWorld", "BA\n"), "BA!");
    assert_eq!(runs_under("WireWorld", "0,1,2\n3,3,3\n"), ".AB$3C!");
    assert_eq!(runs_under("WireWorld", "1 2 3\n3 2 1\n"), "ABC$CBA!");
    assert_eq!(runs_under("/2/3", "0,1,2,3\n2,1,0,1\n"), "BA.A!");
    assert_eq!(runs_under("/2/256", "0,25,255\n10,0,1\n"), ".pAyO$J.A!");
    assert_eq!(runs_under("/2/256", "OX.\n"), "OX!");
    assert_eq!(runs_under("WireWorld", "4 5\n5 5\n"), "2A!");
}

#[test]
fn a_picture_in_two_symbols_has_state_1_under_any_rule() {
    for alive in ["O", "X", "o", "#", "*", "1"] {
        let text = picture(".", alive, "");
        assert_eq!(runs_under("/2/256", &text), ".A$2.A$3A!", "{text}");
    }
}

#[test]
fn a_state_that_the_rule_lacks_is_pointed_at() {
    for (text, fault) in [
        ("ABD\n.C.\n", "1:3: this is state 4"),
        ("0,1,0\n3,12,0\n", "2:3: this is state 12"),
        (".c.\n..c\n", "1:2: unexpected 'c'"),
        ("2,1\n3,0\n", "1:1: this has two readings"),
    ] {
        let message = read_under("WireWorld", text).unwrap_err().to_string();
        assert!(message.starts_with(fault), "{text:?} gave {message}");
    }
    assert_refused("0,1,0\n3,2,0\n", "2:1", "!Rule:");
}

#[test]
fn a_board_of_states_is_written_as_csv() {
    for (runs, rows) in [
        (".pAyO$J.A!", "0,25,255\n10,0,1\n"),
        ("ABC$CBA!", "1,2,3\n3,2,1\n"),
        ("L$B!", "12,\n2,\n"),
    ] {
        let document = read(&format!("x = 0, y = 0, rule = /2/256\n{runs}"));
        assert_eq!(written(&document, Format::Csv), rows);
        assert_eq!(runs_under("/2/256", rows), runs);
    }
}

#[test]
fn what_may_surprise_gets_a_note() {
    assert!(notes("5 5\n.#.\n..#\n###\n").contains("3x3"));
    assert!(notes("0 1 0\n0 1\n1 1 1\n").contains("rows differ in length"));
    assert!(notes("010\n\n111\n").contains("skipped"));
    assert!(notes(".#.\n\n###\n").contains("empty row"));
    for comment in ["#C A replicator in HighLife.", "Replicator (B36/S23)"] {
        assert!(
            notes(&format!("{comment}\n.O.\nOOO\n")).contains(r#"GiveRule(Some("B36/S23"))"#),
            "{comment}"
        );
    }
    for comment in [
        "!B3/S23",
        "!Found on 1/2/1970 in a maze of seeds",
        "!A c/4 ship, 1/4 of B2",
    ] {
        assert_eq!(notes(&format!("{comment}\n.O.\nOOO\n")), "", "{comment}");
    }
}

fn boards() -> impl Strategy<Value = Vec<Vec<bool>>> {
    let sides = || select(vec![1, 2, 3, 4, 10, 11]);
    (sides(), sides(), select(vec![0.1, 0.5, 0.9])).prop_flat_map(|(width, height, density)| {
        vec(vec(proptest::bool::weighted(density), width), height)
    })
}

proptest! {
    #![proptest_config(Config { cases: 6000, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_board_is_read_exactly_or_else_is_tiny_and_refused(
        board in boards(),
        [dead, alive] in select(vec![[".", "#"], ["-", "#"], [".", "X"], ["-", "x"], ["0", "1"], [".", "*"], ["_", "O"]]),
        separator in select(vec!["", " ", ",", ";", "\t"]),
        heading in select(vec!["", "Generation 1:\n", "{w} {h}\n", "{h}\n{w}\n", "Board\n{h}x{w}\n", "!c\n"]),
    ) {
        let (width, height) = (board[0].len(), board.len());
        let row = |row: &Vec<bool>| row.iter().map(|&cell| if cell { alive } else { dead }).collect::<Vec<_>>().join(separator);
        let heading = heading.replace("{w}", &width.to_string()).replace("{h}", &height.to_string());
        let text = heading + &board.iter().map(row).collect::<Vec<_>>().join("\n");
        // A size of 1 above bits is a row like any other.
        prop_assume!(dead != "0" || width.min(height) > 1);

        let is_solid = board.iter().flatten().all(|&cell| cell);
        match text.parse::<Document>() {
            Err(error) => prop_assert!(width.min(height) < 3 || is_solid, "{error} in\n{text}"),
            Ok(document) => {
                let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
                let expected = Pattern::from_cells(places.filter(|&(x, y)| board[y][x]).map(|(x, y)| (x as i128, y as i128)));
                prop_assert_eq!(document.universe().unwrap().pattern().clone(), expected.unwrap(), "\n{}", text);
                prop_assert_eq!(document.drawn_size(), Some([width as u128, height as u128]), "\n{}", text);
            }
        }
    }
}
