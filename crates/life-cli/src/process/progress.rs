//! Progress on standard error. It shows only on a terminal, and only for slow work.

use std::io::{self, IsTerminal, Write};
use std::ops::Range;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use life_core::{Population, Simulation};
use life_find::{Finder, Progress};

use super::interrupt;
use super::report::Reporter;

/// Work that is done sooner shows no progress.
const PATIENCE: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(250);
/// Counting the cells for the bar may take one part in this many of the time.
const WORK_TO_COUNTING: u32 = 20;
const BAR_STEPS: u64 = 1000;

/// A bar that appears once it is due, and clears itself when dropped.
struct LateBar {
    bar: Option<ProgressBar>,
    template: &'static str,
    /// `None` if it is never to be shown.
    due: Option<Instant>,
}

impl LateBar {
    fn new(template: &'static str, reporter: Reporter) -> Self {
        let is_wanted = !reporter.quiet && io::stderr().is_terminal();
        Self {
            bar: None,
            template,
            due: is_wanted.then(|| Instant::now() + PATIENCE),
        }
    }

    /// Runs `print` with the bar out of its way.
    fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    fn refresh(&mut self, update: impl FnOnce(&ProgressBar)) {
        let started = Instant::now();
        if self.due.is_none_or(|due| started < due) {
            return;
        }
        let style = || ProgressStyle::with_template(self.template).expect("the template is valid");
        update(
            self.bar
                .get_or_insert_with(|| ProgressBar::new(BAR_STEPS).with_style(style())),
        );
        self.due = Some(Instant::now() + REFRESH.max(started.elapsed() * WORK_TO_COUNTING));
    }
}

/// The progress of a simulation through a range of generations.
pub struct Stepping {
    bar: LateBar,
    generations: Range<u128>,
    /// The generation that the bar shows, and since when.
    shown: u128,
    shown_at: Instant,
}

impl Stepping {
    pub fn new(generations: Range<u128>, reporter: Reporter) -> Self {
        let bar = LateBar::new("{bar:12} {percent:>3}%  {wide_msg}", reporter);
        Self {
            bar,
            shown: generations.start,
            shown_at: Instant::now(),
            generations,
        }
    }

    pub fn show(&mut self, simulation: &Simulation) {
        self.bar.refresh(|bar| {
            let now = simulation.generation();
            // Inside one long step there is nothing new to say.
            if now > self.shown || bar.message().is_empty() {
                let generation = brief(now as f64);
                let population =
                    brief(simulation.population().map_or(f64::NAN, Population::to_f64));
                let rate = brief((now - self.shown) as f64 / self.shown_at.elapsed().as_secs_f64());
                bar.set_message(format!(
                    "generation {generation}, population {population}, {rate} gen/s"
                ));
                self.shown = now;
                self.shown_at = Instant::now();
            }
            let Range { start, end } = self.generations;
            bar.set_position(
                ((now - start) as f64 / (end - start) as f64 * BAR_STEPS as f64) as u64,
            );
        });
    }

    pub fn clear(&mut self) {
        self.bar.bar = None;
    }

    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

/// The progress of a search through its soups.
pub struct Counting {
    bar: LateBar,
    total: u64,
    started: Instant,
}

impl Counting {
    pub fn new(total: u64, reporter: Reporter) -> Self {
        Self {
            bar: LateBar::new("{bar:24} {percent:>3}%  {wide_msg}", reporter),
            total,
            started: Instant::now(),
        }
    }

    pub fn show(&mut self, done: u64) {
        self.bar.refresh(|bar| {
            let rate = brief(done as f64 / self.started.elapsed().as_secs_f64());
            bar.set_message(format!("{done} soups, {rate} a second"));
            bar.set_position(done * BAR_STEPS / self.total.max(1));
        });
    }
}

/// The progress of a search for patterns.
pub struct Finding {
    bar: LateBar,
    started: Instant,
}

impl Finding {
    pub fn new(reporter: Reporter) -> Self {
        Self {
            bar: LateBar::new("{wide_msg}", reporter),
            started: Instant::now(),
        }
    }

    pub fn show(&mut self, finder: &Finder) {
        self.bar.refresh(|bar| {
            let Progress { stage, share, .. } = finder.progress();
            let share = share.map(|share| format!(", about {:.0}% done", (100.0 * share).floor()));
            let (seconds, found) = (self.started.elapsed().as_secs(), finder.found().len());
            bar.set_message(format!(
                "{seconds} s, {found} found; {stage}{}",
                share.unwrap_or_default()
            ));
        });
    }

    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

/// At most nine characters, so that the line fits a terminal of 80 columns.
fn brief(number: f64) -> String {
    match number {
        1e9.. => format!("{number:.2e}"),
        ..10.0 if number.fract() != 0.0 => format!("{number:.1}"),
        _ => format!("{number:.0}"),
    }
}

/// A file that shows how much has been written to it, and fails on Ctrl-C.
pub struct Writing<W> {
    file: W,
    bytes: u64,
    bar: LateBar,
}

impl<W> Writing<W> {
    pub fn new(file: W, reporter: Reporter) -> Self {
        let bar = LateBar::new("{spinner} saving, {decimal_bytes} so far", reporter);
        Self {
            file,
            bytes: 0,
            bar,
        }
    }
}

impl<W: Write> Write for Writing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        interrupt::check().map_err(io::Error::other)?;
        let count = self.file.write(bytes)?;
        self.bytes += count as u64;
        self.bar.refresh(|bar| bar.set_position(self.bytes));
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
