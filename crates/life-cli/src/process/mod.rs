//! The process and its surroundings: signals, standard error, the shell, the terminal and threads.

pub mod advice;
pub mod deadline;
pub mod game_threads;
pub mod interrupt;
pub mod progress;
pub mod report;
pub mod shell;
pub mod terminal;
#[cfg(unix)]
pub mod ulimits;
