//! The `MAP` notation: a rule's whole table, in base64.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};

use super::TruthTable;
use super::truth_table::{CENTRE, Neighbourhood};

/// Golly ignores the bits that fill up the last character.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

pub(super) fn parse(data: &str) -> Result<(TruthTable, Neighbourhood), String> {
    let data = data.trim_end_matches('=');
    let neighbourhood = match data.len() {
        86 => Neighbourhood::MOORE,
        22 => Neighbourhood::HEXAGONAL,
        6 => Neighbourhood::VON_NEUMANN,
        length => {
            return Err(format!(
                "MAP takes 86, 22 or 6 characters, and this has {length}"
            ));
        }
    };
    let bytes = BASE64
        .decode(data)
        .map_err(|_| "MAP takes only letters, digits, + and /")?;
    let lives = |cells| {
        let index = index_of(cells, neighbourhood);
        bytes[index / 8] >> (7 - index % 8) & 1 == 1
    };
    Ok((TruthTable::from_fn(lives), neighbourhood))
}

pub(super) fn print(table: TruthTable, neighbourhood: Neighbourhood) -> String {
    let mut bytes = vec![0u8; (2 << neighbourhood.0.count_ones()) / 8];
    for index in (0..512)
        .filter(|&cells| table.get(cells))
        .map(|cells| index_of(cells, neighbourhood))
    {
        bytes[index / 8] |= 0x80 >> (index % 8);
    }
    BASE64.encode(bytes)
}

/// The cells that the rule looks at, packed together.
fn index_of(cells: usize, neighbourhood: Neighbourhood) -> usize {
    let bits = (0..9)
        .rev()
        .filter(|bit| (neighbourhood.0 | CENTRE) >> bit & 1 == 1);
    bits.fold(0, |index, bit| index << 1 | cells >> bit & 1)
}
