//! Ctrl-C. It ends the command at once, except while there is something to save or to tidy up.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

pub const STATUS: u8 = 130;

static ENDS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
static WAS_PRESSED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static WAS_HEARD: AtomicBool = AtomicBool::new(false);

#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

pub fn listen() -> io::Result<()> {
    flag::register_conditional_shutdown(SIGINT, STATUS.into(), Arc::clone(&ENDS_AT_ONCE))?;
    flag::register(SIGINT, Arc::clone(&WAS_PRESSED)).map(drop)
}

/// Fails if Ctrl-C was pressed during a [`Deferral`], since the last check.
pub fn check() -> Result<(), Interrupted> {
    if !WAS_PRESSED.swap(false, Ordering::SeqCst) {
        return Ok(());
    }
    WAS_HEARD.store(true, Ordering::SeqCst);
    Err(Interrupted)
}

/// Notes a Ctrl-C that came as a key and not as a signal.
pub fn simulate() {
    WAS_PRESSED.store(true, Ordering::SeqCst);
}

/// Whether a [`check`] has failed, so that the command is already on its way out.
pub fn was_heard() -> bool {
    WAS_HEARD.load(Ordering::SeqCst)
}

/// Whether Ctrl-C caused `error`.
pub fn caused(error: &anyhow::Error) -> bool {
    let inner = error.downcast_ref::<io::Error>().and_then(io::Error::get_ref);
    error.is::<Interrupted>() || inner.is_some_and(|inner| inner.is::<Interrupted>())
}

/// While this lives, Ctrl-C is only noted, for [`check`].
pub struct Deferral {
    ended_at_once: bool,
}

impl Deferral {
    pub fn new() -> Self {
        Self { ended_at_once: ENDS_AT_ONCE.swap(false, Ordering::SeqCst) }
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        ENDS_AT_ONCE.store(self.ended_at_once, Ordering::SeqCst);
    }
}
