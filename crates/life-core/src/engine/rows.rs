//! Patterns to and from plain rows of bits, in which column `x` of an area is bit `x % 32` of word
//! `x / 32`.

use crate::model::tree::LEAF_SIDE;
use crate::model::{Pattern, PatternBuilder, Rect};

/// The words of a row, with one spare so that any 32 bits can be read from two words.
pub(super) fn words_for(width: usize) -> usize {
    width.div_ceil(32) + 1
}

/// The 32 cells of a row from column `x` on.
#[inline]
pub(super) fn word_at(bits: &[u32], x: usize) -> u32 {
    let words = u64::from(bits[x / 32]) | u64::from(bits[x / 32 + 1]) << 32;
    (words >> (x % 32)) as u32
}

/// Brings to life the cells of `word`, from column `x` on.
#[inline]
pub(super) fn add_word_at(bits: &mut [u32], x: usize, word: u32) {
    let words = u64::from(word) << (x % 32);
    bits[x / 32] |= words as u32;
    bits[x / 32 + 1] |= (words >> 32) as u32;
}

/// Visits the number and the bits of each row that has cells, from the top. `pattern` must fit
/// `area`.
pub(super) fn for_each(pattern: &Pattern, area: Rect, mut visit: impl FnMut(usize, &[u32])) {
    let words = words_for(area.width() as usize);
    // One more word on the left takes the empty part of a leaf that hangs over the edge.
    let mut strip = vec![0; 32 * (words + 1)];
    for top in (area.y()..area.bottom()).step_by(32) {
        strip.fill(0);
        for (x, y, rows) in pattern.leaves(Rect::from_edges(area.x(), top, area.right(), top + 32))
        {
            let column = (x - area.x() + LEAF_SIDE) as usize;
            let (hidden, first) = ((top - y).max(0) as usize, (y - top).max(0) as usize);
            for (bits, &row) in strip
                .chunks_exact_mut(words + 1)
                .skip(first)
                .zip(&rows[hidden..])
            {
                add_word_at(bits, column, row);
            }
        }
        for (bits, row) in strip
            .chunks_exact(words + 1)
            .zip((top - area.y()) as usize..area.height() as usize)
        {
            if bits.iter().any(|&word| word != 0) {
                visit(row, &bits[1..]);
            }
        }
    }
}

/// The pattern whose rows `fill` gives, from the top. It returns false for a row that it has left
/// empty.
pub(super) fn pattern_of(area: Rect, mut fill: impl FnMut(usize, &mut [u32]) -> bool) -> Pattern {
    let (mut builder, height) = (PatternBuilder::new(), area.height() as usize);
    let mut bits = vec![0; words_for(area.width() as usize)];
    let mut leaves = vec![[0; 32]; bits.len()];
    for top in (0..height).step_by(32) {
        leaves.fill([0; 32]);
        for row in top..height.min(top + 32) {
            if fill(row, &mut bits) {
                leaves
                    .iter_mut()
                    .zip(&bits)
                    .for_each(|(leaf, &word)| leaf[row - top] = word);
            }
        }
        for (index, leaf) in leaves.iter().enumerate() {
            builder.add_leaf(index as i128 * LEAF_SIDE, top as i128, leaf);
        }
    }
    builder
        .build()
        .translated(area.x(), area.y())
        .expect("a grid lies within the limits")
}
