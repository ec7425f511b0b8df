//! Any bytes are refused with harmless text, or read as a document that survives being written.

#![no_main]

use life_rle::{Document, Format, ReadError, Reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Reader::default().memory(50_000_000).read(bytes) {
        Ok(document) => check_round_trips(&document),
        Err(error) => {
            assert!(!error.to_string().contains(char::is_control));
            if let ReadError::Invalid { spot, .. } = error {
                assert_eq!(spot.to_string().matches(char::is_control).count(), 1);
            }
        }
    }
});

fn check_round_trips(document: &Document) {
    let Ok(universe) = document.universe() else {
        return;
    };
    let is_small = universe.pattern().population() < 5000.into();
    for format in [
        Format::Macrocell,
        Format::Rle,
        Format::Life105,
        Format::Life106,
    ] {
        let is_held = format.is_complete() || !universe.pattern().has_states();
        if format != Format::Macrocell && !is_small || !is_held {
            break;
        }
        let mut file = Vec::new();
        document.write(format, &mut file).unwrap();
        let copy = Reader::default().read(&file[..]).unwrap();
        assert_eq!(copy.universe().unwrap().pattern(), universe.pattern());
        if format.is_complete() {
            assert_eq!(copy.universe().unwrap(), universe);
            assert_eq!(
                (copy.name(), copy.author()),
                (document.name(), document.author())
            );
            assert!(copy.comments().eq(document.comments()));
        }
    }
}
