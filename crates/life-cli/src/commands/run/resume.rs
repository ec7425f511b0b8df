//! The command that goes on from a run that was cut short.

use std::path::Path;

use life_files::formats;

use super::plan::Plan;
use crate::files::output::quoted;

/// The rule and the grid are in the saved file. The command has no --timeout, nor a --memory that
/// has just proved too small.
pub fn command(saved: &Path, generation: u128, plan: &Plan, needs_memory: bool) -> String {
    let Plan { args, schedule, .. } = plan;
    let mut words = vec![format!(
        "life run {} --until {}",
        quoted(saved),
        schedule.last
    )];
    words.extend(
        args.output
            .as_deref()
            .map(|path| format!("-o {}", quoted(path))),
    );
    words.extend(
        args.to
            .map(|format| format!("--to {}", formats::name_of(format))),
    );
    if let Some(every) = schedule.every {
        words.push(format!("--every {every}"));
        if !schedule.gives(generation) {
            words.push(format!("--every-from {}", schedule.origin));
        }
    }
    words.extend(args.stats.then(|| "--stats".into()));
    words.extend(args.by_state.then(|| "--by-state".into()));
    words.extend(args.json.then(|| "--json".into()));
    words.extend(
        args.plot
            .as_deref()
            .map(|path| format!("--plot {}", quoted(path))),
    );
    words.extend(args.stepping.engine.as_flags());
    words.extend(args.reading.memory.flag_to_go_on(needs_memory));
    words.join(" ")
}
