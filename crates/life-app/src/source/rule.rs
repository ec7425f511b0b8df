//! A rule as a user types it, and the names of rule files.

use life_core::{Rule, Topology};

/// Notepad adds `.txt` to the name that it is given.
pub const RULE_EXTENSIONS: [&str; 4] = ["rule", "table", "tree", "rule.txt"];

/// A rule or the name or path of its file, perhaps with a grid after a colon.
#[derive(Clone)]
pub struct GivenRule {
    /// As it was typed, without the grid.
    pub name: String,
    /// There is none if a file must be looked for.
    rule: Option<Rule>,
    pub grid: Option<Topology>,
}

impl GivenRule {
    pub fn parse(text: &str) -> Result<Self, life_core::Error> {
        // A path on Windows has a colon of its own.
        let (name, grid) = text
            .rsplit_once(':')
            .filter(|_| !is_rule_file(text))
            .unzip();
        let name = name.unwrap_or(text).trim();
        let (rule, grid) = if is_rule_file(name) || life_rle::may_name_a_file(name) {
            (None, grid.map(str::parse).transpose()?)
        } else {
            let (rule, grid) = life_rle::parse_rule(text)?;
            (Some(rule), grid)
        };
        Ok(Self {
            name: name.into(),
            rule,
            grid,
        })
    }

    /// The rule that is in force answers to its own name, whatever file has that name.
    pub fn beside(self, in_force: &Rule) -> Self {
        let is_named = in_force.to_string() == self.name;
        Self {
            rule: is_named.then(|| in_force.clone()).or(self.rule),
            ..self
        }
    }

    /// `find` gives the rule of a name or a path that may be a rule file's.
    pub fn open<E>(&self, find: impl FnOnce(&str) -> Result<Rule, E>) -> Result<Rule, E> {
        self.rule.clone().map_or_else(|| find(&self.name), Ok)
    }
}

/// Whether a file's name says that it has a rule.
pub fn is_rule_file(name: &str) -> bool {
    without_rule_extension(name).is_some()
}

fn without_rule_extension(name: &str) -> Option<&str> {
    RULE_EXTENSIONS.iter().find_map(|known| {
        let (stem, extension) = name.split_at_checked(name.len().checked_sub(known.len())?)?;
        stem.strip_suffix('.')
            .filter(|_| extension.eq_ignore_ascii_case(known))
    })
}

/// The name by which patterns find the rule file at `path`.
pub fn rule_name_of(path: &str) -> &str {
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
    without_rule_extension(file).unwrap_or(file)
}
