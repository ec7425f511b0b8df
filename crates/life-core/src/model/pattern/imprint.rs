//! A hash of a pattern's cells that does not depend on where they lie, or on how they are stored.
//!
//! It is the sum, over the cells, of state × X^x × Y^y, with x and y counted from the corner of
//! their box. A turn only changes which numbers stand for X and Y, so the time depends on the number
//! of distinct squares, even for a shear.

use hashbrown::HashMap;

use super::Pattern;
use crate::model::rule::Isometry;
use crate::model::tree::{EMPTY, Id, LEAF_LEVEL, Leaf, Tree};
use crate::model::{Meter, Residue, Stop};

/// X and Y: the first primitive roots from the digits of π and of e. A digest depends on them.
const BASES: [Residue; 2] = [
    Residue::new(31415926535897932384626433832795028846),
    Residue::new(27182818284590452353602874713526624983),
];

#[derive(Clone, Copy, Default)]
pub(crate) struct Imprint {
    pub sum: Residue,
    /// The lowest x and y of the cells, once they are turned.
    pub corner: [i128; 2],
}

impl Pattern {
    /// That of its image under `isometry`.
    pub(crate) fn imprint(&self, isometry: Isometry, meter: &mut Meter) -> Result<Imprint, Stop> {
        if self.bounds.is_none() {
            return Ok(Imprint::default());
        }
        let mut summer = Summer::new(isometry);
        let Imprint { mut sum, corner } = summer.pattern(self, meter)?;
        for (bit, plane) in self.planes().iter().enumerate() {
            if plane.bounds.is_some() {
                sum = sum + summer.pattern(plane, meter)?.sum * Residue::new(1 << bit);
            }
        }
        Ok(Imprint {
            sum: sum * weight(corner.map(|at| -at)),
            corner,
        })
    }
}

fn weight([x, y]: [i128; 2]) -> Residue {
    BASES[0].power(x) * BASES[1].power(y)
}

/// Its sums are counted from the corner of a square, and not from that of the cells.
struct Summer {
    isometry: Isometry,
    /// For each level, the weights of a move right and down by its side.
    steps: Vec<[Residue; 2]>,
    /// For each byte of a row, the sum for each value.
    bytes: Vec<[Residue; 256]>,
    done: HashMap<(u8, Id), Imprint>,
}

impl Summer {
    fn new(isometry: Isometry) -> Self {
        let first = [[1, 0], [0, 1]].map(|unit| weight(isometry.image_of(unit)));
        let doubled = |steps: &[Residue; 2]| Some(steps.map(|step| step * step));
        let mut bytes = vec![[Residue::default(); 256]; 4];
        let mut column = Residue::ONE;
        for sums in &mut bytes {
            for bit in (0..8).map(|bit| 1 << bit) {
                for lower in 0..bit {
                    sums[bit + lower] = sums[lower] + column;
                }
                column = column * first[0];
            }
        }
        Self {
            isometry,
            steps: std::iter::successors(Some(first), doubled)
                .take(128)
                .collect(),
            bytes,
            done: HashMap::new(),
        }
    }

    /// Counted from the origin. It must have cells.
    fn pattern(&mut self, pattern: &Pattern, meter: &mut Meter) -> Result<Imprint, Stop> {
        self.done.clear();
        let root = pattern.root;
        let whole = self.square(&pattern.tree, root.level, root.id, meter)?;
        let place = self.isometry.image_of([root.x, root.y]);
        Ok(whole.moved(place, weight(place)))
    }

    fn square(
        &mut self,
        tree: &Tree,
        level: u8,
        id: Id,
        meter: &mut Meter,
    ) -> Result<Imprint, Stop> {
        if let Some(&known) = self.done.get(&(level, id)) {
            return Ok(known);
        }
        let mut whole = Imprint::NOTHING;
        if level == LEAF_LEVEL {
            whole = self.leaf(tree.rows(id));
        } else {
            let [right, down] = self.steps[usize::from(level - 1)];
            let weights = [Residue::ONE, right, down, right * down];
            for ((index, child), weight) in (0..).zip(tree.children(level, id)).zip(weights) {
                if child != EMPTY {
                    let place = [index % 2, index / 2].map(|halves: i128| halves << (level - 1));
                    let part = self.square(tree, level - 1, child, meter)?;
                    whole.add(part.moved(self.isometry.image_of(place), weight));
                }
            }
        }
        meter.spend(16)?;
        meter.check_memory(self.done.allocation_size())?;
        self.done.insert((level, id), whole);
        Ok(whole)
    }

    fn leaf(&self, rows: &Leaf) -> Imprint {
        let mut sum = Residue::default();
        let mut corner = [i64::MAX; 2];
        for (y, &row) in rows.iter().enumerate().rev() {
            sum = sum * self.steps[0][1];
            if row == 0 {
                continue;
            }
            for (sums, byte) in self.bytes.iter().zip(row.to_le_bytes()) {
                sum = sum + sums[usize::from(byte)];
            }
            for x in [row.trailing_zeros(), row.ilog2()] {
                let [x, y] = self.isometry.apply([x.into(), y as i64]);
                corner = [corner[0].min(x), corner[1].min(y)];
            }
        }
        Imprint {
            sum,
            corner: corner.map(i128::from),
        }
    }
}

impl Imprint {
    const NOTHING: Self = Self {
        sum: Residue::new(0),
        corner: [i128::MAX; 2],
    };

    fn moved(self, [dx, dy]: [i128; 2], weight: Residue) -> Self {
        Self {
            sum: self.sum * weight,
            corner: [self.corner[0] + dx, self.corner[1] + dy],
        }
    }

    fn add(&mut self, part: Self) {
        self.sum = self.sum + part.sum;
        self.corner = [0, 1].map(|axis| self.corner[axis].min(part.corner[axis]));
    }
}
