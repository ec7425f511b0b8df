//! Finding and reading rule files.

use std::env;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use life_app::source::{self, RULE_EXTENSIONS};
use life_app::{Advice, Message};
use life_core::Rule;
use life_rle::{Cure, Note, Reader};

use crate::{Error, Result};

/// Where a rule's name is looked for.
#[derive(Clone)]
pub struct RuleFolders {
    /// Those that the user has chosen. They come before the built-in rules, and those that came
    /// with Golly after.
    own: Vec<PathBuf>,
    /// Files that have been found to hold only colours, so that the search goes on past them.
    passed_over: Vec<PathBuf>,
    memory: u64,
}

impl RuleFolders {
    /// `pattern` need not be a file; the folder beside it is then the present one.
    pub fn new(pattern: &Path, given: &[PathBuf], memory: u64) -> Self {
        let beside = pattern
            .parent()
            .filter(|folder| *folder != "")
            .unwrap_or(".".as_ref());
        let mut own = vec![beside.to_owned()];
        own.extend_from_slice(given);
        own.extend(env::var_os("LIFE_RULES").iter().flat_map(env::split_paths));
        own.retain(|folder| folder != "");
        Self {
            own,
            passed_over: Vec::new(),
            memory,
        }
    }

    /// `name` is a rule file's path, or a name that is no path.
    pub fn open(&self, name: &str) -> Result<Rule> {
        if source::is_rule_file(name) {
            self.read(name.as_ref())
        } else {
            self.find(name)
        }
    }

    /// `name` must be no path. If there is no such rule, that is a usage error.
    pub fn find(&self, name: &str) -> Result<Rule> {
        let file_in = |folders: &[PathBuf]| {
            let files = RULE_EXTENSIONS.map(|extension| format!("{name}.{extension}"));
            let mut paths = folders
                .iter()
                .flat_map(|folder| files.iter().map(|file| folder.join(file)));
            paths.find(|path| path.is_file() && !self.passed_over.contains(path))
        };
        let own = [self.own.clone(), own_golly_folders()].concat();
        if let Some(path) = file_in(&own) {
            return self.read(&path);
        }
        let unknown = match name.parse() {
            Ok(rule) => return Ok(rule),
            Err(error) => error,
        };
        let gollys = installed_golly_folders();
        if let Some(path) = file_in(&gollys) {
            return self.read(&path);
        }
        let folders: Vec<_> = own
            .iter()
            .chain(&gollys)
            .map(|folder| folder.to_string_lossy())
            .collect();
        let text = format!(
            "{unknown}; {name}.rule, .table or .tree is not in {}",
            folders.join(", ")
        );
        Err(match spelling_in(own.iter().chain(&gollys), name) {
            Some(spelling) => Error::usage(format!("{text}; did you mean {spelling}?"), None),
            None => Error::usage(text, Advice::File(Cure::SupplyRuleFile)),
        })
    }

    /// A reader that finds the rules that patterns name.
    pub fn for_reader(&self, reader: Reader) -> Reader {
        let folders = self.clone();
        let as_note = |error: Error| match Message::from(&error) {
            Message {
                text,
                advice: Some(Advice::File(cure)),
                ..
            } => Note::with_cure(text, cure),
            other => other.text.into(),
        };
        reader.rule_finder(move |name| folders.find(name).map_err(as_note))
    }

    fn read(&self, path: &Path) -> Result<Rule> {
        let name = path.to_string_lossy();
        let file = File::open(path).map_err(|source| Error::Unreadable {
            name: name.to_string(),
            source,
        })?;
        // The older formats keep their colours in a file of their own.
        let colours = fs::read(path.with_extension("colors")).unwrap_or_default();
        let whole = file.chain(&b"\n@COLORS\n"[..]).chain(&colours[..]);
        let mut others = self.clone();
        others.passed_over.push(path.to_owned());
        let reader = others.for_reader(Reader::default().memory(self.memory));
        Ok(source::read_rule(&reader, whole, &name)?)
    }
}

/// The name of a rule file that differs from `name` only in letter case.
fn spelling_in<'a>(folders: impl Iterator<Item = &'a PathBuf>, name: &str) -> Option<String> {
    let entries = folders.flat_map(fs::read_dir).flatten().flatten();
    entries
        .filter_map(|entry| entry.file_name().into_string().ok())
        .filter(|file| source::is_rule_file(file))
        .map(|file| source::rule_name_of(&file).to_owned())
        .find(|known| known != name && known.eq_ignore_ascii_case(name))
}

/// Where Golly keeps the rules that its user has added.
fn own_golly_folders() -> Vec<PathBuf> {
    let under_home = [
        ".golly",
        ".local/share/golly",
        "Library/Application Support/Golly",
    ];
    let at_home = env::home_dir().map(|home| under_home.map(|folder| home.join(folder)));
    let on_windows = env::var_os("APPDATA").map(|folder| Path::new(&folder).join("Golly"));
    rule_folders_in(at_home.into_iter().flatten().chain(on_windows))
}

/// Where the rules are that come with Golly.
fn installed_golly_folders() -> Vec<PathBuf> {
    let usual = [
        "/usr/local/share/golly",
        "/usr/share/golly",
        "/Applications/Golly",
    ];
    rule_folders_in(usual.into_iter().map(PathBuf::from))
}

fn rule_folders_in(folders: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
    let folders = folders.map(|folder| folder.join("Rules"));
    folders.filter(|folder| folder.is_dir()).collect()
}
