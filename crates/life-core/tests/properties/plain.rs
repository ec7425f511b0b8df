//! Life the slow and obvious way.

use std::collections::BTreeSet;

use life_core::{Pattern, Rect, Universe};

pub type Cell = (i128, i128);
pub type Cells = BTreeSet<Cell>;

/// The offsets of a neighbourhood's cells, in reading order.
pub const AROUND: [Cell; 9] = [
    (-1, -1),
    (0, -1),
    (1, -1),
    (-1, 0),
    (0, 0),
    (1, 0),
    (-1, 1),
    (0, 1),
    (1, 1),
];

/// A rule string, and what it makes of each neighbourhood.
#[derive(Clone)]
pub struct Rule {
    pub text: String,
    outcomes: Vec<bool>,
}

impl Rule {
    /// `lives` gets the nine cells in reading order.
    pub fn new(text: String, lives: impl Fn([bool; 9]) -> bool) -> Self {
        let outcomes =
            (0..512).map(|index| lives(std::array::from_fn(|cell| index >> cell & 1 == 1)));
        Self {
            text,
            outcomes: outcomes.collect(),
        }
    }

    pub fn conway() -> Self {
        Self::new("B3/S23".into(), |cells| {
            match cells.iter().filter(|&&alive| alive).count() {
                3 => true,
                4 => cells[4],
                _ => false,
            }
        })
    }

    fn elementary(number: u8) -> Self {
        Self::new(format!("W{number}"), |cells| {
            let [left, itself, right] = [3, 4, 5].map(|place| u8::from(cells[place]));
            number >> (4 * left + 2 * itself + right) & 1 == 1
        })
    }

    pub fn lives(&self, cells: [bool; 9]) -> bool {
        self.outcomes[cells
            .iter()
            .rev()
            .fold(0, |index, &alive| 2 * index + usize::from(alive))]
    }

    /// Whether empty space is alive. A pattern is the cells that differ from it.
    pub fn background(&self, generation: u128) -> bool {
        self.lives([false; 9]) && (self.lives([true; 9]) || generation % 2 == 1)
    }
}

impl std::fmt::Debug for Rule {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.text)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Seams {
    Dead,
    /// With the shifts of the columns and of the rows.
    Torus(i128, i128),
    /// Whether it is the columns that are reversed, and by how much they are shifted.
    Klein(bool, i128),
    Cross,
    Sphere,
}

/// A side of 0 is infinite.
#[derive(Clone, Copy, Debug)]
pub struct Space {
    pub seams: Seams,
    pub width: i128,
    pub height: i128,
}

impl Space {
    pub const PLANE: Self = Self {
        seams: Seams::Dead,
        width: 0,
        height: 0,
    };

    pub fn text(self) -> String {
        let Self {
            seams,
            width,
            height,
        } = self;
        let shift = |by: i128| {
            if by == 0 {
                String::new()
            } else {
                format!("{by:+}")
            }
        };
        match seams {
            Seams::Dead => format!("P{width},{height}"),
            Seams::Torus(across, down) => {
                format!("T{width}{},{height}{}", shift(across), shift(down))
            }
            Seams::Klein(true, by) => format!("K{width}*{},{height}", shift(by)),
            Seams::Klein(false, by) => format!("K{width},{height}*{}", shift(by)),
            Seams::Cross => format!("C{width},{height}"),
            Seams::Sphere => format!("S{width}"),
        }
    }

    /// The cell that is seen at a place in the grid or one step outside it, if any.
    pub fn seen_at(self, (x, y): Cell) -> Option<Cell> {
        let Self {
            seams,
            width: w,
            height: h,
        } = self;
        let (u, v) = (x + w / 2, y + h / 2);
        let (u_is_out, v_is_out) = (wrap(u, w) != u, wrap(v, h) != v);
        let (u, v) = match seams {
            _ if !u_is_out && !v_is_out => (u, v),
            Seams::Dead => return None,
            Seams::Torus(0, 0) => (u, v),
            Seams::Torus(across, down) => {
                (u + across * v.div_euclid(h), v + down * u.div_euclid(w))
            }
            Seams::Cross | Seams::Sphere if u_is_out && v_is_out => {
                (u.clamp(0, w - 1), v.clamp(0, h - 1))
            }
            Seams::Klein(true, by) if v_is_out => (w - 1 - by - u, v),
            Seams::Klein(false, by) if u_is_out => (u, h - 1 - by - v),
            Seams::Klein(..) => (u, v),
            Seams::Cross if v_is_out => (w - 1 - u, v),
            Seams::Cross => (u, h - 1 - v),
            Seams::Sphere => (v.clamp(0, h - 1), u.clamp(0, w - 1)),
        };
        Some((wrap(u, w) - w / 2, wrap(v, h) - h / 2))
    }

    pub fn wrapped(self, (x, y): Cell) -> Cell {
        let Self {
            width: w,
            height: h,
            ..
        } = self;
        (wrap(x + w / 2, w) - w / 2, wrap(y + h / 2, h) - h / 2)
    }
}

fn wrap(at: i128, side: i128) -> i128 {
    if side == 0 { at } else { at.rem_euclid(side) }
}

#[derive(Clone, Debug)]
pub struct World {
    pub cells: Cells,
    pub rule: Rule,
    pub space: Space,
    pub generation: u128,
}

impl World {
    /// Moves the cells that lie outside `space` into it.
    pub fn new(cells: Cells, rule: Rule, space: Space) -> Self {
        let rule = match rule.text.strip_prefix('W') {
            Some(digits) if space.height == 1 => Rule::elementary(digits.parse().unwrap()),
            _ => rule,
        };
        Self {
            cells: cells.into_iter().map(|cell| space.wrapped(cell)).collect(),
            rule,
            space,
            generation: 0,
        }
    }

    pub fn step(&mut self) {
        let around = |(x, y): Cell| AROUND.map(|(dx, dy)| self.space.seen_at((x + dx, y + dy)));
        let [now, next] = [0, 1].map(|later| self.rule.background(self.generation + later));
        let is_alive =
            |cell: Option<Cell>| cell.is_some_and(|cell| self.cells.contains(&cell)) != now;
        let differs = |&cell: &Cell| self.rule.lives(around(cell).map(is_alive)) != next;
        let candidates: Cells = self
            .cells
            .iter()
            .flat_map(|&cell| around(cell))
            .flatten()
            .collect();
        self.cells = candidates.into_iter().filter(differs).collect();
        self.generation += 1;
    }

    /// On a finite grid these are the true ones, so it must be small.
    pub fn live_cells(&self) -> Cells {
        let Space { width, height, .. } = self.space;
        if width == 0 || height == 0 || !self.rule.background(self.generation) {
            return self.cells.clone();
        }
        let along = |side: i128| -(side / 2)..side - side / 2;
        let all = along(width).flat_map(|x| along(height).map(move |y| (x, y)));
        all.filter(|cell| !self.cells.contains(cell)).collect()
    }

    /// The number of live cells and their box. On a finite grid those are the true ones.
    pub fn extent(&self) -> (u128, Option<Rect>) {
        let Space { width, height, .. } = self.space;
        if width == 0 || height == 0 || !self.rule.background(self.generation) {
            return (self.cells.len() as u128, bounds_of(&self.cells));
        }
        // A line that is all dead takes as many stored cells as it is long.
        let live_lines = |lines: i128, length: i128, line_of: fn(&Cell) -> i128| {
            let is_live = |line: &i128| {
                self.cells
                    .iter()
                    .filter(|cell| line_of(cell) == *line)
                    .count()
                    < length as usize
            };
            let mut all = -(lines / 2)..lines - lines / 2;
            let first = all.clone().find(is_live)?;
            Some((first, (all.rfind(is_live)? - first + 1) as u128))
        };
        let columns = live_lines(width, height, |cell| cell.0);
        let rows = live_lines(height, width, |cell| cell.1);
        let bounds = columns.zip(rows);
        let bounds = bounds.and_then(|((x, width), (y, height))| Rect::new(x, y, width, height));
        ((width * height) as u128 - self.cells.len() as u128, bounds)
    }

    pub fn universe(&self) -> Universe {
        let (rule, topology) = (
            self.rule.text.parse().unwrap(),
            self.space.text().parse().unwrap(),
        );
        Universe::new(pattern_of(&self.cells), rule, topology)
            .unwrap()
            .with_generation(self.generation)
            .unwrap()
    }
}

pub fn pattern_of(cells: &Cells) -> Pattern {
    Pattern::from_cells(cells.iter().copied()).unwrap()
}

pub fn cells_of(pattern: &Pattern) -> Cells {
    let mut cells = Cells::new();
    let Ok(()) = pattern.try_for_each_run(|run| {
        cells.extend((0..run.length as i128).map(|dx| (run.x + dx, run.y)));
        Ok::<(), std::convert::Infallible>(())
    });
    cells
}

pub fn bounds_of(cells: &Cells) -> Option<Rect> {
    let (left, right) = (cells.first()?.0, cells.last()?.0);
    let (top, bottom) = (
        cells.iter().map(|cell| cell.1).min()?,
        cells.iter().map(|cell| cell.1).max()?,
    );
    Rect::new(
        left,
        top,
        (right - left + 1) as u128,
        (bottom - top + 1) as u128,
    )
}

/// The eight turns and reflections about cell (0, 0): four turns clockwise, and then the same four
/// after a flip from left to right.
pub fn images_of(cells: &Cells) -> [Cells; 8] {
    std::array::from_fn(|index| {
        let image = |&(x, y): &Cell| {
            let flipped = (if index < 4 { x } else { -x }, y);
            (0..index % 4).fold(flipped, |(x, y), _| (-y, x))
        };
        cells.iter().map(image).collect()
    })
}

pub fn moved(cells: &Cells, (dx, dy): Cell) -> Cells {
    cells.iter().map(|&(x, y)| (x + dx, y + dy)).collect()
}

/// With the corner of their box at (0, 0).
pub fn at_origin(cells: &Cells) -> Cells {
    bounds_of(cells).map_or_else(Cells::new, |at| moved(cells, (-at.x(), -at.y())))
}
