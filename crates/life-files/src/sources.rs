//! From sources, as the command line spells them, to a document.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use life_app::source::{self, Grid, Placement, Runner, Source};
use life_app::{Advice, Message, library, parse};
use life_core::{Apgcode, Rule, Soup};
use life_rle::{Document, Reader};

use crate::{Error, Result, SourceOptions};

/// Whoever waits for the sources.
pub trait Caller: Runner {
    /// Tells the user something about how a source was read.
    fn note(&self, message: Message);

    /// Whether to give up making a source.
    fn should_stop(&self) -> bool;

    /// What a file's bytes are read through.
    fn watch<'a>(&'a self, input: Box<dyn Read + 'a>) -> Box<dyn Read + 'a> {
        input
    }
}

/// A source, with any `@X,Y` taken off.
struct Word<'a> {
    path: &'a Path,
    placement: Option<Placement>,
}

/// Reads and unites `sources`. None means no cells.
pub fn load(sources: &[PathBuf], reading: &SourceOptions, caller: &dyn Caller) -> Result<Document> {
    let words: Vec<Word> = sources
        .iter()
        .map(|source| Word::parse(source))
        .collect::<Result<_>>()?;
    let unplaced: Vec<&Word> = words
        .iter()
        .filter(|word| word.placement.is_none())
        .collect();
    if let [first, second, ..] = unplaced[..] {
        let names: Vec<_> = sources.iter().map(|word| word.to_string_lossy()).collect();
        if let Some(entry) = library::find(&names.join(" ")) {
            let text = format!("a name is one word; did you mean {}?", entry.id);
            return Err(Error::usage(text, None));
        }
        let word = second.path.to_string_lossy();
        if !second.path.exists() && word != "-" {
            let advice = match second.path.extension() {
                _ if parse::count(&word).is_ok() => Some(Advice::GiveAsGenerations(word.into())),
                Some(_) => Some(Advice::GiveAsOutput(word.into())),
                None => None,
            };
            if advice.is_some() {
                let text = format!("there is no file {}", second.path.display());
                return Err(Error::usage(text, advice));
            }
            // A place would not mend a name that is misspelled.
            open(second.path, reading, None, caller)?;
        }
        let text = format!(
            "several sources are united, so all but one need a place, as in `{} {}@20,0`",
            first.path.display(),
            second.path.display()
        );
        return Err(Error::usage(text, None));
    }
    let Some(first) = words.first() else {
        return blank(reading);
    };
    let grid = reading.grid(!unplaced.is_empty())?;
    let rule = reading.rule(first.path)?;

    let mut parts = Vec::new();
    for Word { path, placement } in words {
        // A placed source takes the grid of the one that has the picture.
        let grid = grid.filter(|grid| placement.is_none() || matches!(grid, Grid::Given(_)));
        let document = open(path, reading, rule.as_ref(), caller)?;
        let document = reading.put_under(document, rule.clone(), grid)?;
        if placement.is_none()
            && grid.is_some()
            && let Some(remark) = source::remark_on_size(&document)
        {
            caller.note(remark);
        }
        parts.push(Source {
            name: path.display().to_string(),
            document,
            placement,
        });
    }
    Ok(source::unite(parts, caller)?)
}

/// Reads `text` as the whole of a file.
pub fn parse(text: &[u8], reading: &SourceOptions, caller: &dyn Caller) -> Result<Document> {
    let rule = reading.rule("".as_ref())?;
    let reader = reading.reader("".as_ref(), rule.as_ref());
    let document = read(text, "<text>", &reader, caller)?;
    reading.put_under(document, rule, reading.grid(true)?)
}

/// No cells, under the rule and on the grid that were given.
fn blank(reading: &SourceOptions) -> Result<Document> {
    let rule = reading.rule("".as_ref())?;
    reading.put_under(Document::default(), rule, reading.grid(false)?)
}

/// Whether a word that names no file is spelled as only a source is: with a place, or as a soup.
pub fn is_spelled_as_source(word: &Path) -> bool {
    let size = word.to_str().and_then(|text| text.strip_prefix("soup:"));
    let is_soup = size.is_some_and(|size| parse::size(size).is_ok()) && !word.exists();
    is_soup || Word::parse(word).is_ok_and(|word| word.placement.is_some())
}

/// A file that exists wins over every other reading of its name.
fn open(
    path: &Path,
    reading: &SourceOptions,
    rule: Option<&Rule>,
    caller: &dyn Caller,
) -> Result<Document> {
    let name = path.to_string_lossy().into_owned();
    let reader = reading.reader(path, rule);
    if path == "-" {
        return read(io::stdin().lock(), "<stdin>", &reader, caller);
    }
    let cause = match File::open(path) {
        // A folder is no pattern, so it does not hide the built-in one of its name.
        Ok(_) if path.is_dir() => io::ErrorKind::IsADirectory.into(),
        Ok(file) => return read(file, &name, &reader, caller),
        Err(source) if path.exists() => return Err(Error::Unreadable { name, source }),
        Err(error) => error,
    };
    if let Some(size) = name.strip_prefix("soup:") {
        return soup(size, reading, caller);
    }
    if resembles_apgcode(&name) {
        let rule = rule.cloned().unwrap_or_default();
        let code = name.parse::<Apgcode>();
        let document = code.and_then(|code| Document::from_apgcode(&code, &rule));
        return document.map_err(|cause| Error::Apgcode {
            name,
            source: Box::new(cause),
        });
    }
    if let Some(entry) = library::find(&name) {
        return Ok(entry.document().clone());
    }
    let stem = path.file_stem().and_then(|stem| stem.to_str());
    let text = format!("cannot read {name}: {cause}");
    let message = if path.is_dir() {
        format!("{text}; name its files, as in {}", path.join("*").display()).into()
    } else if path.with_added_extension("rle").is_file() {
        format!("{text}; did you mean {name}.rle?").into()
    } else if ["random", "soup"].contains(&name.as_str()) {
        format!("{text}; for random cells, give a size, as in soup:64x32").into()
    } else if is_code_without_cells(&name) {
        format!("the code {name} holds no cells; open a soup that makes the object instead").into()
    } else if name.contains('$') && name.ends_with('!') {
        Message::new(text, Advice::PassAsText)
    } else if let Some(suggestion) = stem.and_then(library::suggestion) {
        format!("{text}; {suggestion}").into()
    } else {
        Message::new(text, Advice::ListPatterns)
    };
    Err(Error::NoSuchSource(cause.kind(), message))
}

fn read(input: impl Read, name: &str, reader: &Reader, caller: &dyn Caller) -> Result<Document> {
    let document = source::read_named(reader, caller.watch(Box::new(input)), name)?;
    for note in document.notes() {
        caller.note(Message {
            text: format!("{name}: {note}"),
            ..note.clone().into()
        });
    }
    Ok(document)
}

fn soup(size: &str, reading: &SourceOptions, caller: &dyn Caller) -> Result<Document> {
    let [width, height] =
        parse::size(size).map_err(|cause| Error::usage(format!("soup:{size}: {cause}"), None))?;
    let soup = Soup::new(width, height)
        .density(reading.density)
        .seed(reading.seed.clone())
        .symmetry(reading.symmetry);
    let [width, height] = soup
        .size()
        .map_err(|cause| Error::usage(format!("soup:{size}: {cause}"), None))?;
    let cells = soup.pattern_unless(reading.memory, || caller.should_stop())?;
    let cells = cells.ok_or(life_app::Error::SourceTimedOut)?;
    Ok(Document::framed(cells, width, height))
}

/// That of an object which grows, or is too large for its cells to be listed.
fn is_code_without_cells(name: &str) -> bool {
    let is_code = matches!(
        name.as_bytes(),
        [b'y', b'l', b'0'..=b'9', ..] | [b'o', b'v', b'_', ..]
    );
    is_code && !name.contains('.')
}

fn resembles_apgcode(name: &str) -> bool {
    matches!(
        name.to_ascii_lowercase().as_bytes(),
        [b'x', b's' | b'p' | b'q', b'0'..=b'9', ..]
    ) && !name.contains('.')
}

impl<'a> Word<'a> {
    /// A file's own name may hold an `@`, and so may its folder's.
    fn parse(word: &'a Path) -> Result<Self> {
        let is_placement = |text: &str| {
            let is_a_step = ["rot", "flip", "gen"]
                .iter()
                .any(|step| text.starts_with(step));
            (is_a_step || text.starts_with(|symbol: char| symbol.is_ascii_digit() || symbol == '-'))
                && !text.contains(['/', '.'])
        };
        match word.to_str().and_then(|text| text.rsplit_once('@')) {
            Some((name, text)) if !word.exists() && is_placement(text) => {
                let placement = Placement::parse(text)
                    .map_err(|cause| Error::usage(format!("{}: {cause}", word.display()), None))?;
                Ok(Self {
                    path: Path::new(name),
                    placement: Some(placement),
                })
            }
            _ => Ok(Self {
                path: word,
                placement: None,
            }),
        }
    }
}
