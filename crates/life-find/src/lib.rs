//! Finds patterns that do a given thing: a parent of a pattern, a still life, an oscillator, a
//! spaceship, a pattern that fits a [`Template`], or the collisions of two objects.
//!
//! A [`Problem`] says what is wanted, and a [`Finder`] picks the method and works at it, a slice of
//! time at a time. Every result is run by one of `life-core`'s engines before it is given out.
//!
//! ```
//! use life_core::{Options, Rule};
//! use life_find::{Ending, Finder, Problem};
//!
//! let problem = Problem::still_life(Rule::default(), [4, 4]).cells(6..=6).count(None);
//! let mut finder = Finder::new(&problem, &Options::default())?;
//! assert_eq!(finder.finish(|| false)?, Some(Ending::Exhausted));
//! assert_eq!(finder.found().len(), 5);
//! # Ok::<(), life_find::Error>(())
//! ```

mod cells;
mod collisions;
mod error;
mod finder;
mod method;
mod parallel;
mod plan;
mod problem;
mod questions;
mod repeater;
mod results;
mod room;
mod rows;
mod sat;
mod speed;
mod template;

pub use error::Error;
pub use finder::Finder;
pub use method::{Ending, Progress};
pub use problem::Problem;
pub use speed::Speed;
pub use template::Template;
