use life_core::{MAX_COORDINATE, Pattern, Universe};
use life_rle::{Format, WriteError};

use crate::errors::assert_refused;
use crate::{cells, glider, read, universe, written};

/// A square of `level` that is tiled with blocks, one in each 8×8 leaf.
fn blocks(level: u8) -> String {
    (4..=level).fold("[M2]\n**$**$\n".to_string(), |text, level| {
        format!("{text}{level}{}\n", format!(" {}", level - 3).repeat(4))
    })
}

#[test]
fn the_origin_is_off_by_one_in_y() {
    assert_eq!(
        cells("[M2]\n*$\n4 0 0 0 1"),
        Pattern::from_cells([(0, 1)]).unwrap()
    );
    assert_eq!(
        cells("[M2]\n*$\n4 1 0 0 0"),
        Pattern::from_cells([(-8, -7)]).unwrap()
    );
    assert_eq!(cells("[M2]\n*"), Pattern::from_cells([(-4, -3)]).unwrap());
    assert_eq!(cells("[M2] (no nodes)\n"), Pattern::default());
}

#[test]
fn the_header_gives_rule_and_generation() {
    let universe =
        universe("[M2] (golly 3.3)\n#R B36/S23:T9,9\n#G 5\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n");
    assert_eq!((universe.pattern(), universe.generation()), (&glider(), 5));
    assert_eq!(
        format!("{}:{}", universe.rule(), universe.topology()),
        "B36/S23:T9,9"
    );
}

#[test]
fn history_leaves_hold_states() {
    let text = "[M2]\n#R LifeHistory\n1 1 2 4 5\n2 0 0 0 1\n";
    let square = life_core::Rect::new(0, 1, 2, 2).unwrap();
    assert_eq!(cells(text), Pattern::from_states(&[1, 2, 4, 5], square));
    assert_refused("[M2]\n#R B3/S23\n1 1 2 0 0\n", "3:5", "state 2");
}

#[test]
fn countless_cells_are_never_expanded() {
    let document = read(&blocks(60));
    let pattern = document
        .universe()
        .unwrap()
        .pattern()
        .translated(3, 0)
        .unwrap();
    assert_eq!(pattern.population(), (1u128 << 116).into());
    let text = written(&Universe::from(pattern.clone()).into(), Format::Macrocell);
    assert!(text.lines().count() < 1000);
    assert_eq!(cells(&text), pattern);
    for format in [
        Format::Rle,
        Format::Plaintext,
        Format::Life105,
        Format::Life106,
    ] {
        assert!(
            matches!(
                document.write(format, Vec::new()),
                Err(WriteError::TooLarge(_))
            ),
            "{format}"
        );
    }
}

#[test]
fn the_furthest_cells_can_be_saved() {
    let corners = Pattern::from_cells([
        (-MAX_COORDINATE, -MAX_COORDINATE),
        (MAX_COORDINATE - 1, MAX_COORDINATE - 1),
    ])
    .unwrap();
    for format in [
        Format::Macrocell,
        Format::Rle,
        Format::Life105,
        Format::Life106,
    ] {
        assert_eq!(
            cells(&written(&Universe::from(corners.clone()).into(), format)),
            corners,
            "{format}"
        );
    }
}

#[test]
fn a_broken_tree_is_refused() {
    assert_refused("[M2]\n*$\n4 0 2 0 0\n", "3:5", "not defined");
    assert_refused("[M2]\n*$\n5 0 1 0 0\n", "3:5", "level 3");
    assert_refused("[M2]\n*$\n4 0 1 0\n", "3:8", "node number");
    assert_refused("[M2]\n.........*$\n", "2:9", "8x8");
    assert_refused("[M2]\n*$\n4 1 1 1 1\n.*$\n", "4:1", "cut off");
    assert_refused(&blocks(124), "123:1", "limit of 2^122");
    assert_refused(&blocks(200), "124:1", "nested too deep");
}

#[test]
fn larger_than_life_is_said_not_to_open_in_golly() {
    let warnings = |rule: &str, format| {
        let text = format!("x = 1, y = 1, rule = {rule}\no!");
        crate::told(&crate::read(&text).warnings(format))
    };
    for rule in [
        "R5,C0,M1,S34..58,B34..45,NM",
        "R1,C0,M0,S2..3,B3..3,NM",
        "R2,C3,S3-4,B5",
    ] {
        assert!(
            warnings(rule, Format::Macrocell).contains("Golly cannot open"),
            "{rule}"
        );
        assert_eq!(warnings(rule, Format::Rle), "");
    }
    assert_eq!(warnings("Replicator", Format::Macrocell), "");
}

#[test]
fn states_are_never_exchanged_with_lifelib_in_the_wrong_numbering() {
    let from_lifelib = |rule| format!("[M2]\n#CLL state-numbering lifelib\n#R {rule}\n1 1 1 1 1\n");
    for rule in ["345/2/6", "LifeHistory"] {
        assert_refused(&from_lifelib(rule), "4:1", "save it as RLE");
    }
    assert_eq!(
        cells(&from_lifelib("B3/S23")),
        cells("#CXRLE Pos=-1,0\n2o$2o!")
    );

    let ours = written(
        &read("x = 2, y = 1, rule = 345/2/6\nAE!"),
        Format::Macrocell,
    );
    assert!(ours.contains("\n#CLL state-numbering golly\n"), "{ours}");
    assert_eq!(written(&read(&ours), Format::Macrocell), ours);
}
