//! A selected rectangle, and what can be done to its cells.

use life_core::{Pattern, Rect, Rule, Soup, Universe};
use life_rle::Format;

use super::Game;
use super::viewport::Cell;
use crate::arranging::{corners_of, flipped_cells, has_hexagons, overlaid, turned_cells};
use crate::{Error, Result, capped};

/// The longest side that can be filled, and that of a random board.
const LONGEST_FILL: u128 = 8192;
const LONGEST_RANDOM_BOARD: u128 = 2048;
const MOST_COPIED_BYTES: usize = 32_000_000;

#[derive(Clone)]
pub(super) struct Selection {
    area: Rect,
    /// While it is moved and turned, it passes over the other cells and picks up none of them.
    pub lifted: Option<Layers>,
}

#[derive(Clone)]
pub(super) struct Layers {
    selected: Pattern,
    others: Pattern,
}

#[derive(Clone, Copy, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Turn {
    /// By a quarter, or on a hexagonal grid by a sixth.
    Clockwise,
    LeftToRight,
    TopToBottom,
}

impl Turn {
    pub(super) fn of(self, cells: &Pattern, rule: &Rule) -> Result<Pattern> {
        match self {
            Self::Clockwise => turned_cells(cells, rule, rule.smallest_turn()),
            Self::LeftToRight => flipped_cells(cells, rule),
            Self::TopToBottom => turned_cells(&flipped_cells(cells, rule)?, rule, 180),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Fill {
    Dead,
    Alive,
    Random { seed: u64 },
}

impl Game {
    pub fn selection(&self) -> Option<Rect> {
        self.selection.as_ref().map(|selection| selection.area)
    }

    /// Selects as much of `area` as is on the grid.
    pub fn set_selection(&mut self, area: Option<Rect>) {
        let area = area.and_then(|area| area.intersection(self.universe().topology().extent()));
        self.selection = area.map(|area| Selection { area, lifted: None });
    }

    /// Selects the rectangle with these two cells in its corners.
    pub fn select(&mut self, [first, second]: [Cell; 2]) {
        let [x, y] = [0, 1].map(|axis| first[axis].min(second[axis]));
        let [width, height] = [0, 1].map(|axis| first[axis].abs_diff(second[axis]) + 1);
        self.set_selection(Rect::new(x, y, width, height));
    }

    pub fn select_all(&mut self) {
        self.set_selection(self.cells().bounds());
    }

    /// Keeps the selected cells for [`Self::hold_copy`], and returns them as RLE.
    pub fn copy(&mut self) -> Result<String> {
        let area = self.selection().ok_or(Error::NothingSelected)?;
        let cells = self.cells().cropped(area);
        if cells.bounds().is_none() {
            return Err(Error::NoCellsSelected);
        }
        let cells = crate::arranging::with_corner_at(&cells, [0, 0])?;
        let copy = Universe::new(
            cells.clone(),
            self.universe().rule().clone(),
            Default::default(),
        )?;
        let text = capped::text(&copy.into(), Format::Rle, MOST_COPIED_BYTES)?;
        let text = text.ok_or(Error::CopyTooLarge)?;
        self.copied = Some(cells);
        Ok(text)
    }

    pub fn cut(&mut self) -> Result<String> {
        let text = self.copy()?;
        self.fill_selection(Fill::Dead)?;
        Ok(text)
    }

    pub fn fill_selection(&mut self, fill: Fill) -> Result<()> {
        let area = self.selection().ok_or(Error::NothingSelected)?;
        let filling = filled(area, fill)?.in_state(self.pen());
        self.edit(|cells| cells.difference(&cells.cropped(area)).union(&filling))
    }

    /// Starts again with random cells all over the grid, or on the plane over half of the view.
    pub fn start_at_random(&mut self, seed: u64) -> Result<()> {
        let topology = self.universe().topology();
        let area = topology.area().unwrap_or(self.viewport.cells());
        let divisor = if topology.area().is_some() { 1 } else { 2 };
        let [width, height] = [area.width(), area.height()]
            .map(|side| side.div_ceil(divisor).min(LONGEST_RANDOM_BOARD));
        let [left, top] = [width, height].map(|side| -((side / 2) as i128));
        let area = Rect::new(left, top, width, height).expect("it is small");
        self.start_with(filled(area, Fill::Random { seed })?.cropped(topology.extent()))
    }

    /// Moves the selection with its cells. The moves of one drag, each of which `continues` the
    /// last, are undone together.
    pub fn move_selection(&mut self, [dx, dy]: Cell, continues: bool) -> Result<()> {
        self.transform_selection(continues, |area, cells| {
            let moved = corners_of(area)?.translated(dx, dy)?.bounds();
            Ok((moved.expect("it has corners"), cells.translated(dx, dy)?))
        })
    }

    /// Turns or flips the selection about its middle.
    pub fn turn_selection(&mut self, turn: Turn) -> Result<()> {
        let rule = self.universe().rule().clone();
        self.transform_selection(false, |area, cells| {
            // A rectangle of hexagons turns into no rectangle, so the box of its cells stands in.
            let outline = match cells.bounds() {
                Some(_) if has_hexagons(&rule) => cells.clone(),
                _ => corners_of(area)?,
            };
            let before = outline.bounds().expect("it has cells");
            let image = turn.of(&outline, &rule)?.bounds().expect("it has cells");
            // Rounding toward zero lets two quarter turns come back to the same rectangle.
            let x = before.x() + (before.width() as i128 - image.width() as i128) / 2;
            let y = before.y() + (before.height() as i128 - image.height() as i128) / 2;
            let area = Rect::new(x, y, image.width(), image.height());
            let area = area.ok_or(life_core::Error::CoordinateLimit)?;
            Ok((
                area,
                turn.of(cells, &rule)?
                    .translated(x - image.x(), y - image.y())?,
            ))
        })
    }

    /// `transform` gives the new rectangle, and its cells.
    fn transform_selection(
        &mut self,
        continues: bool,
        transform: impl Fn(Rect, &Pattern) -> Result<(Rect, Pattern)>,
    ) -> Result<()> {
        let Selection { area, lifted } = self.selection.clone().ok_or(Error::NothingSelected)?;
        let continues = continues && lifted.is_some();
        let Layers { selected, others } = lifted.unwrap_or_else(|| {
            let selected = self.cells().cropped(area);
            let others = self.cells().difference(&selected);
            Layers { selected, others }
        });
        let (area, selected) = transform(area, &selected)?;
        let cells = overlaid(&others, &selected, self.universe().rule());
        if continues {
            self.amend(|_| cells)?;
        } else {
            self.edit(|_| cells)?;
        }
        self.pause();
        self.selection = Some(Selection {
            area,
            lifted: Some(Layers { selected, others }),
        });
        Ok(())
    }
}

fn filled(area: Rect, fill: Fill) -> Result<Pattern> {
    let soup = Soup::new(area.width() as u32, area.height() as u32);
    let soup = match fill {
        Fill::Dead => return Ok(Pattern::default()),
        _ if area.width().max(area.height()) > LONGEST_FILL => {
            return Err(Error::FillTooLarge(LONGEST_FILL));
        }
        Fill::Alive => soup.density(1.0),
        Fill::Random { seed } => soup.seed(seed),
    };
    Ok(soup.pattern(u64::MAX)?.translated(area.x(), area.y())?)
}
