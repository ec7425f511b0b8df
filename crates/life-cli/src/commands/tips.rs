//! Tips for a word that the command line does not know. clap's own go only by spelling.

use std::ffi::OsString;
use std::path::Path;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Command, Error};
use life_app::library;

use crate::process::shell::quote;

pub fn improved(mut error: Error, life: &Command, words: &[OsString]) -> Error {
    let word = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    match error.kind() {
        ErrorKind::UnknownArgument => {
            let word = word(ContextKind::InvalidArg);
            let Some(flag) = word
                .strip_prefix("--")
                .or((word == "-o").then_some("output"))
            else {
                return error;
            };
            // clap would advise passing it as a source.
            error.remove(ContextKind::Suggested);
            match tip_for_a_count(flag) {
                Some(tip) => {
                    error.remove(ContextKind::SuggestedArg);
                    suggest(&mut error, vec![tip]);
                }
                None if flag == "output" && is_given("convert", life, words) => {
                    let tip =
                        "its output is the second name, as in `life convert in.cells out.rle`";
                    suggest(&mut error, vec![tip.into()]);
                }
                None => suggest(&mut error, owners_of(flag, life)),
            }
        }
        ErrorKind::InvalidSubcommand => {
            if let Some(tip) = tip_for_a_command(&word(ContextKind::InvalidSubcommand)) {
                error.remove(ContextKind::SuggestedSubcommand);
                suggest(&mut error, vec![tip]);
            }
        }
        _ => {}
    }
    error
}

fn is_given(subcommand: &str, life: &Command, words: &[OsString]) -> bool {
    let matches = life.clone().ignore_errors(true).try_get_matches_from(words);
    matches.is_ok_and(|matches| matches.subcommand_name() == Some(subcommand))
}

fn suggest(error: &mut Error, tips: Vec<String>) {
    if !tips.is_empty() {
        let tips = tips.into_iter().map(Into::into).collect();
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(tips));
    }
}

fn owners_of(flag: &str, life: &Command) -> Vec<String> {
    life.get_subcommands()
        .filter(|one| one.get_arguments().any(|arg| arg.get_long() == Some(flag)))
        .map(|owner| format!("`life {owner}` has --{flag}"))
        .collect()
}

fn tip_for_a_count(flag: &str) -> Option<String> {
    let is_a_count = ["step", "steps", "iterations", "ticks", "turns"].contains(&flag);
    is_a_count.then(|| "a number of steps is given with -g, or --generations".into())
}

fn tip_for_a_command(word: &str) -> Option<String> {
    Some(match word {
        "watch" | "view" | "edit" => "`life play` lets you watch and edit a pattern".into(),
        "draw" | "show" => "`life play` lets you draw, and `life render` makes a picture".into(),
        "step" | "evolve" | "simulate" => "`life run` advances a pattern".into(),
        _ if word.contains(char::is_control) => return None,
        _ if Path::new(word).is_file() || library::find(word).is_some() => {
            format!("to watch it, type `life play {}`", quote(word))
        }
        _ => return None,
    })
}
