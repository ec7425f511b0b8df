//! Names of files that have `{gen}` in the place of a generation number.

use std::path::{Path, PathBuf};

const GENERATION: &str = "{gen}";

pub fn is_numbered(path: &Path) -> bool {
    path.to_str().is_some_and(|name| name.contains(GENERATION))
}

pub fn for_generation(path: &Path, generation: u128) -> PathBuf {
    match path.to_str() {
        Some(name) => name.replace(GENERATION, &generation.to_string()).into(),
        None => path.into(),
    }
}
