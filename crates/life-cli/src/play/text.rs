//! Playing into a pipe or a file.

use std::io::{self, Write};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use life_app::draw::{self, ascii};
use life_core::{Options, Simulation, Universe};

/// Prints a generation after each `delay`, or else on each line of input until one is `q` or there
/// are no more.
pub fn as_text(start: Universe, options: &Options, delay: Option<Duration>) -> Result<()> {
    let mut simulation = Simulation::new(start, options)?;
    let mut lines = io::stdin().lines();
    loop {
        let universe = simulation.universe()?;
        let draw_rows = |view| ascii::draw(&universe.true_pattern(), universe.rule(), view, None);
        let rows = draw::natural_view(&universe)
            .map(draw_rows)
            .transpose()?
            .unwrap_or_default();
        io::stdout().write_all(format!("{}\n{rows}\n", draw::caption(&universe)).as_bytes())?;
        match delay {
            Some(delay) => thread::sleep(delay),
            None if lines
                .next()
                .transpose()?
                .is_none_or(|line| line.trim() == "q") =>
            {
                return Ok(());
            }
            None => {}
        }
        simulation.advance(1)?;
    }
}
