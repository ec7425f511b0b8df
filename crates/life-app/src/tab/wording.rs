//! Messages for the page. Advice is given in terms of its controls.

use life_rle::{Cure, Format};
use serde::{Deserialize, Serialize};

use crate::{Advice, Error, Message};

/// A way to read a board that could be read in two. The page offers each as a button.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum BoardFormat {
    Cells,
    Csv,
    Json,
    List,
}

impl BoardFormat {
    pub fn format(self) -> Format {
        match self {
            Self::Cells => Format::Plaintext,
            Self::Csv => Format::Csv,
            Self::Json => Format::Json,
            Self::List => Format::List,
        }
    }
}

/// The words for `error`, and the formats to offer as buttons.
pub fn of_error(error: &Error) -> (String, Vec<BoardFormat>) {
    if let Error::Core(life_core::Error::MemoryLimit { .. }) = error {
        return (
            format!("out of memory: {error}. Nothing is lost"),
            Vec::new(),
        );
    }
    let message = Message::from(error);
    let Some(Advice::File(Cure::ReadAs(formats))) = &message.advice else {
        return (message.worded(words_for), Vec::new());
    };
    let all = [
        BoardFormat::Cells,
        BoardFormat::Csv,
        BoardFormat::Json,
        BoardFormat::List,
    ];
    let offered = all
        .into_iter()
        .filter(|one| formats.contains(&one.format()));
    let text = message.worded(|_| Some("press a “Read as” button to choose".into()));
    (text, offered.collect())
}

/// Several notes, a line each.
pub fn of_notes(notes: impl IntoIterator<Item = life_rle::Note>) -> String {
    let lines = notes
        .into_iter()
        .map(|note| Message::from(note).worded(words_for));
    lines.collect::<Vec<_>>().join("\n")
}

fn words_for(advice: &Advice) -> Option<String> {
    Some(match advice {
        Advice::File(Cure::GiveRule(Some(rule))) => format!("to run it so, set the Rule to {rule}"),
        Advice::File(Cure::OpenAsRule) => "open it from a file whose name ends in .rule".into(),
        Advice::File(Cure::SupplyRuleFile) => {
            "if it has a rule file, open that with the pattern".into()
        }
        Advice::LowerTheStates(_) => "erase those cells, or choose a rule with more states".into(),
        Advice::UseMacrocell => "save it as macrocell, which has no limit".into(),
        _ => return None,
    })
}
