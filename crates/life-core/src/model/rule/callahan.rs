//! Paul Callahan's letters for the arrangements of a cell's six hexagonal neighbours: ortho, meta
//! and para.

/// The bit of each neighbour, in order around the cell: north-west, north, east, south-east, south
/// and west.
const RING: [usize; 6] = [1 << 8, 1 << 7, 1 << 3, 1 << 0, 1 << 1, 1 << 5];

/// One arrangement around the ring for each letter. It stands for its rotations and reflections
/// too.
fn rings(count: usize) -> &'static [(char, u8)] {
    match count {
        2 => &[('o', 0b000011), ('m', 0b000101), ('p', 0b001001)],
        3 => &[('o', 0b000111), ('m', 0b001011), ('p', 0b010101)],
        4 => &[('o', 0b001111), ('m', 0b010111), ('p', 0b011011)],
        _ => &[],
    }
}

/// The letters for `count` neighbours, each with one of its arrangements.
pub fn letters(count: usize) -> impl Iterator<Item = (char, usize)> {
    let cells_of = |ring: u8| {
        (0..6)
            .filter(|place| ring >> place & 1 == 1)
            .map(|place| RING[place])
            .sum()
    };
    rings(count)
        .iter()
        .map(move |&(letter, ring)| (letter, cells_of(ring)))
}

/// The letter for the neighbours in `cells`. Only two, three or four of them have one.
pub fn letter_of(cells: usize) -> Option<char> {
    let ring: u8 = (0..6)
        .map(|place| u8::from(cells & RING[place] != 0) << place)
        .sum();
    let reflected = ring.reverse_bits() >> 2;
    let is_rotation =
        |from: u8, to: u8| (0..6).any(|by| (from << by | from >> (6 - by)) & 0b111111 == to);
    rings(ring.count_ones() as usize)
        .iter()
        .find(|&&(_, known)| is_rotation(ring, known) || is_rotation(reflected, known))
        .map(|&(letter, _)| letter)
}
