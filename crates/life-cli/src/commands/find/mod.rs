//! `life find`.

mod args;
mod plan;
mod write;

use std::io;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use life_core::Universe;
use life_find::{Ending, Finder};

use crate::files::replace;
use crate::process::progress::Finding;
use crate::process::report::{self, Reporter};
use crate::process::{deadline, interrupt};
pub use args::Args;
use plan::Plan;
use write::Writer;

const NONE: u8 = 1;
const TROUBLE: u8 = 2;
/// Once a search is stopped, its last results may be analysed for this long.
const GRACE: Duration = Duration::from_millis(300);

/// As `grep` does, it tells finding nothing from trouble by its status.
pub fn run(args: &Args, reporter: Reporter) -> ExitCode {
    match find(args, reporter) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => NONE.into(),
        Err(error) if report::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            report::failure(&error);
            TROUBLE.into()
        }
    }
}

/// Returns false if it is proved that there is nothing to find.
fn find(args: &Args, reporter: Reporter) -> Result<bool> {
    let plan = Plan::new(&args.kind, reporter)?;
    let is_late = deadline::after(plan.common.timeout);
    let mut writer = Writer::new(&plan, reporter)?;
    let mut finder = Finder::new(&plan.problem, &plan.options)?;
    if let Some(path) = plan.dimacs {
        return write_dimacs(&finder, &plan, path, reporter).map(|()| true);
    }

    let _deferral = interrupt::Deferral::new();
    let should_stop = || is_late() || interrupt::check().is_err();
    let ending = search(&mut finder, &mut writer, &plan, should_stop, reporter);
    let found = finder.found();
    interrupt::to_save_work(|| {
        let is_out_of_grace = deadline::after(Some(GRACE));
        let mut should_stop = || is_out_of_grace() && (is_late() || interrupt::has_come());
        while writer.take_next(found, &mut should_stop)? {}
        writer.finish(found)
    })?;

    let cause = match ending {
        Ok(Some(Ending::GaveUp(reason))) => anyhow!("the search was given up: {reason}"),
        Ok(Some(ending)) => {
            tell(&ending, &finder, &plan, reporter);
            return Ok(!found.is_empty());
        }
        Ok(None) => interrupt::check().map_or_else(Into::into, |()| anyhow!("the time ran out")),
        Err(error) if found.is_empty() || report::is_closed_pipe(&error) => return Err(error),
        Err(error) => error,
    };
    match found.len() {
        0 => bail!("{cause:#}\nNothing was found, which does not prove that there is nothing."),
        _ if plan.common.fewest => {
            bail!("{cause:#}\nThe smallest so far is written, but there may be a smaller one.")
        }
        count => {
            bail!("{cause:#}\nWhat was found is written ({count} in all), but there may be more.")
        }
    }
}

/// Gives `None` if it was stopped.
fn search(
    finder: &mut Finder,
    writer: &mut Writer,
    plan: &Plan,
    mut should_stop: impl FnMut() -> bool,
    reporter: Reporter,
) -> Result<Option<Ending>> {
    let mut progress = Finding::new(reporter);
    loop {
        let ending = finder.advance(&mut should_stop)?;
        if ending.is_some() || should_stop() {
            return Ok(ending);
        }
        // With --fewest, a later result may take the place of these.
        while !plan.common.fewest
            && !should_stop()
            && progress.suspend(|| writer.take_next(finder.found(), &mut should_stop))?
        {
            progress.show(finder);
        }
        progress.show(finder);
    }
}

fn tell(ending: &Ending, finder: &Finder, plan: &Plan, reporter: Reporter) {
    let is_empty = |result: &Universe| result.pattern().bounds().is_none();
    if plan.expects_cells && finder.found().iter().any(is_empty) {
        reporter.note("the pattern with no cells is a result; to ask for some, give --cells 1..");
    }
    let note = match (ending, finder.found().len()) {
        (Ending::GardenOfEden, _) => {
            "this pattern is a Garden of Eden: it has no parent at all".into()
        }
        (_, 0) if plan.common.cells.is_some() => {
            format!("there is no {} with that population", plan.wanted)
        }
        (_, 0) => format!("there is no {}", plan.wanted),
        (Ending::Exhausted, count) if plan.wants_several => {
            let mut note = format!("found {count}, and there are no more");
            note.extend(
                finder
                    .margin()
                    .map(|margin| format!(" within a margin of {margin}")),
            );
            note
        }
        _ => return,
    };
    reporter.note(note);
    if let Some(caveat) = plan.caveat.filter(|_| finder.found().is_empty()) {
        reporter.note(caveat);
    }
}

fn write_dimacs(finder: &Finder, plan: &Plan, path: &Path, reporter: Reporter) -> Result<()> {
    let write = |output: &mut dyn io::Write| match finder.write_dimacs(output) {
        Err(life_find::Error::Io(cause)) => Err(cause.into()),
        other => Ok(other?),
    };
    if path == "-" {
        return write(&mut io::stdout().lock());
    }
    replace::check_keeps(&plan.origin, path, None)?;
    replace::write_file(path, reporter, write)
}
