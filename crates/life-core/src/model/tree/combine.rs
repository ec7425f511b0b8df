//! Set operations on the squares of one tree.

use hashbrown::HashMap;

use super::{EMPTY, Id, LEAF_LEVEL, Square, Tree};
use crate::model::Rect;

impl Tree {
    /// The cells that are in either square.
    pub fn union(&mut self, level: u8, first: Id, second: Id) -> Id {
        self.combine(level, [first, second], |first, second| first | second)
    }

    /// What `gate`, which must leave empty space empty, makes of each cell of two squares.
    pub fn combine(&mut self, level: u8, ids: [Id; 2], gate: fn(u32, u32) -> u32) -> Id {
        self.combine_remembering(level, ids, gate, &mut HashMap::new())
    }

    fn combine_remembering(
        &mut self,
        level: u8,
        ids @ [first, second]: [Id; 2],
        gate: fn(u32, u32) -> u32,
        done: &mut HashMap<(u8, [Id; 2]), Id>,
    ) -> Id {
        if first == second || first == EMPTY || second == EMPTY {
            // Only one set of cells is involved, and the gate either keeps or drops it.
            let is_kept = gate((first != EMPTY).into(), (second != EMPTY).into()) == 1;
            return if is_kept { first.max(second) } else { EMPTY };
        }
        if level == LEAF_LEVEL {
            let rows =
                std::array::from_fn(|row| gate(self.rows(first)[row], self.rows(second)[row]));
            return self.leaf(&rows);
        }
        if let Some(&id) = done.get(&(level, ids)) {
            return id;
        }
        let [firsts, seconds] = ids.map(|id| self.children(level, id));
        let quad = std::array::from_fn(|index| {
            self.combine_remembering(level - 1, [firsts[index], seconds[index]], gate, done)
        });
        let id = self.node(level, quad);
        done.insert((level, ids), id);
        id
    }

    /// The square of `level` with every cell alive.
    pub fn full(&mut self, level: u8) -> Id {
        let leaf = self.leaf(&[u32::MAX; 32]);
        (LEAF_LEVEL + 1..=level).fold(leaf, |id, level| self.node(level, [id; 4]))
    }

    /// The cells of `square` that lie in `view`.
    pub fn crop(&mut self, square: Square, view: Rect) -> Id {
        self.crop_remembering(square, view, &mut HashMap::new())
    }

    fn crop_remembering(
        &mut self,
        square: Square,
        view: Rect,
        done: &mut HashMap<(u8, Id, Rect), Id>,
    ) -> Id {
        let Some(kept) = square.area().intersection(view) else {
            return EMPTY;
        };
        if square.id == EMPTY || kept == square.area() {
            return square.id;
        }
        let kept = kept.shifted(-square.x, -square.y);
        if square.level == LEAF_LEVEL {
            let columns = u32::MAX >> (32 - kept.width()) << kept.x();
            let is_kept = |row: usize| (kept.y()..kept.bottom()).contains(&(row as i128));
            let rows = std::array::from_fn(|row| {
                if is_kept(row) {
                    self.rows(square.id)[row] & columns
                } else {
                    0
                }
            });
            return self.leaf(&rows);
        }
        if let Some(&id) = done.get(&(square.level, square.id, kept)) {
            return id;
        }
        let quad = self
            .quadrants(square)
            .map(|quadrant| self.crop_remembering(quadrant, view, done));
        let id = self.node(square.level, quad);
        done.insert((square.level, square.id, kept), id);
        id
    }
}
