//! Patterns to and from arrays that have a byte for each cell.

use super::{Pattern, PatternBuilder};
use crate::model::Rect;
use crate::model::tree::bytes::scatter_bit;

impl Pattern {
    /// The pattern whose cells in `area` have these `states`, row by row.
    ///
    /// # Panics
    ///
    /// Unless there is one state for each cell.
    pub fn from_states(states: &[u8], area: Rect) -> Self {
        assert_eq!(
            Some(states.len()),
            cell_count(area),
            "a state for each cell"
        );
        let width = area.width() as usize;
        let mut builder = PatternBuilder::new();
        for (top, strip) in (0..).step_by(32).zip(states.chunks(32 * width)) {
            for left in (0..width).step_by(32) {
                let mut block = [[0; 32]; 32];
                for (line, row) in block.iter_mut().zip(strip.chunks_exact(width)) {
                    match row[left..].first_chunk() {
                        Some(whole) => *line = *whole,
                        None => line[..width - left].copy_from_slice(&row[left..]),
                    }
                }
                builder.add_block(left as i128, top, &block);
            }
        }
        builder
            .build()
            .translated(area.x(), area.y())
            .expect("an area lies within the limits")
    }

    /// The state of each cell of `view`, row by row.
    ///
    /// # Panics
    ///
    /// If they cannot fit in memory.
    pub fn states(&self, view: Rect) -> Vec<u8> {
        let mut states = vec![0; cell_count(view).expect("the states fit in memory")];
        self.add_to(&mut states, view, 0);
        for (bit, plane) in self.planes().iter().enumerate() {
            plane.add_to(&mut states, view, bit);
        }
        states
    }

    /// Adds 2^`bit` to the state of each live cell in `view`.
    fn add_to(&self, states: &mut [u8], view: Rect, bit: usize) {
        let width = view.width() as usize;
        for (x, y, rows) in self.leaves(view) {
            let (left, right) = (x.max(view.x()), (x + 32).min(view.right()));
            let column = (left - view.x()) as usize;
            for y_seen in y.max(view.y())..(y + 32).min(view.bottom()) {
                let bits = rows[(y_seen - y) as usize] >> (left - x);
                if bits == 0 {
                    continue;
                }
                let mut addends = [0; 32];
                scatter_bit(&mut addends, bit, bits.into());
                let start = (y_seen - view.y()) as usize * width + column;
                let line = &mut states[start..][..(right - left) as usize];
                for (state, addend) in line.iter_mut().zip(addends) {
                    *state = state.wrapping_add(addend);
                }
            }
        }
    }
}

fn cell_count(area: Rect) -> Option<usize> {
    area.width().checked_mul(area.height())?.try_into().ok()
}
