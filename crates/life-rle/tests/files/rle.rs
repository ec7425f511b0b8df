use life_core::{Pattern, Rect, Topology};
use life_rle::{Format, Reader, WriteError};

use crate::{cells, glider, read, universe, written};

#[test]
fn every_way_to_write_a_glider_is_the_glider() {
    for text in [
        "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
        "bo$2bo$3o!",
        "#C no header\nbo$2bo$3o!",
        "x=0,y=0\nbob$bbo$ooo$$2!",
        "x = 3, y = 3\n.A$2.A$3A!",
        "x = 3, y = 3\nbx$2by$\nxzo!",
        "x = 3, y = 3\nb o $ 02b\n\n#C an aside!\no$3\no!",
        "x = 3, y = 3,\nrule = B3/S23,\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "#Life is good\nx = 3, y = 3 # size\nbo$2bo$3o!",
        "Boo!\nx = 3, y = 3\nbo$2bo$3o!",
        "bo$2bo$\n3o!\nx = 1, y = 1\no!",
        "x = -3, y = -3\nbo$2bo$3o!",
        "[code]x = 3, y = 3\nbo$2bo$3o![/code]",
        "Here it is: [CODE=text]bo$2bo$3o![/CODE] Enjoy.",
        "```rle\nx = 3, y = 3\nbo$2bo$3o!\n```\n",
        "#C Put it in [code] tags\nx = 3, y = 3\nbo$2bo$3o! [code]o![/code]",
        "Ann wrote:\n> > #N Glider\n> > x = 3, y = 3\n> > bo$2bo$\n> > 3o!\n\nNice!",
        "> x = 1, y = 1\n> o!\nMine is better:\nx = 3, y = 3\nbo$2bo$3o!",
    ] {
        assert_eq!(cells(text), glider(), "{text:?}");
    }
}

#[test]
fn a_count_goes_on_after_a_line_end() {
    assert_eq!(
        cells("x = 0, y = 0\n1\n2bo!"),
        Pattern::from_cells([(12, 0)]).unwrap()
    );
}

#[test]
fn the_rule_comes_from_the_header_or_else_a_tag() {
    for text in [
        "x = 1, y = 1, rule = B36 / S23\no!",
        "#r 23/36\nx = 1, y = 1\no!",
        "#r 23/3\nx = 1, y = 1, Rule = B36/S23\no!",
        "rule = B36/S23, x = 1, y = 1\no!",
        "x = 1, y = 1\no\n#r 23/36\n!",
    ] {
        assert_eq!(universe(text).rule().to_string(), "B36/S23", "{text:?}");
    }
}

#[test]
fn a_given_rule_rescues_a_file_and_keeps_its_grid() {
    let reader = Reader::default().rule("B2/S".parse().unwrap());
    let universe = reader
        .read(&b"x = 1, y = 1, rule = Unheard:T9,8\no!"[..])
        .unwrap()
        .universe()
        .unwrap();
    assert_eq!(universe.rule().to_string(), "B2/S");
    assert_eq!(universe.topology(), Topology::torus(9, 8).unwrap());
}

#[test]
fn tags_give_the_position() {
    for tags in [
        "#CXRLE Pos=-7,9",
        "#CXRLE Gen=0\n#CXRLE Pos=-7,9\n#P 1 1",
        "#P -7 9",
        "#R -7 9",
    ] {
        let text = format!("{tags}\nx = 3, y = 3\nbo$2bo$3o!");
        assert_eq!(cells(&text), glider().translated(-7, 9).unwrap(), "{tags}");
    }
}

#[test]
fn lifeviewers_keys_give_the_position() {
    for header in [
        "x=3, y=3, h=-7, v=9",
        "x = 3, y = 3, rule = B3/S23, h = -7, v = 9",
    ] {
        assert_eq!(
            cells(&format!("{header}\nbo$2bo$3o!")),
            glider().translated(-7, 9).unwrap(),
            "{header}"
        );
    }
}

#[test]
fn coordinates_that_golly_would_misread_are_a_warning() {
    let warnings = |text: &str, format| crate::told(&read(text).warnings(format));
    for text in [
        "#CXRLE Pos=0,2147483648\no!",
        "#CXRLE Pos=-2000000000,0\no4000000000bo!",
    ] {
        assert!(warnings(text, Format::Rle).contains(".mc"), "{text}");
        assert_eq!(warnings(text, Format::Macrocell), "");
    }
    assert_eq!(
        warnings("#CXRLE Pos=-2000000000,2000000000\no!", Format::Rle),
        ""
    );
}

#[test]
fn only_a_flashing_rule_needs_its_generation() {
    let warnings = |rule| {
        read(&format!("#CXRLE Gen=1\nrule = {rule}\no!"))
            .warnings(Format::Life105)
            .len()
    };
    assert_eq!(
        ["B36/S23", "B0123478/S01234678", "B017/S1"].map(warnings),
        [0, 0, 1]
    );
}

#[test]
fn cxrle_counts_only_at_the_top() {
    assert_eq!(
        universe("#CXRLE Gen=100000000000000000000\no!").generation(),
        10u128.pow(20)
    );
    let late = read("#C first\n#CXRLE Pos=5,5 Gen=9\nbo$2bo$3o!");
    assert_eq!(late.universe().unwrap(), glider().into());
    assert_eq!(late.notes().count(), 1);
}

#[test]
fn a_grid_centres_the_frame_that_the_header_states() {
    for (header, x, y) in [
        ("x = 3, y = 3", -1, -1),
        ("x = 8, y = 4", -4, -2),
        ("x = 0, y = 0", -5, -3),
        ("x = 3, y = 8", -5, -3),
        ("#CXRLE Pos=0,0\nx = 3, y = 3", 0, 0),
    ] {
        let text = format!("{header}, rule = B3/S23:T10,7\nbo$2bo$3o!");
        assert_eq!(cells(&text).bounds(), Rect::new(x, y, 3, 3), "{header}");
    }
}

#[test]
fn all_text_is_kept() {
    let text = "Title\n#N Name\n#O Author\n#CTight\n#Created by hand\n#N Second\n#\nx = 1, y = 1\no! After\n#C Last";
    let expected = "#N Name\n#O Author\n#C Title\n#C Tight\n#C Created by hand\n#C Second\n#C\n#C After\n#C Last\n";
    assert_eq!(
        written(&read(text), Format::Rle),
        format!("{expected}x = 1, y = 1, rule = B3/S23\no!\n")
    );
}

#[test]
fn control_characters_are_not_kept() {
    let document = read("#N \x1b[2Ja\u{9b}b\tc\no!");
    assert_eq!(document.name(), Some("\u{fffd}[2Ja\u{fffd}b c"));
    assert_eq!(document.warnings(Format::Rle).len(), 1);
}

#[test]
fn writing_is_canonical() {
    for (text, expected) in [
        (
            "x = 9, y = 9, rule = 23/3\n$bboobb$$$bbbo!",
            "#CXRLE Pos=2,1\nx = 2, y = 4, rule = B3/S23\n2o3$bo!\n",
        ),
        (
            "#CXRLE Gen=7\no!",
            "#CXRLE Pos=0,0 Gen=7\nx = 1, y = 1, rule = B3/S23\no!\n",
        ),
        (
            "#CXRLE Pos=0,0\nrule = 23/3:p9\n2o!",
            "#CXRLE Pos=0,0\nx = 2, y = 1, rule = B3/S23:P9,9\n2o!\n",
        ),
        ("b!", "x = 0, y = 0, rule = B3/S23\n!\n"),
    ] {
        assert_eq!(written(&read(text), Format::Rle), expected);
    }
}

#[test]
fn lines_break_between_items_at_70_characters() {
    let text = written(&read(&format!("{}o!", "10o10b".repeat(12))), Format::Rle);
    assert_eq!(
        text.lines().skip(1).collect::<Vec<_>>(),
        [&("10o10b".repeat(11) + "10o"), "10bo!"]
    );
}

#[test]
fn a_picture_past_the_limit_writes_nothing() {
    let mut bytes = Vec::new();
    let outcome = read("#N Wide\no99999$99999bo!").write(Format::Plaintext, &mut bytes);
    assert!(matches!(
        outcome,
        Err(WriteError::TooLarge(Format::Plaintext))
    ));
    assert_eq!(bytes, b"");
}
