//! How much memory the process may have.

use std::sync::LazyLock;

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// Half of the machine's memory, or of the process's own cgroup's if that has less, as under Slurm,
/// systemd or Docker. It is never more than [`highest_limit`].
pub fn default_limit() -> Option<u64> {
    // Asking reads several files, and it is wanted for every source and engine.
    static BYTES: LazyLock<Option<u64>> = LazyLock::new(ask_the_system);
    BYTES.map(|bytes| highest_limit().min(bytes / 2))
}

/// The highest memory limit that keeps within `ulimit -v` and `ulimit -d`. It is a fifth of what
/// they leave. When engines change, both of them and the pattern between them may each reach the
/// limit, and here an engine counts double, for the room that its lists keep for growing.
pub fn highest_limit() -> u64 {
    #[cfg(unix)]
    if let Some(bytes) = crate::ulimits::room() {
        // A whole number of megabytes reads better in a message.
        return (bytes / 5_000_000).max(1) * 1_000_000;
    }
    u64::MAX
}

fn ask_the_system() -> Option<u64> {
    let mut system = System::new().ok()?;
    if let Some(bytes) = own_cgroup_limit(&mut system) {
        return Some(bytes);
    }
    system.refresh_memory();
    Some(system.total_memory())
}

fn own_cgroup_limit(system: &mut System) -> Option<u64> {
    let id = sysinfo::get_current_pid().ok()?;
    let nothing_more = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, nothing_more);
    Some(system.process(id)?.cgroup_limits()?.total_memory)
}
