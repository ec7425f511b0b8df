//! What the command and the Python package ask of the machine: its files, and its memory.
//!
//! Only those two use this crate, and its API is not promised.

// Its items are public for their sake, and have comments where their names do not say enough.
#![allow(missing_docs)]

mod error;
pub mod formats;
pub mod memory;
pub mod replace;
mod rules;
mod source_options;
pub mod sources;
#[cfg(unix)]
pub mod ulimits;

pub use error::{Error, Result};
pub use rules::RuleFolders;
pub use source_options::SourceOptions;
