//! Seeing the cells of a torus, or of a strip whose edges are joined, as if it had no seams.
//!
//! Such a grid looks the same from everywhere. Where its stored rows and columns happen to end must
//! therefore change no answer, so the analysis cuts it open at places that only the cells decide.

use hashbrown::HashMap;

use crate::engine::Budget;
use crate::model::rule::Isometry;
use crate::model::topology::Edges;
use crate::model::{Error, Pattern, Rect, Stop, Topology};

/// What an occupied row or column takes in the lists of [`Torus::cuts`].
const BYTES_FOR_A_LINE: usize = 128;

/// On any other kind of grid it has no laps, and leaves all cells where they are.
#[derive(Clone, Copy)]
pub(super) struct Torus {
    /// For x and y, the move that takes a cell once around and back to itself.
    laps: [Option<[i128; 2]>; 2],
    /// A lap over a shifted seam moves a cell along the other axis too, so its axis comes first.
    axes: [usize; 2],
}

impl Torus {
    pub fn of(topology: Topology) -> Self {
        let Edges::Torus { shift } = topology.edges() else {
            return Self {
                laps: [None; 2],
                axes: [0, 1],
            };
        };
        let [shift_x, shift_y] = shift.map(i128::from);
        Self {
            laps: [
                topology.width().map(|width| [width.into(), -shift_y]),
                topology.height().map(|height| [-shift_x, height.into()]),
            ],
            axes: if shift_x == 0 { [0, 1] } else { [1, 0] },
        }
    }

    pub fn wraps(self) -> bool {
        self.laps != [None; 2]
    }

    /// The length of the way around, along x (0) or y (1).
    pub fn side(self, axis: usize) -> Option<i128> {
        self.laps[axis].map(|lap| lap[axis])
    }

    /// Whether a row (0) or a column (1) meets itself at the seam, as it does unless that is
    /// shifted.
    pub fn has_rings(self, axis: usize) -> bool {
        self.laps[axis].is_some_and(|lap| lap[1 - axis] == 0)
    }

    /// Whether a rotation or reflection makes the same torus of it.
    pub fn is_kept_by(self, isometry: Isometry) -> bool {
        let mut laps = self.laps.into_iter().flatten();
        laps.all(|lap| self.wrapped_place(isometry.image_of(lap)) == [0; 2])
    }

    /// Whether a box takes at most half of each way around, so that [`Self::unwrapped`] would leave
    /// its cells as they are.
    pub fn is_small(self, cells: Rect) -> bool {
        (0..2).all(|axis| self.is_short(cells, axis))
    }

    fn is_short(self, cells: Rect, axis: usize) -> bool {
        let [low, high] = span(cells, axis);
        self.side(axis).is_none_or(|side| 2 * (high - low) <= side)
    }

    /// The cell of the grid that a place stands for.
    pub fn wrapped_place(self, mut place: [i128; 2]) -> [i128; 2] {
        for axis in self.axes {
            if let Some(lap) = self.laps[axis] {
                let count = (place[axis] + lap[axis] / 2).div_euclid(lap[axis]);
                place = [0, 1].map(|along| place[along] - count * lap[along]);
            }
        }
        place
    }

    /// Brings the cells that lie past the seams back into the grid.
    pub fn wrapped(self, pattern: &Pattern) -> Result<Pattern, Error> {
        let [first, second] = self.axes;
        self.wrapped_along(&self.wrapped_along(pattern, first)?, second)
    }

    fn wrapped_along(self, pattern: &Pattern, axis: usize) -> Result<Pattern, Error> {
        self.cut_at(pattern, axis, -self.side(axis).unwrap_or(0) / 2)
    }

    /// The cells in one piece, with the widest gap each way outside them. They may reach past the
    /// seams. All the shifted copies of a pattern give the same shape.
    pub fn unwrapped(self, pattern: &Pattern, budget: &mut Budget) -> Result<Pattern, Stop> {
        if pattern.bounds().is_none_or(|cells| self.is_small(cells)) {
            return Ok(pattern.clone());
        }
        let [first, second] = self.axes;
        let pattern = self.wrapped_along(pattern, first)?;
        let first_cuts = self.cuts(&pattern, first, budget)?;
        let mut best: Option<(u128, Pattern)> = None;
        for &first_cut in &first_cuts {
            let ring = self.wrapped_along(&self.cut_at(&pattern, first, first_cut)?, second)?;
            let second_cuts = self.cuts(&ring, second, budget)?;
            for &second_cut in &second_cuts {
                budget.poll()?;
                let shape = self.cut_at(&ring, second, second_cut)?;
                if first_cuts.len() * second_cuts.len() == 1 {
                    return Ok(shape);
                }
                // Any choice among equal gaps will do, if it depends on nothing but the shapes.
                let hash = shape.imprint(Isometry::IDENTITY, budget)?.sum.get();
                if best.as_ref().is_none_or(|(lowest, _)| hash < *lowest) {
                    best = Some((hash, shape));
                }
            }
        }
        Ok(best.expect("cells have a cut each way").1)
    }

    /// The smallest box that holds the cells. Its corner is in the grid, and it may reach past the
    /// seams.
    pub fn bounds(self, pattern: &Pattern, budget: &mut Budget) -> Result<Option<Rect>, Stop> {
        let Some(cells) = self.unwrapped(pattern, budget)?.bounds() else {
            return Ok(None);
        };
        let mut corner = self.wrapped_place([cells.x(), cells.y()]);
        // A box that goes all the way around starts where the grid does.
        for (axis, start) in corner.iter_mut().enumerate() {
            let [low, high] = span(cells, axis);
            if self.side(axis) == Some(high - low) && self.has_rings(axis) {
                *start = (low - high) / 2;
            }
        }
        Ok(Some(
            cells.shifted(corner[0] - cells.x(), corner[1] - cells.y()),
        ))
    }

    /// A few of the columns (0) or rows (1) that come after a widest gap. Those of a shifted copy
    /// give the same shapes. The cells must be in the grid along that axis.
    fn cuts(self, pattern: &Pattern, axis: usize, budget: &mut Budget) -> Result<Vec<i128>, Stop> {
        let cells = pattern.bounds().expect("it has cells");
        let Some(side) = self.side(axis).filter(|_| !self.is_short(cells, axis)) else {
            return Ok(vec![span(cells, axis)[0]]);
        };
        let lines = occupied_lines(pattern, axis, budget)?;
        let gap_before = |index: usize| {
            let before = lines[(index + lines.len() - 1) % lines.len()].0;
            (lines[index].0 - before - 1).rem_euclid(side)
        };
        let widest = (0..lines.len()).map(gap_before).max();
        let mut by_population = HashMap::<u64, Vec<i128>>::new();
        for (index, &(line, population)) in lines.iter().enumerate() {
            if Some(gap_before(index)) == widest {
                by_population.entry(population).or_default().push(line);
            }
        }
        let rarest = by_population
            .into_iter()
            .min_by_key(|(population, lines)| (lines.len(), *population));
        let (_, mut cuts) = rarest.expect("some gap is the widest");

        // Where the pattern is tiled, the cuts of one tile stand for all.
        for count in (1..cuts.len()).filter(|&count| cuts.len().is_multiple_of(count)) {
            budget.poll()?;
            let mut shift = [0; 2];
            shift[axis] = cuts[count] - cuts[0];
            if self.wrapped(&pattern.translated(shift[0], shift[1])?)? == self.wrapped(pattern)? {
                cuts.truncate(count);
                break;
            }
        }
        Ok(cuts)
    }

    /// Moves each cell by whole laps, so that it is less than one lap past column or row `start`.
    fn cut_at(self, pattern: &Pattern, axis: usize, start: i128) -> Result<Pattern, Error> {
        let (Some(lap), Some(cells)) = (self.laps[axis], pattern.bounds()) else {
            return Ok(pattern.clone());
        };
        let [low, high] = span(cells, axis);
        let [first, last] = [low, high - 1].map(|at| (at - start).div_euclid(lap[axis]));
        let part = |count: i128| {
            let mut spans = [0, 1].map(|axis| span(cells, axis));
            spans[axis] = [count, count + 1].map(|laps| start + laps * lap[axis]);
            let [[left, right], [top, bottom]] = spans;
            pattern
                .cropped(Rect::from_edges(left, top, right, bottom))
                .translated(-count * lap[0], -count * lap[1])
        };
        (first + 1..=last).try_fold(part(first)?, |whole, count| Ok(whole.union(&part(count)?)))
    }
}

/// The first column (0) or row (1) of a box, and the first past it.
pub(super) fn span(cells: Rect, axis: usize) -> [i128; 2] {
    [[cells.x(), cells.right()], [cells.y(), cells.bottom()]][axis]
}

/// Each column (0) or row (1) that has cells, in order, with how many.
fn occupied_lines(
    pattern: &Pattern,
    axis: usize,
    budget: &mut Budget,
) -> Result<Vec<(i128, u64)>, Stop> {
    let mut populations = HashMap::<i128, u64>::new();
    pattern.try_for_each_run(|run| {
        (run.x..run.x + run.length as i128).try_for_each(|x| {
            *populations.entry([x, run.y][axis]).or_default() += 1;
            budget.check_memory(populations.len() * BYTES_FOR_A_LINE)?;
            budget.spend(1)
        })
    })?;
    let mut lines = Vec::from_iter(populations);
    budget.sort(&mut lines)?;
    Ok(lines)
}
