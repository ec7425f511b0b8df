//! Messages for the page. Those of the libraries advise flags, and the page has controls instead.

use life_rle::Format;
use serde::{Deserialize, Serialize};

use crate::{Error, in_full};

/// A way to read a board that could be read in two. The page offers each as a button.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Reading {
    Cells,
    Csv,
    Json,
    List,
}

const READINGS: [(Reading, &str); 4] = [
    (Reading::Cells, "cells"),
    (Reading::Csv, "csv"),
    (Reading::Json, "json"),
    (Reading::List, "list"),
];

impl Reading {
    pub fn format(self) -> Format {
        match self {
            Self::Cells => Format::Plaintext,
            Self::Csv => Format::Csv,
            Self::Json => Format::Json,
            Self::List => Format::List,
        }
    }
}

/// The words for `error`, and the readings that they advise.
pub fn of_error(error: &Error) -> (String, Vec<Reading>) {
    let mut text = match error {
        Error::Core(life_core::Error::MemoryLimit { .. }) => {
            format!("out of memory: {error}. Nothing is lost")
        }
        _ => in_full(error),
    };
    // Only the first line is ours. Any others quote a file.
    let quoted = text.split_off(text.find('\n').unwrap_or(text.len()));
    let mut readings = Vec::new();
    for (reading, name) in READINGS {
        let flag = format!("`--from {name}`");
        if text.contains(&flag) {
            let button = format!("“Read as {name}”");
            text = text
                .replace(&format!("give {flag}"), &format!("press {button}"))
                .replace(&flag, &button);
            readings.push(reading);
        }
    }
    (text + &quoted, readings)
}

pub fn of_note(note: &str) -> String {
    note.replace("give --rule", "set the rule to")
}
