//! Pictures, as the bytes of their files.

use std::time::Duration;

use life_app::draw::animation::{self, Animation};
use life_app::draw::picture::{self, Layout, Scale, Style};
use life_app::draw::{self as drawing, svg};
use life_core::{Rect, Universe};
use pyo3::prelude::*;

use crate::failure::{Result, invalid};
use crate::pattern::{Pattern, View, rect_of};
use crate::work::{Limits, Watched, Work};

#[derive(FromPyObject)]
pub struct Look {
    view: Option<View>,
    size: Option<u32>,
    cell_size: Option<u32>,
    color: Option<String>,
    background: Option<String>,
    grid_lines: Option<bool>,
    caption: bool,
}

impl Look {
    /// `cells` finds the box of those that will be drawn.
    fn layout(
        self,
        first: &Universe,
        cells: impl FnOnce() -> Result<Option<Rect>>,
    ) -> Result<Layout> {
        let colour = |text: String| {
            text.parse()
                .map_err(|_| invalid(format!("{text:?} is no CSS colour")))
        };
        let style = Style {
            scale: Scale::chosen(self.size, self.cell_size),
            grid_lines: self.grid_lines,
            colour: self.color.map(colour).transpose()?,
            background: self.background.map(colour).transpose()?,
            has_caption: self.caption,
            ..Style::default()
        };
        let view = match (self.view, first.topology().area()) {
            (Some(view), _) => rect_of(view)?,
            (None, Some(grid)) => grid,
            (None, None) => drawing::with_margin(cells()?),
        };
        Ok(Layout::new(view, first.rule(), &style)?)
    }
}

/// There is none if a state has no letter.
#[pyfunction]
pub fn ascii(pattern: &Pattern, view: View) -> Result<Option<String>> {
    let universe = pattern.universe();
    let rows = drawing::ascii::draw(
        &universe.true_pattern(),
        universe.rule(),
        rect_of(view)?,
        None,
    );
    Ok(rows.ok().map(|rows| rows.trim_end().into()))
}

#[pyfunction]
pub fn draw(
    py: Python,
    pattern: &Pattern,
    is_svg: bool,
    look: Look,
    limits: Limits,
) -> PyResult<Vec<u8>> {
    limits.run(py, |work| {
        let universe = pattern.universe();
        let layout = look.layout(universe, || Ok(universe.pattern().bounds()))?;
        let mut file = Watched(Vec::new(), work);
        if is_svg {
            svg::write(universe, pattern.name(), &layout, &mut file)?;
        } else {
            picture::write_png(universe, &layout, &mut file)?;
        }
        Ok(file.0)
    })
}

#[pyfunction]
pub fn animate(
    py: Python,
    pattern: &Pattern,
    frames: u128,
    every: u128,
    delay_in_milliseconds: u64,
    look: Look,
    limits: Limits,
) -> PyResult<Vec<u8>> {
    limits.run(py, |work| {
        animation::check_length(frames)?;
        let first = pattern.universe();
        let generations = frames.saturating_sub(1).saturating_mul(every);
        let layout = look.layout(first, || {
            cells_of_all_frames(first, generations, every, work)
        })?;
        let mut file = Watched(Vec::new(), work);
        let delay = Duration::from_millis(delay_in_milliseconds);
        let mut animation = Animation::new(&layout, delay, &mut file)?;
        work.follow(first, generations, every, |now| {
            animation.add(&now.universe()?)
        })?;
        animation.finish()?;
        Ok(file.0)
    })
}

fn cells_of_all_frames(
    first: &Universe,
    generations: u128,
    every: u128,
    work: &Work,
) -> Result<Option<Rect>> {
    let mut cells: Option<Rect> = None;
    work.follow(first, generations, every, |now| {
        if let Some(more) = now.universe()?.pattern().bounds() {
            cells = Some(cells.map_or(more, |cells| cells.union(more)));
        }
        Ok(())
    })?;
    Ok(cells)
}
