//! Reads and writes Game of Life pattern files.
//!
//! A [`Document`] is a pattern with all that its file says of it. Its format is recognised by
//! content, and text that is no pattern is an error that gives the line, the column and the cause.
//!
//! ```
//! use life_rle::{Document, Format};
//!
//! let document: Document = "#N Blinker\nx = 3, y = 1\n3o!".parse()?;
//! let next = document.universe()?.next()?;
//! let mut file = Vec::new();
//! document.with_universe(next).write(Format::Plaintext, &mut file)?;
//! assert_eq!(file, b"!Name: Blinker\nO\nO\nO\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod apgcode;
pub mod bitmap;
mod board;
mod detect;
mod document;
mod error;
mod format;
mod input;
mod life105;
mod life106;
mod limits;
mod macrocell;
mod mcell;
mod note;
mod parsers;
mod pbm;
mod plaintext;
mod quoting;
mod reader;
mod rle;
mod rule_comment;
mod rule_file;
mod rule_string;
mod settings;
mod signatures;
mod states;
mod text;
mod writer;

pub use document::Document;
pub use error::{ReadError, Spot, WriteError};
pub use format::Format;
pub use note::{Cure, Note};
pub use reader::Reader;
pub use rule_string::{may_name_a_file, parse_rule};
