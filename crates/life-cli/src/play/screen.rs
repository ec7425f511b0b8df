//! Taking over the terminal, and giving it back on every way out.

use std::io;

use anyhow::Result;
use crossterm::clipboard::CopyToClipboard;
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use ratatui::crossterm::execute;

use crate::process::interrupt::{self, Deferral};

pub struct Screen {
    pub terminal: DefaultTerminal,
    _deferral: Deferral,
}

impl Screen {
    pub fn open() -> Result<Self> {
        interrupt::listen_on_a_terminal()?;
        let _deferral = Deferral::new();
        let screen = Self {
            terminal: ratatui::try_init()?,
            _deferral,
        };
        execute!(io::stdout(), EnableMouseCapture)?;
        // Windows's old console has no such mode, and there `burst` recognises a paste.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(screen)
    }

    /// Asks the terminal to put `text` on the clipboard. One that will not says nothing.
    pub fn copy(&self, text: &str) -> io::Result<()> {
        execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // These fail only when the terminal has gone.
        let _ = execute!(io::stdout(), DisableMouseCapture, DisableBracketedPaste);
        let _ = ratatui::try_restore();
    }
}
