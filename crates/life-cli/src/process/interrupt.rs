//! Ctrl-C, SIGTERM, SIGHUP and SIGXCPU. Each ends the command at once, except while there is
//! something to save or tidy up. Either way it dies by that signal, which tells a shell to stop the
//! loop or the script that ran it.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

#[cfg(unix)]
use super::ulimits;

#[cfg(unix)]
const OUT_OF_TIME: Option<i32> = Some(signal_hook::consts::SIGXCPU);
#[cfg(not(unix))]
const OUT_OF_TIME: Option<i32> = None;
/// A second Ctrl-C that comes sooner is a bounce, and must not spoil the save that the first asked
/// for.
const BOUNCE: Duration = Duration::from_secs(1);

static ENDS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
/// The number of the last signal that has come, or 0.
static LAST_SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// Whether Ctrl-C has come since this was last looked at.
static WAS_PRESSED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static FIRST_HEARD: OnceLock<Instant> = OnceLock::new();
static IS_SAVING: AtomicBool = AtomicBool::new(false);

#[derive(Debug, thiserror::Error)]
#[error("{}", cause())]
pub struct Interrupted;

fn cause() -> &'static str {
    match last_signal() {
        signal @ Some(_) if signal == OUT_OF_TIME => {
            "the limit on processor time (`ulimit -t`) was reached"
        }
        _ => "interrupted",
    }
}

pub fn listen() -> io::Result<()> {
    for signal in [SIGINT, SIGTERM]
        .into_iter()
        .chain(hangup())
        .chain(OUT_OF_TIME)
    {
        end_at_once(signal, Arc::clone(&ENDS_AT_ONCE))?;
        note(signal)?;
    }
    flag::register(SIGINT, Arc::clone(&WAS_PRESSED)).map(drop)
}

/// For the game, whose reader of keys never returns once its terminal has gone.
pub fn listen_on_a_terminal() -> io::Result<()> {
    #[cfg(unix)]
    {
        end_at_once(signal_hook::consts::SIGHUP, Arc::new(true.into()))?;
        note(signal_hook::consts::SIGQUIT)?;
    }
    Ok(())
}

fn end_at_once(signal: i32, condition: Arc<AtomicBool>) -> io::Result<()> {
    if can_die_by_a_signal() {
        flag::register_conditional_default(signal, condition).map(drop)
    } else {
        flag::register_conditional_shutdown(signal, status_for(signal).into(), condition).map(drop)
    }
}

fn note(signal: i32) -> io::Result<()> {
    flag::register_usize(signal, Arc::clone(&LAST_SIGNAL), signal as usize).map(drop)
}

fn last_signal() -> Option<i32> {
    Some(LAST_SIGNAL.load(Ordering::SeqCst) as i32).filter(|&signal| signal != 0)
}

/// Windows has no such death, and a container's first process is spared it.
fn can_die_by_a_signal() -> bool {
    cfg!(unix) && std::process::id() != 1
}

/// What a shell reports of a command that has died by `signal`.
fn status_for(signal: i32) -> u8 {
    128 + signal as u8
}

/// If a signal has come, dies by it, or where that cannot be done gives the status that stands for
/// it.
pub fn end_by_any_signal() -> Option<ExitCode> {
    let signal = last_signal()?;
    if can_die_by_a_signal() {
        // There is nowhere left to report a failure of either.
        let _ = io::stdout().flush();
        #[cfg(unix)]
        ulimits::forbid_a_core_dump();
        let _ = low_level::emulate_default_handler(signal);
    }
    Some(status_for(signal).into())
}

/// SIGHUP, unless `nohup` has asked that it be ignored.
#[cfg(target_os = "linux")]
fn hangup() -> Option<i32> {
    let ignored = life_files::ulimits::own_status("SigIgn:")?;
    let signal = signal_hook::consts::SIGHUP;
    (u128::from_str_radix(&ignored, 16).ok()? >> (signal - 1) & 1 == 0).then_some(signal)
}

/// Only unsafe code could ask here, but `nohup` never leaves standard error on a terminal.
#[cfg(all(unix, not(target_os = "linux")))]
fn hangup() -> Option<i32> {
    io::IsTerminal::is_terminal(&io::stderr()).then_some(signal_hook::consts::SIGHUP)
}

#[cfg(not(unix))]
fn hangup() -> Option<i32> {
    None
}

/// Fails from the time that a signal comes during a [`Deferral`]. Within [`to_save_work`], it takes
/// more.
pub fn check() -> Result<(), Interrupted> {
    if last_signal().is_none() {
        return Ok(());
    }
    let since_first = FIRST_HEARD.get_or_init(Instant::now).elapsed();
    let insists = WAS_PRESSED.swap(false, Ordering::SeqCst) && since_first >= BOUNCE;
    if IS_SAVING.load(Ordering::SeqCst) && !insists {
        Ok(())
    } else {
        Err(Interrupted)
    }
}

/// Runs `save`, which only a second Ctrl-C can stop. Any other signal waits for the first [`check`]
/// after it.
pub fn to_save_work<T>(save: impl FnOnce() -> T) -> T {
    WAS_PRESSED.store(false, Ordering::SeqCst);
    let was_saving = IS_SAVING.swap(true, Ordering::SeqCst);
    let outcome = save();
    IS_SAVING.store(was_saving, Ordering::SeqCst);
    outcome
}

/// Notes a Ctrl-C that came as a key and not as a signal.
pub fn simulate() {
    LAST_SIGNAL.store(SIGINT as usize, Ordering::SeqCst);
}

/// Whether any signal has come, even within [`to_save_work`].
pub fn has_come() -> bool {
    last_signal().is_some()
}

/// Whether a [`check`] has seen a signal, so that the command is on its way out.
pub fn was_heard() -> bool {
    FIRST_HEARD.get().is_some()
}

/// Whether a signal caused `error`.
pub fn caused(error: &anyhow::Error) -> bool {
    let inner = error
        .downcast_ref::<io::Error>()
        .and_then(io::Error::get_ref);
    error.is::<Interrupted>() || inner.is_some_and(|inner| inner.is::<Interrupted>())
}

/// While this lives, a signal is only noted, for [`check`].
pub struct Deferral {
    ended_at_once: bool,
    #[cfg(unix)]
    _time_to_save: Option<ulimits::TimeToSave>,
}

impl Deferral {
    pub fn new() -> Self {
        Self {
            ended_at_once: ENDS_AT_ONCE.swap(false, Ordering::SeqCst),
            #[cfg(unix)]
            _time_to_save: ulimits::TimeToSave::set_aside(),
        }
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        ENDS_AT_ONCE.store(self.ended_at_once, Ordering::SeqCst);
    }
}
