//! Advice, in terms of the command's flags.

use life_app::{Advice, Message};
use life_files::formats;
use life_rle::{Cure, WriteError};

/// `error` with its causes, and what the libraries advise for it.
pub fn message_of(error: &anyhow::Error) -> Message {
    let known = None
        .or_else(|| error.downcast_ref::<life_files::Error>().map(Message::from))
        .or_else(|| error.downcast_ref::<life_app::Error>().map(Message::from))
        .or_else(|| error.downcast_ref::<WriteError>().map(Message::from))
        .or_else(|| error.downcast_ref::<life_core::Error>().map(Message::from));
    let text = format!("{error:#}");
    match known {
        Some(known) => Message { text, ..known },
        None => text.into(),
    }
}

pub fn explained(error: &anyhow::Error) -> String {
    message_of(error).worded(words_for)
}

pub fn words_for(advice: &Advice) -> Option<String> {
    Some(match advice {
        Advice::File(Cure::ReadAs(choices)) => {
            let flag = |&format| format!("`--from {}`", formats::name_of(format));
            let flags: Vec<String> = choices.iter().map(flag).collect();
            format!("say so with {}", flags.join(" or "))
        }
        Advice::File(Cure::GiveRule(Some(rule))) => format!("to use it, give --rule {rule}"),
        Advice::File(Cure::GiveRule(None)) => "or else give --rule".into(),
        Advice::File(Cure::OpenAsRule) => "give it with --rule, and name a pattern too".into(),
        Advice::File(Cure::SupplyRuleFile) => "add its folder with --rules or LIFE_RULES".into(),
        Advice::File(_) => return None,
        Advice::ChooseOneRule => "choose one with --rule".into(),
        Advice::ChooseOneGrid => "choose one with --grid or --torus".into(),
        Advice::GiveGridSize { wraps: true } => "give a size, as in --torus WxH".into(),
        Advice::GiveGridSize { wraps: false } => "give a size, as in --grid WxH".into(),
        Advice::TakeThePicturesSize => {
            "--grid auto or --torus auto takes the picture's size".into()
        }
        Advice::LowerTheStates(_) => "choose a rule with more states".into(),
        Advice::TurnBy(degrees) => format!("use rot{degrees}"),
        Advice::DrawPartOf(all) => {
            format!("choose a part with --view {},{},80,40", all.x(), all.y())
        }
        Advice::DrawSmaller => {
            "use a smaller --size or --cell-size, or choose a part with --view".into()
        }
        Advice::SkipGenerations => "use fewer, with a larger --every".into(),
        Advice::UseMacrocell => "macrocell (.mc, or --to mc) has no limit".into(),
        Advice::NameTheFormat => {
            "or name the format with --to; `life render` writes pictures, and with --symbols \
             prints a board"
                .into()
        }
        Advice::ListPatterns => "`life patterns` lists the built-in patterns".into(),
        Advice::PassAsText => "if it is RLE, pipe it in".into(),
        Advice::GiveAsGenerations(word) => format!("a number of generations is given as -g {word}"),
        Advice::GiveAsOutput(word) => format!("if it is to be written, give -o {word}"),
        Advice::GiveAsRule => "a rule itself is given with --rule".into(),
    })
}

/// In the game, where no flag can be added.
pub fn words_in_the_game(advice: &Advice) -> Option<String> {
    Some(match advice {
        Advice::File(Cure::GiveRule(Some(rule))) => format!("to use it, press R and type {rule}"),
        Advice::File(Cure::OpenAsRule) => "press R, and type its path".into(),
        Advice::File(Cure::SupplyRuleFile) => "put its rule file in one of those folders".into(),
        Advice::File(Cure::ReadAs(_)) => format!(
            "start `life play` with the file, and {}",
            words_for(advice)?
        ),
        Advice::LowerTheStates(_) => "erase those cells, or choose a rule with more states".into(),
        Advice::UseMacrocell => "end the name in .mc, which has no limit".into(),
        _ => return None,
    })
}
