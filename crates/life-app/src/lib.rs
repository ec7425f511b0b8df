//! What the front ends of `life` share. It knows nothing of flags, terminals, files or threads.
//!
//! Only those front ends use this crate, and its API is not promised.

// Its items are public for the front ends' sake, and have comments where their names do not say
// enough.
#![allow(missing_docs)]

pub mod arranging;
mod capped;
pub mod difference;
pub mod draw;
mod error;
pub mod finds;
pub mod game;
pub mod json;
pub mod library;
mod message;
pub mod parse;
pub mod rule_words;
pub mod search;
mod sheet;
pub mod source;
pub mod tab;
pub mod typed;
pub mod verdict;

pub use error::{Error, Result, in_full};
pub use message::{Advice, Message};
