//! Files as people really save them.

use life_rle::Reader;

use crate::errors::assert_refused;
use crate::universe;

const CLEAN_FILES: &[&str] = &[
    "#CXRLE Pos=4,-2 Gen=6\n#N Glider\nx = 3, y = 3, rule = B36/S23:T20,20\nbo$2bo$\n3o!\n",
    "#r 23/36\nbo$2bo$\n3o!\n",
    "!Name: Glider\n.O\n..O\n\nOOO\n",
    "x = 3, y = 3, rule = LifeHistory\nBAB$2DC$AEA!\n",
    "#Life 1.05\n#D Glider\n#R 23/36\n#P -1 -1\n.*\n..*\n***\n",
    "#Life 1.06\n#D Glider\n10 -4\n11 -4\n",
    "[M2] (Glider)\n#R B36/S23\n#G 5\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    "#MCell 4.20\n#GAME Life\n#RULE 23/36\n#BOARD 20x11\n#D Glider\n#L .A$..A$3A\n",
    "xq4_6frc\n",
];

fn variants(clean: &str) -> Vec<Vec<u8>> {
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{clean}")
            .encode_utf16()
            .flat_map(order)
            .collect()
    };
    let each_line = |before: &str, after: &str| {
        clean
            .lines()
            .flat_map(|line| [before, line, after])
            .collect()
    };
    let texts: [String; _] = [
        each_line("", "\r\n"),
        each_line("", "\r"),
        each_line("    ", "\n"),
        each_line("\t", " \t\n"),
        each_line("\u{a0}\u{a0}", "\u{200b}\n"),
        clean.replace(' ', "\u{a0}"),
        clean.to_uppercase(),
        clean.to_lowercase(),
        clean.trim_end().into(),
        format!("\u{feff}{clean}"),
        format!("\n\n{clean}\n\n"),
    ];
    let latin1 = clean
        .replace("Glider", "Plan\u{e9}ur")
        .chars()
        .map(|symbol| symbol as u8)
        .collect();
    texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), latin1])
        .collect()
}

#[test]
fn states_in_lower_case_are_refused_since_b_could_be_either() {
    assert_refused("x = 3, y = 1, rule = wireworld\nbac!", "2:2", "a");
}

#[test]
fn each_variant_reads_as_the_clean_file() {
    for clean in CLEAN_FILES {
        let loses_its_states = |bytes: &Vec<u8>| {
            clean.contains("History") && *bytes == clean.to_lowercase().as_bytes()
        };
        for bytes in variants(clean)
            .into_iter()
            .filter(|bytes| !loses_its_states(bytes))
        {
            let shown = String::from_utf8_lossy(&bytes);
            let document = Reader::default()
                .read(&bytes[..])
                .unwrap_or_else(|error| panic!("{error} in {shown:?}"));
            assert_eq!(document.universe().unwrap(), universe(clean), "{shown:?}");
        }
    }
}

#[test]
fn a_nul_in_a_comment_or_after_the_end_is_not_binary_data() {
    for clean in CLEAN_FILES {
        assert_eq!(
            universe(&clean.replace("Glider", "Gli\0der")),
            universe(clean),
            "{clean:?}"
        );
    }
    assert_eq!(universe("x = 1, y = 1\no!\n\0\0\0\0"), universe("o!"));
}
