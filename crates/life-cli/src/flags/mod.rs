//! The groups of flags that several commands share, and what their values mean.

mod engine;
pub mod formats;
mod memory;
mod picture;
mod source;

pub use engine::{EngineArgs, SteppingArgs, instruction_set, threads};
pub use memory::MemoryArgs;
pub use picture::PictureArgs;
pub use source::{SOURCE_HELP, SourceArgs};
