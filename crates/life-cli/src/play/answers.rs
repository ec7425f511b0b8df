//! Acting on what was typed on the last line.

use std::env;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use life_app::{source, typed};
use life_core::Universe;
use life_files::formats;

use super::app::{App, Mode, Question, in_words};
use crate::files::output::Output;
use crate::process::report::Reporter;

/// After an error the question stays open.
pub fn act_on(app: &mut App, question: Question, answer: String) -> Result<()> {
    let path = &path_of(answer.trim());
    match question {
        _ if answer.trim().is_empty() => {}
        Question::Generation => app.game.go_to(typed::count(&answer)?)?,
        Question::Rule => {
            let folders = app.reading.reading()?.rule_folders("".as_ref());
            app.game.set_rule(&answer, |name| folders.open(name))?;
        }
        Question::Open => open(app, path)?,
        Question::Save if path.exists() => {
            app.mode = Mode::Asking {
                question: Question::Replace,
                answer,
            };
            return Ok(());
        }
        Question::Save | Question::Replace => save(app, path)?,
    }
    app.watch();
    Ok(())
}

/// No shell has seen what was typed, so a leading `~` still stands for the home folder.
fn path_of(typed: &str) -> PathBuf {
    match (Path::new(typed).strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => typed.into(),
    }
}

fn open(app: &mut App, path: &Path) -> Result<()> {
    let name = path.to_string_lossy();
    // A pipe or a device could keep the keys waiting for ever.
    ensure!(
        path.is_file() || !path.exists(),
        "{name} is not an ordinary file"
    );
    let document = app.game.read_to_open(|rule| {
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        let reader = app.reading.reader_in_a_game(path)?.default_rule(rule);
        anyhow::Ok(source::read_named(&reader, file, &name)?)
    })?;
    let notes = in_words(document.notes().cloned()).join("; ");
    app.game.open(document)?;
    app.keep_cursor_in_view();
    app.message = Some(notes).filter(|notes| !notes.is_empty());
    Ok(())
}

fn save(app: &mut App, path: &Path) -> Result<()> {
    let format = formats::for_path(path).map_err(|_| {
        anyhow!("end the name in a format, such as .rle, .mc, .cells, .csv or .json")
    })?;
    let output = Output::new(Some(path), Some(format), u64::MAX)?;
    let document = app.game.document();
    ensure!(
        output.file().is_some(),
        "name an ordinary file, such as out.rle"
    );
    output.write(
        &document,
        Reporter {
            quiet: true,
            verbose: false,
        },
    )?;
    let generation = app.game.universe().generation();
    let mut words = vec![format!(
        "saved generation {generation} as {}",
        path.display()
    )];
    let drawn = app.game.past().last().map(Universe::generation);
    let earlier_drawing = drawn.filter(|&drawn| drawn < generation && app.game.is_edited());
    words.extend(earlier_drawing.map(|drawn| {
        format!("what you drew is in generation {drawn}: press g to go there, and s to save it")
    }));
    // A file with no cells holds nothing of a drawing.
    if earlier_drawing.is_none() || app.game.cells().bounds().is_some() {
        app.game.mark_saved();
    }
    words.extend(in_words(document.warnings(output.format)));
    app.message = Some(words.join("; "));
    Ok(())
}
