//! Rule files: `@RULE`, a `@TABLE` or a `@TREE`, and perhaps `@COLORS` and `@NAMES`. The older
//! `.table` and `.tree` files are just that one section.

mod looks;
mod symmetries;
mod table;
mod tree;

use life_core::Rule;
use life_core::table::RuleTable;
use nom::Offset;

use crate::error::Fault;
use crate::{Note, rule_string, text};

/// Each starts a line, with its text below.
struct Section<'a> {
    title: &'a str,
    body: &'a str,
}

impl Section<'_> {
    fn has_transitions(&self) -> bool {
        ["@TABLE", "@TREE"].contains(&&*self.title.to_uppercase())
    }
}

/// The text from the `@RULE` line on, if `whole` has one that gives this `name`.
pub fn carried<'a>(whole: &'a str, name: &str) -> Option<&'a str> {
    let line = text::filled_lines(whole).find(|line| name_in(line) == Some(name))?;
    Some(&whole[whole.offset(line)..])
}

/// The rule file in the text above an RLE header, without the pattern's own `#` lines at its end.
/// A header in a rule's description, above its transitions, is only that of an example.
pub fn above_a_pattern(above: &str) -> Option<&str> {
    let first = text::filled_lines(above).find(|line| name_in(line).is_some())?;
    let file = &above[above.offset(first)..];
    let last = text::filled_lines(file)
        .filter(|line| !line.starts_with('#'))
        .last()?;
    let file = &file[..file.offset(last) + last.len()];
    sections(file)
        .iter()
        .any(Section::has_transitions)
        .then_some(file)
}

fn name_in(line: &str) -> Option<&str> {
    text::after(line, "@RULE")?.split_whitespace().next()
}

/// `name` is used if the text gives none. A file that has only colours lends them to what `find` gives.
pub fn read<'a>(
    whole: &'a str,
    name: &str,
    memory: u64,
    find: impl Fn(&str) -> Result<Rule, Note>,
) -> Result<Rule, Fault<'a>> {
    let sections = sections(whole);
    let first = |title: &str| {
        sections
            .iter()
            .find(|section| section.title.eq_ignore_ascii_case(title))
    };
    let (colours, names) = (first("@COLORS"), first("@NAMES"));
    let Some(transitions) = sections.iter().find(|section| section.has_transitions()) else {
        let colours = colours.filter(|section| statements(section.body).next().is_some());
        let fault = |cause| Fault::new(whole, format!("there is no @TABLE or @TREE, {cause}"));
        if colours.is_none() && first("@ICONS").is_none() {
            return Err(fault("so this is no rule that can be run".into()));
        }
        let rule = find(name);
        let rule = rule.map_err(|why| fault(format!("and {why}")).with_cure(why.cure))?;
        let colours = looks::colours(colours.map_or("", |section| section.body), rule.states());
        return Ok(rule.with_colours(&colours));
    };
    let diagram = if transitions.title.eq_ignore_ascii_case("@TABLE") {
        table::read(transitions.body, memory)?
    } else {
        tree::read(transitions.body)?
    };
    let states = diagram.states();
    let name = usable_name(text::filled_lines(whole).find_map(name_in).unwrap_or(name));

    let mut file = format!("@RULE {name}\n");
    for section in [Some(transitions), colours, names].into_iter().flatten() {
        file += &format!("\n{}\n", section.title.to_uppercase());
        for line in text::filled_lines(section.body) {
            file += &printable(line);
            file.push('\n');
        }
    }
    let table = RuleTable {
        name,
        function: diagram,
        colours: colours.map_or_else(Vec::new, |section| looks::colours(section.body, states)),
        names: names.map_or_else(Vec::new, |section| looks::names(section.body, states)),
        file: Some(file),
    };
    Rule::from_table(table).map_err(|error| Fault::new(transitions.body, error))
}

/// A line without control characters. Those that are spaces still keep its words apart.
fn printable(line: &str) -> String {
    text::printable(&line.replace(char::is_whitespace, " ")).collect()
}

/// A name that stands in a pattern's header, and is there taken for no other rule.
fn usable_name(name: &str) -> String {
    let is_kept = |symbol: &char| rule_string::is_name_symbol(*symbol);
    let name: String = name
        .chars()
        .filter(is_kept)
        .take(rule_string::LONGEST_NAME - 6)
        .collect();
    if rule_string::may_name_a_file(&name) {
        name
    } else {
        format!("Table-{name}")
    }
}

fn sections(whole: &str) -> Vec<Section<'_>> {
    let is_title = |line: &&str| {
        line.strip_prefix('@')
            .is_some_and(|rest| rest.starts_with(char::is_alphabetic))
    };
    let titles: Vec<&str> = text::filled_lines(whole).filter(is_title).collect();
    let mut ends = titles
        .iter()
        .map(|title| whole.offset(title))
        .chain([whole.len()]);
    let untitled = &whole[..ends.next().unwrap_or_default()];
    let starts_with = |key| statements(untitled).any(|line| text::after(line, key).is_some());
    let older = [("n_states", "@TABLE"), ("num_states", "@TREE")].into_iter();
    let older = older
        .filter(|&(key, _)| starts_with(key))
        .map(|(_, title)| Section {
            title,
            body: untitled,
        });
    let titled = titles.iter().zip(ends).map(|(line, end)| Section {
        title: line.split_whitespace().next().unwrap_or(line),
        body: &whole[whole.offset(line) + line.len()..end],
    });
    older.chain(titled).collect()
}

/// The lines of a section, without their comments.
fn statements(body: &str) -> impl Iterator<Item = &str> {
    let uncommented =
        text::lines(body).map(|line| text::trim(line.split('#').next().unwrap_or(line)));
    uncommented.filter(|line| !line.is_empty())
}

/// The value of a line such as `n_states:4` or `num_states=4`.
fn setting<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let value = text::trim_start(text::after(line, key)?).strip_prefix([':', '='])?;
    Some(text::trim(value))
}

fn number_of_states(text: &str) -> Result<u16, Fault<'_>> {
    let states = text
        .parse()
        .ok()
        .filter(|states| (2..=256).contains(states));
    states.ok_or_else(|| Fault::new(text, "the number of states must be from 2 to 256"))
}

/// `text` is a state of a rule that has `states`.
fn state(text: &str, states: u16) -> Result<u8, Fault<'_>> {
    match text.parse::<u32>() {
        Ok(state) if state < states.into() => Ok(state as u8),
        Ok(state) => Err(Fault::new(
            text,
            format!(
                "this is state {state}, and the rule's last is {}",
                states - 1
            ),
        )),
        Err(_) => Err(Fault::new(
            text,
            format!("{text:.20?} is no state, and no variable that is defined above"),
        )),
    }
}
