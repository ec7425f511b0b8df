//! Reading sources and writing results, with the notes, progress and signals of a command.

pub mod numbering;
pub mod output;
pub mod replace;
pub mod sources;
