//! The memory that `ulimit -v` and `ulimit -d` leave. Past either, an allocation fails and the
//! process aborts.

use std::{env, fs};

use life_core::Options;
use rustix::process::{Resource, getrlimit};

/// What Rust gives a thread, with its guard page and its stack for signals.
const STACK: u64 = (2 << 20) + (64 << 10);
/// The address space that glibc reserves for each heap, or *arena*, after the first. It makes one
/// for each thread, up to [`MOST_ARENAS_FOR_A_CORE`], unless [`ARENAS_VARIABLE`] says otherwise.
const ARENA: u64 = if cfg!(target_env = "gnu") {
    64 << 20
} else {
    0
};
const MOST_ARENAS_FOR_A_CORE: u64 = 8;
const ARENAS_VARIABLE: &str = "MALLOC_ARENA_MAX";

/// The bytes that can still be allocated once a thread runs on each core, if there is a limit.
pub fn room() -> Option<u64> {
    let room_under = |resource, usage_key, arenas: u64| {
        let free = getrlimit(resource)
            .current?
            .saturating_sub(in_use(usage_key));
        let for_threads = cores() * STACK + arenas * ARENA;
        // Threads that would take more than this cannot all start, and a small job starts none.
        Some(free - for_threads.min(free / 4 * 3))
    };
    let arenas = arenas_allowed().map_or(cores(), |most| most.saturating_sub(1));
    let rooms = [
        room_under(Resource::As, "VmSize:", arenas),
        room_under(Resource::Data, "VmData:", 0),
    ];
    rooms.into_iter().flatten().min()
}

/// The environment variable, with its value, that would keep the arenas to an eighth of
/// `ulimit -v`, if they could take more. It is read only as a program starts.
pub fn setting_for_fewer_arenas() -> Option<(&'static str, u64)> {
    let most = 1 + (getrlimit(Resource::As).current? / 8).checked_div(ARENA)?;
    let allowed = arenas_allowed().unwrap_or(MOST_ARENAS_FOR_A_CORE * cores());
    (most < allowed).then_some((ARENAS_VARIABLE, most))
}

fn arenas_allowed() -> Option<u64> {
    env::var(ARENAS_VARIABLE)
        .ok()?
        .parse()
        .ok()
        .filter(|&most| most > 0)
}

fn cores() -> u64 {
    Options::default().thread_count().get() as u64
}

/// The bytes that already count towards a limit.
fn in_use(key: &str) -> u64 {
    let kibibytes = own_status(key).and_then(|number| number.parse::<u64>().ok());
    kibibytes.unwrap_or(0) << 10
}

/// The word after `key` in the status of this process. Only Linux tells.
pub fn own_status(key: &str) -> Option<String> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let rest = status.lines().find_map(|line| line.strip_prefix(key))?;
    rest.split_whitespace().next().map(String::from)
}
