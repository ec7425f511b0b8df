//! Writing a document to standard output or to a file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use life_app::Message;
use life_files::formats;
use life_files::replace::is_stream;
use life_rle::{Document, Format, WriteError};

use super::replace::write_file;
use crate::process::report::Reporter;
use crate::process::{advice, shell};

/// Where a pattern goes, and in what format.
#[derive(Clone)]
pub struct Output {
    /// `None` is standard output.
    pub path: Option<PathBuf>,
    pub format: Format,
    pub memory: u64,
}

impl Output {
    pub fn new(path: Option<&Path>, format: Option<Format>, memory: u64) -> Result<Self> {
        let path = path.filter(|&path| path != "-");
        let format = match (format, path) {
            (Some(format), _) => format,
            (None, Some(path)) => formats::for_path(path)?,
            (None, None) => Format::Rle,
        };
        Ok(Self {
            path: path.map(Path::to_owned),
            format,
            memory,
        })
    }

    /// The path, if it is that of an ordinary file.
    pub fn file(&self) -> Option<&Path> {
        self.path.as_deref().filter(|path| !is_stream(path))
    }

    pub fn write(&self, document: &Document, reporter: Reporter) -> Result<()> {
        let write = |path: &Path, output: &mut dyn Write| match formats::write_for(
            path,
            document,
            self.format,
            self.memory,
            output,
        ) {
            Err(WriteError::Io(error)) => Err(anyhow::Error::new(error)),
            other => Ok(other?),
        };
        match &self.path {
            None => write("".as_ref(), &mut io::stdout().lock())?,
            Some(path) => write_file(path, reporter, |output| write(path, output))?,
        }
        let name = match &self.path {
            Some(path) => format!("{}: ", path.display()),
            None => String::new(),
        };
        for warning in document.warnings(self.format) {
            let words = Message::from(warning).worded(advice::words_for);
            reporter.warn(format_args!("{name}{words}"));
        }
        Ok(())
    }
}

/// The shell's words that send standard output to `path`. They would empty a file that exists, even
/// before it is read, so then they name a new one beside it.
pub fn redirection_to(path: &Path) -> String {
    let mut free = path.to_owned();
    while free.is_file() {
        let name = free.file_name().unwrap_or_default().display();
        free = free.with_file_name(format!("new-{name}"));
    }
    format!("> {}", quoted(&free))
}

/// `path` as one word of a command that the user can copy.
pub fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    let not_a_flag = if text.starts_with('-') {
        format!("./{text}").into()
    } else {
        text
    };
    shell::quote(&not_a_flag)
}
