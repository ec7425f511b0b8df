//! Living within the limits that `ulimit` sets, so that reaching one is an error and loses no work.

use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::{env, io};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use signal_hook::consts::SIGXFSZ;

/// The most seconds of processor time that are set aside for saving.
const MOST_TIME_TO_SAVE: u64 = 120;

static HAS_REFUSED_A_WRITE: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// This must come before anything is read or written, since it may start the program again.
pub fn prepare() -> io::Result<()> {
    if let Some((variable, value)) = life_files::ulimits::setting_for_fewer_arenas()
        && let Ok(program) = env::current_exe()
    {
        let mut words = env::args_os();
        // It returns only if it fails, and then a small job can still be done.
        let _ = Command::new(program)
            .arg0(words.next().unwrap_or_default())
            .args(words)
            .env(variable, value.to_string())
            .exec();
    }
    // With this signal handled, a write past `ulimit -f` fails as one to a full disk does.
    signal_hook::flag::register(SIGXFSZ, Arc::clone(&HAS_REFUSED_A_WRITE)).map(drop)
}

pub fn has_refused_a_write() -> bool {
    HAS_REFUSED_A_WRITE.load(Ordering::SeqCst)
}

/// While this lives, SIGXCPU comes before the processor time is used up. `ulimit -t` alone sets the
/// soft limit, which sends that signal, no lower than the hard one, which kills.
pub struct TimeToSave(Rlimit);

impl TimeToSave {
    /// It is `None` if there is no limit, or there is time to save already.
    pub fn set_aside() -> Option<Self> {
        let limit = getrlimit(Resource::Cpu);
        let hard = limit
            .maximum
            .filter(|&hard| hard > 1 && limit.current == Some(hard))?;
        let current = Some(hard - (hard / 10).clamp(1, MOST_TIME_TO_SAVE));
        setrlimit(Resource::Cpu, Rlimit { current, ..limit }).ok()?;
        Some(Self(limit))
    }
}

impl Drop for TimeToSave {
    fn drop(&mut self) {
        // A soft limit may always be raised to the hard one.
        let _ = setrlimit(Resource::Cpu, self.0);
    }
}

/// SIGXCPU and SIGQUIT would dump core, which tells nothing after an orderly end.
pub fn forbid_a_core_dump() {
    let none = Rlimit {
        current: Some(0),
        maximum: Some(0),
    };
    // A limit may always be lowered.
    let _ = setrlimit(Resource::Core, none);
}
