//! Alan Hensel's letters for the arrangements of a cell's neighbours.

use super::truth_table::{CENTRE, Neighbourhood, transposed};

/// One arrangement for each letter with up to four neighbours, in alphabetical order. It stands for
/// its rotations and reflections too. With five to seven, a letter is the complement of the one
/// with three to one.
const ARRANGEMENTS: [&[(char, usize)]; 5] = [
    &[],
    &[('c', 0b100_000_000), ('e', 0b010_000_000)],
    &[
        ('a', 0b110_000_000),
        ('c', 0b101_000_000),
        ('e', 0b010_100_000),
        ('i', 0b010_000_010),
        ('k', 0b100_001_000),
        ('n', 0b100_000_001),
    ],
    &[
        ('a', 0b110_100_000),
        ('c', 0b101_000_100),
        ('e', 0b010_101_000),
        ('i', 0b111_000_000),
        ('j', 0b110_001_000),
        ('k', 0b100_001_010),
        ('n', 0b110_000_100),
        ('q', 0b110_000_001),
        ('r', 0b110_000_010),
        ('y', 0b101_000_010),
    ],
    &[
        ('a', 0b111_100_000),
        ('c', 0b101_000_101),
        ('e', 0b010_101_010),
        ('i', 0b110_000_110),
        ('j', 0b110_001_010),
        ('k', 0b110_001_100),
        ('n', 0b111_000_100),
        ('q', 0b110_100_001),
        ('r', 0b110_101_000),
        ('t', 0b111_000_010),
        ('w', 0b110_001_001),
        ('y', 0b110_000_101),
        ('z', 0b110_000_011),
    ],
];

/// The letters for `count` neighbours, each with one of its arrangements.
pub fn letters(count: usize) -> impl Iterator<Item = (char, usize)> {
    let complement = if count > 4 { Neighbourhood::MOORE.0 } else { 0 };
    ARRANGEMENTS[count.min(8 - count)]
        .iter()
        .map(move |&(letter, cells)| (letter, cells ^ complement))
}

/// The letter for the neighbours in `cells`. With none or all eight there is no letter.
pub fn letter_of(cells: usize) -> Option<char> {
    let upside_down = |cells: usize| cells >> 6 | cells & 0b111_000 | (cells & 0b111) << 6;
    // The two reflections, taken in turn, pass through all eight symmetries.
    let mut images = [cells & !CENTRE; 8];
    for index in 1..8 {
        images[index] = if index % 2 == 0 {
            upside_down
        } else {
            transposed
        }(images[index - 1]);
    }
    letters(images[0].count_ones() as usize)
        .find(|(_, cells)| images.contains(cells))
        .map(|(letter, _)| letter)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_letters_have_the_published_sizes_and_cover_every_arrangement() {
        let published = [
            "c4 e4",
            "a8 c4 e4 i2 k8 n2",
            "a4 c4 e4 i4 j8 k4 n8 q8 r8 y4",
            "a8 c1 e1 i4 j8 k8 n8 q4 r8 t4 w4 y8 z4",
        ];
        for count in 1..8 {
            let all = (0..512usize)
                .filter(|cells| cells & CENTRE == 0 && cells.count_ones() as usize == count);
            let found: Vec<char> = all
                .map(|cells| letter_of(cells).expect("each has a letter"))
                .collect();
            let size = |(letter, _)| {
                format!(
                    "{letter}{}",
                    found.iter().filter(|&&other| other == letter).count()
                )
            };
            assert_eq!(
                letters(count).map(size).collect::<Vec<_>>().join(" "),
                published[count.min(8 - count) - 1]
            );
        }
    }
}
