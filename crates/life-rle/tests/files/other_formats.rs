//! Life 1.05 and 1.06, MCell, apgcode, gzip, and RLE with marked cells.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use life_core::{Rect, Topology};
use life_rle::{Format, ReadError, Reader};

use crate::errors::assert_refused;
use crate::{cells, glider, read, universe, written};

#[test]
fn life_105_unites_its_blocks_and_skips_empty_lines() {
    let text =
        "#Life 1.05\n#D Name: Glider\n#R 23/36\n#P -1 -1\n.*\n\n..*\n#P\n***\n#P -1 -1\n...\n";
    assert_eq!(cells(text), glider().translated(-1, -1).unwrap());
    assert_eq!(universe(text).rule().to_string(), "B36/S23");
    assert_eq!(
        written(&read(text), Format::Life105),
        "#Life 1.05\n#D Name: Glider\n#R 23/36\n#P -1 -1\n.*\n..*\n***\n"
    );
    assert_eq!(
        cells("#P 5 6\n.*\n..*\n***"),
        glider().translated(5, 6).unwrap()
    );
    assert_refused("#Life 1.05\n#P 1\n*", "2:4", "x and y");
    assert_refused("#Life 1.05\n#D cut he", "1:1", "cut off");
}

#[test]
fn life_106_is_a_list_of_cells() {
    let text = "#Life 1.06\n#D any order\n2 2\n +1\t0\n2 1\n0 2\n1 2\n2 2\n";
    assert_eq!(cells(text), glider());
    assert_eq!(
        written(&read(text), Format::Life106),
        "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n"
    );
    assert_refused("#Life 1.06\n1 2\n3", "3:1", "x and y");
    assert_refused("#Life 1.06\n1 2 3", "2:5", "end of the line");
}

#[test]
fn mcell_centres_its_cells_on_the_board() {
    let text = "#MCell 4.20\n#GAME Life\n#RULE 23/\n#RULE 36\n#BOARD 20x11\n#WRAP 1\n#SPEED 20\n#D Hello\n#L .A$.\n#L .bA$3C\n";
    assert_eq!(cells(text), glider().translated(-1, -1).unwrap());
    assert_eq!(universe(text).topology(), Topology::torus(20, 11).unwrap());
    assert_eq!(universe(text).rule().to_string(), "B36/S23");
    assert_eq!(read(text).comments().collect::<Vec<_>>(), ["Hello"]);
    assert_refused(
        "#MCell 4.20\n#GAME Generations\n#RULE 345/02/4\n#L A",
        "3:7",
        "empty space comes alive",
    );
    assert_refused(
        "#MCell 4.20\n#GAME Vote for Life\n#RULE 46789\n#L A",
        "2:7",
        "Vote for Life",
    );
    assert_refused("#MCell 4.20\n#L A2\n#L A", "2:6", "end of the line");
}

#[test]
fn marked_cells_are_alive_in_odd_states() {
    for text in [
        "x = 3, y = 3, rule = LifeHistory\nBAB$2DC$AEA!",
        "x = 3, y = 3, rule = B3/S23Super\nXpA$2.W$oMG!",
    ] {
        assert_eq!(universe(text).without_marks(), glider().into(), "{text}");
        assert_eq!(read(text).notes().count(), 0);
    }
    assert_refused("x = 1, y = 1, rule = LifeHistory\nG!", "2:1", "state 7");
}

#[test]
fn apgcodes_are_those_that_catagolue_publishes() {
    for (rle, code) in [
        ("!", "xs0_0"),
        ("2o$2o!", "xs4_33"),
        ("b2o$o2bo$bobo$2bo!", "xs7_2596"),
        ("3o!", "xp2_7"),
        ("2o$2o$2b2o$2b2o!", "xp2_318c"),
        ("bo$2bo$3o!", "xq4_153"),
        ("bo2bo$o$o3bo$4o!", "xq4_6frc"),
        ("2bo4bo$2ob4ob2o$2bo4bo!", "xp15_4r4z4r4"),
    ] {
        assert_eq!(written(&read(rle), Format::Apgcode), format!("{code}\n"));
    }
    for code in [
        "xq10_o5995ozes88sezw33",
        "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
        "xs8_33yzy033zzzz",
    ] {
        assert_eq!(
            written(&read(code), Format::Apgcode).trim_end(),
            code.trim_end_matches('z')
        );
    }
    assert_eq!(cells("xs8_33yzy033").bounds(), Rect::new(0, 0, 47, 2));
    assert_eq!(cells("xq4_153"), cells("3o$2bo$bo!"));
}

#[test]
fn an_apgcode_needs_a_pattern_that_repeats() {
    let message = read("b2o$2o$bo!")
        .write(Format::Apgcode, Vec::new())
        .unwrap_err()
        .to_string();
    assert!(message.contains("does not repeat"), "{message}");
    assert_refused("xs4_3", "1:1", "cut off");
    assert_refused("xp2_7y", "1:1", "cut off");
    assert_refused("xp2_7_2", "1:1", "more than two states");
    assert_refused(
        "yl144_1_16_afb5f3db909e60548f086e22ee3353ac",
        "1:1",
        "holds no cells",
    );
}

#[test]
fn gzip_is_told_by_content_and_may_have_several_members() {
    let pack = |text: &str| {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(text.as_bytes()).unwrap();
        encoder.finish().unwrap()
    };
    let bytes = [pack("x = 3, y = 3\nbo$2b"), pack("o$3o!")].concat();
    assert_eq!(
        Reader::default()
            .read(&bytes[..])
            .unwrap()
            .universe()
            .unwrap(),
        glider().into()
    );
    assert!(matches!(
        Reader::default().read(&bytes[..bytes.len() - 3]),
        Err(ReadError::Gzip(_))
    ));
}

#[test]
fn cells_past_the_memory_limit_are_refused() {
    let text = "9999999o2b$b".repeat(3000) + "!";
    let message = Reader::default()
        .memory(100_000)
        .read(text.as_bytes())
        .unwrap_err()
        .to_string();
    assert!(message.contains("memory limit"), "{message}");
}
