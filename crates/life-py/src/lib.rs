//! The native half of the Python package. Only `python/life` calls it, and that checks the arguments
//! and has the documentation.

#![cfg_attr(not(feature = "python"), allow(missing_docs))]
#![cfg(feature = "python")]

mod analysis;
mod arranging;
mod failure;
mod find;
mod opening;
mod pattern;
mod pictures;
mod running;
mod saving;
mod search;
mod work;

use pyo3::prelude::*;

#[pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::analysis::{compare, digest, identify};
    #[pymodule_export]
    use crate::arranging::{combine, crop, flip, shift, turn};
    #[pymodule_export]
    use crate::find::{
        find_collisions, find_oscillator, find_parent, find_spaceship, find_template,
        sheet_of_finds,
    };
    #[pymodule_export]
    use crate::opening::{built_in, from_cells, from_states, load, parse, unpickle, with_rule};
    #[pymodule_export]
    use crate::pattern::Pattern;
    #[pymodule_export]
    use crate::pictures::{animate, ascii, draw};
    #[pymodule_export]
    use crate::running::{evolve, populations, step};
    #[pymodule_export]
    use crate::saving::{cells, save, save_bytes, states, text};
    #[pymodule_export]
    use crate::search::{discoveries, run_search, save_search, sheet, soup};
    #[pymodule_export]
    use crate::work::default_memory;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
