//! A union of many patterns, which is worked out a little at a time.
//!
//! Uniting two patterns copies both, so adding pieces to a growing whole one by one would take
//! quadratic time. A lazy union unites only parts of like size, as a merge sort does. Its parts grow and
//! then shrink, each by more than half, so there are few of them.

use life_core::Pattern;

#[derive(Clone, Default)]
pub struct LazyUnion {
    /// From the lowest. The states of a higher part hide those below.
    parts: Vec<Part>,
}

#[derive(Clone)]
struct Part {
    cells: Pattern,
    /// How many patterns went into it.
    pieces: u64,
}

impl From<Pattern> for LazyUnion {
    fn from(cells: Pattern) -> Self {
        Self {
            parts: vec![Part { cells, pieces: 1 }],
        }
    }
}

impl LazyUnion {
    pub fn union(&self, upper: &Self) -> Self {
        let mut parts = [&self.parts[..], &upper.parts[..]].concat();
        while let Some(lower) = next_to_unite(&parts) {
            unite(&mut parts, lower);
        }
        Self { parts }
    }

    pub fn cells(&self) -> Pattern {
        // From both ends inward, so that the largest part is copied least.
        let mut parts = self.parts.clone();
        while let Some(lower) = (0..parts.len().saturating_sub(1))
            .min_by_key(|&lower| parts[lower].pieces.saturating_add(parts[lower + 1].pieces))
        {
            unite(&mut parts, lower);
        }
        parts.pop().map(|part| part.cells).unwrap_or_default()
    }
}

/// Makes one part of that at `lower` and the next.
fn unite(parts: &mut Vec<Part>, lower: usize) {
    let upper = parts.remove(lower + 1);
    let part = &mut parts[lower];
    part.cells = part.cells.union(&upper.cells);
    part.pieces = part.pieces.saturating_add(upper.pieces);
}

/// The lower of two neighbours that are alike in size, or of which one lies in a dip.
fn next_to_unite(parts: &[Part]) -> Option<usize> {
    let size = |index: usize| parts[index].pieces;
    let are_alike = |&lower: &usize| {
        let (first, second) = (size(lower), size(lower + 1));
        first.max(second) / 2 < first.min(second)
    };
    let is_dip = |&index: &usize| size(index) < size(index - 1).min(size(index + 1));
    let last = parts.len().checked_sub(1)?;
    (0..last).find(are_alike).or_else(|| {
        let dip = (1..last).find(is_dip)?;
        Some(dip - usize::from(size(dip - 1) < size(dip + 1)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cell(x: i128, state: u8) -> LazyUnion {
        Pattern::from_cells([(x, 0)])
            .unwrap()
            .in_state(state)
            .into()
    }

    #[test]
    fn the_parts_stay_few_at_whichever_end_it_grows() {
        let mut lazy_union = LazyUnion::default();
        for x in 0..1000 {
            lazy_union = match x % 7 {
                0..3 => lazy_union.union(&cell(x, 1)),
                3..6 => cell(x, 1).union(&lazy_union),
                _ => lazy_union.union(&cell(x, 1).union(&cell(x, 1).union(&cell(0, 1)))),
            };
            assert!(lazy_union.parts.len() <= 22);
        }
        assert!(lazy_union.parts.len() > 1);
        assert_eq!(
            lazy_union.cells(),
            Pattern::from_cells((0..1000).map(|x| (x, 0))).unwrap()
        );
    }

    #[test]
    fn the_highest_state_shows() {
        let mut lazy_union = LazyUnion::default();
        for state in 1..=100 {
            lazy_union = cell(0, 200).union(&lazy_union).union(&cell(0, state));
            assert_eq!(lazy_union.cells(), cell(0, state).cells());
        }
    }
}
