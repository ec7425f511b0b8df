//! Whether any two pieces will ever come near each other, in about linear time.
//!
//! Pieces are sorted by velocity. Seen from the pieces of one velocity, those of another all travel
//! the same way, each sweeping a lane. Only the pairs in which that lane covers the other piece
//! need an exact test, and they are found by halving, as in a k-d tree.

use super::species::{Extent, Piece};
use crate::engine::Budget;
use crate::model::Stop;

/// Boxes this near count as overlapping, which allows for rounding.
const TOUCHING: f64 = 0.001;
/// With no more pieces than this on one side, every pair is simply tested.
const FEW: usize = 4;
/// The axes of a [`Zone`].
const ALONG: usize = 0;
const ACROSS: usize = 1;

/// The ground that a piece covers, measured along a direction of travel and across it.
#[derive(Clone, Copy)]
struct Zone<'a> {
    piece: &'a Piece,
    extent: Extent,
}

/// Whether two pieces may meet at or after `time`, given that none meet in a `window` of
/// generations that was seen.
pub(super) fn are_possible(
    pieces: &[Piece],
    time: f64,
    window: usize,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    let mut by_velocity: Vec<([f64; 2], Vec<&Piece>)> = Vec::new();
    for piece in pieces {
        let velocity = piece.species.velocity();
        match by_velocity.iter_mut().find(|(known, _)| *known == velocity) {
            Some((_, group)) => group.push(piece),
            None => by_velocity.push((velocity, vec![piece])),
        }
    }
    let may_collide = |first: &Piece, second: &Piece| {
        // If the two repeat together within the window, all that they will ever do has been seen.
        let was_all_seen = first.species.velocity() == second.species.velocity()
            && num_integer::lcm(first.species.period(), second.species.period()) <= window;
        !was_all_seen && !std::ptr::eq(first, second) && boxes_meet(first, second, time)
    };

    for (index, (our_velocity, ours)) in by_velocity.iter().enumerate() {
        for (their_velocity, theirs) in &by_velocity[index..] {
            // The envelopes of pieces that stay in place are whole, and are known to be apart.
            if [*our_velocity, *their_velocity] == [[0.0; 2]; 2] {
                continue;
            }
            let relative = [0, 1].map(|axis| our_velocity[axis] - their_velocity[axis]);
            let is_moving = relative != [0.0; 2];
            let direction = if is_moving { relative } else { [1.0, 0.0] };
            let mut our_zones: Vec<Zone> = ours
                .iter()
                .map(|piece| Zone::new(piece, time, direction))
                .collect();
            let mut their_zones: Vec<Zone> = theirs
                .iter()
                .map(|piece| Zone::new(piece, time, direction))
                .collect();
            if is_moving {
                our_zones
                    .iter_mut()
                    .for_each(|zone| zone.extent.high[ALONG] = f64::INFINITY);
            }
            if any_overlapping_pair(&mut our_zones, &mut their_zones, &may_collide, budget)? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

impl<'a> Zone<'a> {
    fn new(piece: &'a Piece, time: f64, [dx, dy]: [f64; 2]) -> Self {
        let Extent { low, high } = piece.extent_at(time);
        // Two zones overlap if their pieces are touching. A little more allows for rounding.
        let margin = TOUCHING / 2.0 + 0.01;
        let mut extent = Extent::EMPTY;
        for x in [low[0] - margin, high[0] + margin] {
            for y in [low[1] - margin, high[1] + margin] {
                extent = extent.with([x * dx + y * dy, x * dy - y * dx]);
            }
        }
        Self { piece, extent }
    }

    fn overlaps(&self, other: Extent) -> bool {
        (0..2).all(|axis| {
            self.extent.low[axis] <= other.high[axis] && other.low[axis] <= self.extent.high[axis]
        })
    }
}

/// Whether `test` holds for the pieces of some zone of `ours` and some zone of `theirs` that
/// overlap.
fn any_overlapping_pair<'a>(
    ours: &mut [Zone<'a>],
    theirs: &mut [Zone<'a>],
    test: &impl Fn(&Piece, &Piece) -> bool,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    budget.spend(ours.len() + theirs.len())?;
    let ours = keep_overlapping(ours, hull(theirs));
    let theirs = keep_overlapping(theirs, hull(ours));
    let (more, fewer) = if ours.len() >= theirs.len() {
        (ours, theirs)
    } else {
        (theirs, ours)
    };
    if fewer.len() <= FEW {
        let passes = |first: &Zone, second: &Zone| {
            first.overlaps(second.extent) && test(first.piece, second.piece)
        };
        return Ok(fewer
            .iter()
            .any(|first| more.iter().any(|second| passes(first, second))));
    }
    let Extent { low, high } = hull(more);
    let [length, width] = [ALONG, ACROSS].map(|axis| high[axis] - low[axis]);
    let axis = if length.is_finite() && length > width {
        ALONG
    } else {
        ACROSS
    };
    let middle = more.len() / 2;
    more.select_nth_unstable_by(middle, |a, b| {
        a.extent.low[axis].total_cmp(&b.extent.low[axis])
    });
    let (lower, higher) = more.split_at_mut(middle);
    Ok(any_overlapping_pair(lower, fewer, test, budget)?
        || any_overlapping_pair(higher, fewer, test, budget)?)
}

fn hull(zones: &[Zone]) -> Extent {
    zones.iter().fold(Extent::EMPTY, |hull, zone| {
        hull.with(zone.extent.low).with(zone.extent.high)
    })
}

/// Moves the zones that overlap `extent` to the front, and returns them.
fn keep_overlapping<'a, 'b>(zones: &'a mut [Zone<'b>], extent: Extent) -> &'a mut [Zone<'b>] {
    let mut kept = 0;
    for index in 0..zones.len() {
        if zones[index].overlaps(extent) {
            zones.swap(kept, index);
            kept += 1;
        }
    }
    &mut zones[..kept]
}

/// Whether the boxes of two pieces are touching at any time from `earliest` on.
pub(super) fn boxes_meet(first: &Piece, second: &Piece, earliest: f64) -> bool {
    let (ours, theirs) = (&first.species, &second.species);
    let offset = second.origin - first.origin;
    let (mut from, mut until) = (earliest, f64::INFINITY);
    for (axis, offset) in [offset.x as f64, offset.y as f64].into_iter().enumerate() {
        // The boxes touch along this axis while our lead in travel is between these two.
        let least = offset + theirs.extent.low[axis] - ours.extent.high[axis] - TOUCHING;
        let most = offset + theirs.extent.high[axis] - ours.extent.low[axis] + TOUCHING;
        let speed = ours.velocity()[axis] - theirs.velocity()[axis];
        if speed != 0.0 {
            from = from.max((least / speed).min(most / speed));
            until = until.min((least / speed).max(most / speed));
        } else if least > 0.0 || most < 0.0 {
            return false;
        }
    }
    from <= until
}
