//! Taking over the terminal, and giving it back on every way out.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::execute;
use signal_hook::consts::{SIGINT, TERM_SIGNALS};

use crate::interrupt::{self, Deferral};

pub struct Screen {
    pub terminal: DefaultTerminal,
    is_told_to_end: Arc<AtomicBool>,
    _deferral: Deferral,
}

impl Screen {
    pub fn open() -> Result<Self> {
        let (is_told_to_end, _deferral) = (Arc::default(), Deferral::new());
        for &signal in TERM_SIGNALS.iter().filter(|&&signal| signal != SIGINT) {
            signal_hook::flag::register(signal, Arc::clone(&is_told_to_end))?;
        }
        let screen = Self { terminal: ratatui::try_init()?, is_told_to_end, _deferral };
        execute!(io::stdout(), EnableMouseCapture)?;
        Ok(screen)
    }

    pub fn check_signals(&self) -> Result<()> {
        ensure!(!self.is_told_to_end.load(Ordering::Relaxed), "ended by a signal");
        Ok(interrupt::check()?)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // These fail only when the terminal has gone.
        let _ = execute!(io::stdout(), DisableMouseCapture);
        let _ = ratatui::try_restore();
    }
}
