//! Files whose cells have more than two states.

use life_core::Rect;
use life_rle::{Document, Format, Reader, WriteError};

use crate::{cells, read, universe, written};

fn row(text: &str, width: u128) -> Vec<u8> {
    let cells = cells(text);
    let corner = cells.bounds().unwrap();
    cells.states(Rect::new(corner.x(), corner.y(), width, 1).unwrap())
}

#[test]
fn each_letter_is_its_state() {
    assert_eq!(
        row("x = 7, y = 1, rule = 2/3/256\nA.2BXpAyO!", 7),
        [1, 0, 2, 2, 24, 25, 255]
    );
    assert_eq!(row("x = 3, y = 1, rule = /2/3\nobB!", 3), [1, 0, 2]);
    assert_eq!(
        row("[M2]\n#R /2/30\n1 29 3 0 0\n2 1 1 0 0\n", 4),
        [29, 3, 29, 3]
    );
    assert_eq!(
        row("#MCell 4\n#GAME Generations\n#RULE 2/3/40\n#L B.aC\n", 3),
        [2, 0, 27]
    );
}

#[test]
fn rle_and_macrocell_keep_states_and_others_refuse_them() {
    let text = "#CXRLE Pos=-40,7 Gen=3\nx = 74, y = 41, rule = 2/3/256\nA.2BX67pAyO40$2.C!\n";
    let text = text.replace("x = 74", "x = 73");
    let document = read(&text);
    assert_eq!(written(&document, Format::Rle), text);
    assert_eq!(
        universe(&written(&document, Format::Macrocell)),
        universe(&text)
    );
    for format in [Format::Plaintext, Format::Life105, Format::Life106] {
        assert!(matches!(
            document.write(format, Vec::new()),
            Err(WriteError::States(_))
        ));
    }
}

#[test]
fn a_state_that_the_rule_lacks_has_its_place() {
    for (text, place) in [
        ("x = 2, y = 1, rule = /2/3\nAC!", "2:2"),
        ("[M2]\n#R /2/3\n1 0 3 0 0\n", "3:5"),
    ] {
        let message = text.parse::<Document>().unwrap_err().to_string();
        assert!(
            message.starts_with(place) && message.contains("last is 2"),
            "{message}"
        );
    }
}

#[test]
fn the_hash_neighbourhood_is_no_comment() {
    let document = read("x = 1, y = 1, rule = R3,C2,S5,B8,N#:T20,20 # a comment\no!");
    assert_eq!(document.rule().to_string(), "R3,C2,S5,B8,N#");
    assert_eq!(document.topology().to_string(), "T20,20");
}

#[test]
fn marks_are_kept_unless_a_two_state_rule_is_given() {
    let text = "x = 6, y = 1, rule = B36/S23History\nABCDEF!\n";
    assert_eq!(written(&read(text), Format::Rle), text);
    let flat = "x = 5, y = 1, rule = B3/S23\nobobo!\n";
    let reader = Reader::default().rule(Default::default());
    assert_eq!(
        written(&reader.read(text.as_bytes()).unwrap(), Format::Rle),
        flat
    );
    assert_eq!(
        written(&read(text).with_rule(Default::default()), Format::Rle),
        flat
    );
}
