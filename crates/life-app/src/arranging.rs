//! Moving, turning and overlaying cells, in the way that their rule asks for.

use life_core::{Pattern, Rect, Rule, Topology, Universe};

use crate::{Error, Result};

/// On a plain torus, cells that leave by one edge come back by the other.
pub fn shifted(universe: &Universe, [dx, dy]: [i128; 2]) -> Result<Universe> {
    let grid = universe.topology();
    let [dx, dy] = match sides_that_wrap(grid) {
        Some([width, height]) => [(dx, width), (dy, height)]
            .map(|(shift, side)| shift.checked_rem(side).unwrap_or(shift)),
        None => [dx, dy],
    };
    let cells = wrapped(&universe.pattern().translated(dx, dy)?, grid)?;
    Ok(universe.with_pattern(cells)?)
}

/// On a plain torus, the cells that lie past an edge come back by the other. What is larger than the
/// torus is left as it is.
pub fn wrapped(pattern: &Pattern, grid: Topology) -> Result<Pattern> {
    let mut cells = pattern.clone();
    let (Some(sides), Some(bounds)) = (sides_that_wrap(grid), pattern.bounds()) else {
        return Ok(cells);
    };
    let extent = grid.extent();
    let axes = [
        (bounds.x() - extent.x(), bounds.width(), [1, 0]),
        (bounds.y() - extent.y(), bounds.height(), [0, 1]),
    ];
    for (side, (offset, length, [x, y])) in sides.into_iter().zip(axes) {
        if side == 0 || length > side as u128 {
            continue;
        }
        let back = offset.rem_euclid(side) - offset;
        cells = cells.translated(back * x, back * y)?;
        let all = cells.bounds().expect("it has cells");
        let edge = [
            extent.right() * x + all.right() * y,
            all.bottom() * x + extent.bottom() * y,
        ];
        let [width, height] = [edge[0] - all.x(), edge[1] - all.y()].map(|cells| cells as u128);
        let inside = Rect::new(all.x(), all.y(), width, height).expect("its corner is on the grid");
        let staying = cells.cropped(inside);
        cells = staying.union(
            &cells
                .difference(&staying)
                .translated(-side * x, -side * y)?,
        );
    }
    Ok(cells)
}

/// Those of a torus with no shift. One that is 0 is infinite.
fn sides_that_wrap(grid: Topology) -> Option<[i128; 2]> {
    let sides = [grid.width(), grid.height()].map(Option::unwrap_or_default);
    (Topology::torus(sides[0], sides[1]) == Ok(grid)).then(|| sides.map(i128::from))
}

/// Clockwise. A bounded grid turns as a whole if that leaves it the same grid, and otherwise the
/// corner of the cells' box stays in place.
pub fn turned(universe: &Universe, degrees: u16) -> Result<Universe> {
    let grid = universe.topology();
    let turn = |cells: &Pattern| turned_cells(cells, universe.rule(), degrees);
    let image = turn(universe.pattern())?;
    if degrees % 180 == 90 && grid.width() != grid.height() {
        return Err(Error::GridNotSquare(grid));
    }
    let frame = grid.area().filter(|_| degrees.is_multiple_of(90));
    put_back(universe, &image, frame, turn)
}

/// From left to right, and in place as for [`turned`].
pub fn flipped(universe: &Universe) -> Result<Universe> {
    let flip = |cells: &Pattern| flipped_cells(cells, universe.rule());
    let frame = universe
        .topology()
        .area()
        .filter(|_| !has_hexagons(universe.rule()));
    put_back(universe, &flip(universe.pattern())?, frame, flip)
}

/// Moves `image` so that what `map` makes of `frame` has the corner that `frame` had. With no
/// frame, the box around the live cells is taken.
fn put_back(
    universe: &Universe,
    image: &Pattern,
    frame: Option<Rect>,
    map: impl Fn(&Pattern) -> Result<Pattern>,
) -> Result<Universe> {
    let rule = universe.rule();
    let cells = match (frame, live_bounds(universe.pattern(), rule)) {
        (_, None) => image.clone(),
        (None, Some(cells)) => with_live_corner_at(image, rule, [cells.x(), cells.y()])?,
        (Some(frame), _) => {
            let moved = map(&corners_of(frame)?)?.bounds().expect("it has corners");
            image.translated(frame.x() - moved.x(), frame.y() - moved.y())?
        }
    };
    Ok(universe.with_pattern(cells)?)
}

/// Two cells that show where `area` goes when square cells are turned or moved.
pub fn corners_of(area: Rect) -> Result<Pattern> {
    Ok(Pattern::from_cells([
        (area.x(), area.y()),
        (area.right() - 1, area.bottom() - 1),
    ])?)
}

pub fn has_hexagons(rule: &Rule) -> bool {
    rule.smallest_turn() == 60
}

fn has_triangles(rule: &Rule) -> bool {
    rule.smallest_turn() == 180
}

/// Clockwise, about the origin.
pub fn turned_cells(cells: &Pattern, rule: &Rule, degrees: u16) -> Result<Pattern> {
    if !degrees.is_multiple_of(rule.smallest_turn()) {
        return Err(Error::UnfitTurn {
            rule: Box::new(rule.clone()),
        });
    }
    if has_triangles(rule) && degrees == 180 {
        return on_fitting_triangles(&cells.rotated().rotated());
    }
    // A half turn of hexagons is that of squares, which needs no look at each cell.
    let (quarters, sixths) = match degrees % 90 {
        0 => (degrees / 90, 0),
        _ => (degrees / 180 * 2, degrees % 180 / 60),
    };
    let cells = (0..quarters).fold(cells.clone(), |cells, _| cells.rotated());
    Ok((0..sixths).try_fold(cells, |cells, _| cells.rotated_as_hexagons())?)
}

/// From left to right, about the origin.
pub fn flipped_cells(cells: &Pattern, rule: &Rule) -> Result<Pattern> {
    if has_hexagons(rule) {
        Ok(cells.flipped_as_hexagons()?)
    } else if has_triangles(rule) {
        on_fitting_triangles(&cells.flipped())
    } else {
        Ok(cells.flipped())
    }
}

/// Flipping or turning triangles as squares leaves each where one points the other way.
fn on_fitting_triangles(cells: &Pattern) -> Result<Pattern> {
    Ok(cells.translated(1, 0)?)
}

/// Fails unless the cells that are moved from `before` to `after` do the same there.
pub fn check_move(before: &Pattern, after: &Pattern, rule: &Rule) -> Result<()> {
    let parity = |cells: &Pattern| cells.bounds().map(|cells| (cells.x() + cells.y()) & 1);
    if has_triangles(rule) && parity(before) != parity(after) {
        return Err(Error::OtherTriangles);
    }
    Ok(())
}

/// The cells of both, with the states of `upper` where they meet, except that a dead mark never
/// hides a live cell.
pub fn overlaid(lower: &Pattern, upper: &Pattern, rule: &Rule) -> Pattern {
    if rule.has_marks() {
        let live = lower.in_odd_states().union(&upper.in_odd_states());
        lower.union(upper).union(&live)
    } else {
        lower.union(upper)
    }
}

/// The cells that a pattern which was made for one rule has under `rule`. From a History or Super
/// rule, one with two states takes only the live cells.
pub fn cells_under(universe: &Universe, rule: &Rule) -> Pattern {
    if universe.rule().has_marks() && rule.states() == 2 {
        universe.live_cells().in_state(1)
    } else {
        universe.true_pattern()
    }
}

/// `pattern`, moved so that the box around all its cells starts at `corner`.
pub fn with_corner_at(pattern: &Pattern, corner: [i128; 2]) -> Result<Pattern> {
    with_box_at(pattern, pattern.bounds(), corner)
}

/// The same for the box around its live cells, so that marks do not change where those go.
pub fn with_live_corner_at(pattern: &Pattern, rule: &Rule, corner: [i128; 2]) -> Result<Pattern> {
    with_box_at(pattern, live_bounds(pattern, rule), corner)
}

/// If there are only dead marks, it is the box around those.
fn live_bounds(pattern: &Pattern, rule: &Rule) -> Option<Rect> {
    let live = rule.has_marks().then(|| pattern.in_odd_states().bounds());
    live.flatten().or(pattern.bounds())
}

fn with_box_at(pattern: &Pattern, cells: Option<Rect>, [x, y]: [i128; 2]) -> Result<Pattern> {
    let Some(cells) = cells else {
        return Ok(pattern.clone());
    };
    Ok(pattern.translated(x.saturating_sub(cells.x()), y.saturating_sub(cells.y()))?)
}
