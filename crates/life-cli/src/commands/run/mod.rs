//! `life run`: plan what to give, step to the end, and write what is left to write.

mod args;
mod plan;
mod resume;
mod schedule;
mod stats;
mod step;
mod write;

use anyhow::Result;
pub use args::Args;
use plan::Plan;

use super::stepping::Runner;
use crate::process::interrupt::Deferral;
use crate::process::report::Reporter;

pub fn run(args: &Args, reporter: Reporter) -> Result<()> {
    let (plan, start) = Plan::new(args, reporter)?;
    let memory = args.reading.memory.limit()?;
    let runner = Runner::new(start, plan.schedule.last, &args.stepping, memory, reporter)?;
    let _deferral = plan.has_file().then(Deferral::new);
    let outcome = step::to_the_end(runner, &plan)?;
    write::results(outcome, &plan)
}
