//! A rule in the comments of plaintext or of another board, which has no field for one.
//!
//! `Rule: B36/S23:T20,20` is obeyed, and so is a comment that is just a rule. A rule that a
//! sentence mentions need not be the pattern's own, so it gets only a note.

use std::io::{self, Write};

use life_core::{Rule, Topology, Universe};

use crate::document::LIVE_BACKGROUND;
use crate::error::Fault;
use crate::parsers::is_rle_header;
use crate::settings::Settings;
use crate::states::States;
use crate::{Cure, Document, Format, Note, WriteError, parse_rule, rule_string, text};

/// After a comment's mark, this starts a line of the rule's own file.
pub const RULE_FILE_TAG: &str = "@ ";
/// A title with no mark is looked for in this many lines, and a mention in this many words.
const MOST_TITLES: usize = 10;
const MOST_WORDS: usize = 1000;

/// The text of the rule, and the line that labels it, unless it is a comment of its own.
pub fn find(whole: &str) -> Option<(&str, Option<&str>)> {
    let (mut labelled, mut bare) = (None, None);
    for (index, line) in text::filled_lines(whole).enumerate() {
        let comment = text::trim_start(match line.split_at_checked(1) {
            Some(("!", comment)) => comment,
            Some(("#", tagged)) => text::comment_in(tagged.strip_prefix("R ").unwrap_or(tagged)),
            _ if index < MOST_TITLES => line.trim_end_matches([',', ';']).trim_matches('"'),
            _ => continue,
        });
        if let Some(rule) = after_label(comment) {
            labelled = Some((rule, Some(line)));
        } else if bare.is_none() && is_just_a_rule(comment) {
            bare = Some((comment, None));
        }
    }
    labelled.or(bare)
}

/// For a format that has a field for its rule, in a file that leaves it out. Only a label counts,
/// and only if a rule follows it, since the file opens without one.
pub fn labelled_in(comments: &str) -> Option<&str> {
    let (rule, label) = find(comments)?;
    (label.is_some() && parse_rule(rule).is_ok()).then_some(rule)
}

/// The rule of `Rule: HighLife`, `Rule: HighLife (B36/S23)` or `x = 3, y = 3, rule = HighLife`.
fn after_label(comment: &str) -> Option<&str> {
    let start = match is_rle_header(comment) {
        true => comment.to_ascii_lowercase().find("rule")?,
        false => 0,
    };
    let rest = text::trim_start(text::after(&comment[start..], "rule")?);
    let mut parts = rest
        .strip_prefix([':', '='])?
        .split(['(', ')'])
        .map(text::trim);
    let first = parts.clone().next().filter(|rule| !rule.is_empty());
    parts
        .find(|part| !part.is_empty() && parse_rule(part).is_ok())
        .or(first)
}

/// Much else can be parsed as a rule: patterns' names such as `Maze` and `B60`, sizes and dates.
fn is_just_a_rule(comment: &str) -> bool {
    let (name, grid) = rule_string::split(comment);
    if name.len() > rule_string::LONGEST_NAME || !name.contains(char::is_alphanumeric) {
        return false;
    }
    let lower = name.to_ascii_lowercase();
    let is_short = |part: &str, most| part.len() <= most && part.parse::<u8>().is_ok();
    let is_doubtful = match lower.split('/').collect::<Vec<_>>()[..] {
        [top, bottom] => is_short(top, 1) && is_short(bottom, 1),
        [day, month, year] => is_short(day, 2) && is_short(month, 2) && year.len() == 2,
        _ if lower.contains(|symbol: char| symbol.is_ascii_digit()) => {
            let has_both_counts = lower.contains('b') && lower.contains('s');
            !has_both_counts && !lower.starts_with(['w', 'r', 'm']) && !lower.ends_with("life")
        }
        _ => {
            let is_one_word = name.chars().skip(1).all(char::is_lowercase)
                || name.chars().all(char::is_uppercase);
            is_one_word && !lower.ends_with("life") || Rule::is_notation(name)
        }
    };
    (grid.is_some() || !is_doubtful) && parse_rule(comment).is_ok()
}

/// Gives `document` the rule and the grid of the comments, and returns the states of its cells.
pub fn obey<'a>(
    whole: &'a str,
    document: &mut Document,
    settings: &Settings,
) -> Result<States, Fault<'a>> {
    match find(whole) {
        Some((rule, _)) => set_rule(whole, rule, document, settings),
        None => Ok(settings.default_states()),
    }
}

/// Like [`Settings::set_rule`], with any rule file that the comments of `whole` carry.
pub fn set_rule<'a>(
    whole: &str,
    rule: &'a str,
    document: &mut Document,
    settings: &Settings,
) -> Result<States, Fault<'a>> {
    let lines = text::filled_lines(whole).filter_map(line_of_rule_file);
    let file: String = lines.flat_map(|line| [line, "\n"]).collect();
    let states = settings.set_carried_rule(document, rule, &file);
    document.check_rule_file_is_kept(&file);
    states.map_err(|fault| fault.kept_within(rule))
}

pub fn line_of_rule_file(line: &str) -> Option<&str> {
    let comment = line.strip_prefix(['!', '#'])?;
    comment
        .strip_prefix(RULE_FILE_TAG)
        .or((comment == RULE_FILE_TAG.trim_end()).then_some(""))
}

/// Gives `document` the comments and titles in `lines`, but for those that the writer adds.
pub fn keep_other_comments<'a>(
    whole: &'a str,
    lines: impl Iterator<Item = &'a str>,
    document: &mut Document,
    settings: &Settings,
) {
    let found = find(whole);
    let rule_line = found.and_then(|(_, line)| line);
    let is_about_rule = |line: &str| {
        rule_line
            .is_some_and(|known| std::ptr::eq(known, line) || line_of_rule_file(line).is_some())
    };
    for line in lines.filter(|line| !is_about_rule(line)) {
        let title = line.trim_end_matches([',', ';']);
        document.add_labelled_comment(line.strip_prefix(['!', '#']).unwrap_or(title));
    }
    if found.is_none()
        && !settings.has_rule()
        && let Some(rule) = mentioned_in(document)
    {
        let text = format!(
            "a comment mentions the rule {rule}, but only a line such as `!Rule: {rule}` sets it"
        );
        document.add_note(Note::with_cure(
            text,
            Cure::GiveRule(Some(rule.to_string())),
        ));
    }
}

/// The first that is not Conway's. Only what can hardly be anything else counts: `B36/S23`, a name
/// that ends in `Life`, or whatever follows the word `rule`.
fn mentioned_in(document: &Document) -> Option<Rule> {
    let is_break = |symbol: char| !symbol.is_alphanumeric() && !matches!(symbol, '/' | '-');
    let lines = document.name().into_iter().chain(document.comments());
    let words = lines
        .flat_map(|line| line.split(is_break))
        .filter(|word| !word.is_empty());
    let mut follows_the_word_rule = false;
    for word in words.take(MOST_WORDS).map(str::to_ascii_lowercase) {
        let is_counts = word.starts_with(['b', 's']) && word.contains('b') && word.contains('s');
        let has_digits = word.contains(|symbol: char| symbol.is_ascii_digit());
        if (follows_the_word_rule || is_counts && has_digits || word.ends_with("life"))
            && let Ok(rule) = word.parse::<Rule>()
            && rule != Rule::default()
        {
            return Some(rule);
        }
        follows_the_word_rule = word == "rule";
    }
    None
}

/// Writes plaintext's `!Rule:` line, if the file would otherwise be read under another rule or on
/// another grid. It comes below the comments, since the last such line counts.
pub fn write(document: &Document, universe: &Universe, output: &mut impl Write) -> io::Result<()> {
    let mut comments = document.comments().map(text::trim_start);
    let has_rival =
        comments.any(|comment| after_label(comment).is_some() || is_just_a_rule(comment));
    if has_rival || !is_default(universe) {
        writeln!(output, "!Rule: {}", rule_string::of(universe))?;
    }
    // Where the edges are joined, the true cells of the grid are all that there is.
    if !universe.topology().is_closed() {
        write_background(universe, "!", output)?;
    }
    write_rule_file(universe, '!', output)
}

pub fn write_background(
    universe: &Universe,
    prefix: &str,
    output: &mut impl Write,
) -> io::Result<()> {
    if has_flashed(universe) {
        writeln!(output, "{prefix}{LIVE_BACKGROUND}")?;
    }
    Ok(())
}

/// A format with no comments cannot say that infinitely many cells are alive.
pub fn check_background(universe: &Universe, format: Format) -> Result<(), WriteError> {
    if universe.topology().area().is_none() && has_flashed(universe) {
        return Err(WriteError::LiveBackground(format));
    }
    Ok(())
}

/// Whether the cells would mean something else in generation 0.
pub fn has_flashed(universe: &Universe) -> bool {
    universe.rule().alternates() && universe.generation() % 2 == 1
}

/// The rule goes with the pattern, so that the file opens anywhere. Golly passes over these lines.
pub fn write_rule_file(universe: &Universe, mark: char, output: &mut impl Write) -> io::Result<()> {
    let mut lines = universe.rule().file().unwrap_or_default().lines();
    lines.try_for_each(|line| writeln!(output, "{mark}{RULE_FILE_TAG}{line}"))
}

/// Whether the rule and the grid are those of a file that names none.
pub fn is_default(universe: &Universe) -> bool {
    *universe.rule() == Rule::default() && universe.topology() == Topology::default()
}
