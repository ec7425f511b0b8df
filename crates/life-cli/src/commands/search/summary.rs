//! A record, for people to read.

use life_app::json::commonest_first;
use life_app::search::{Discoveries, Discovery, Record, Shard};
use life_app::verdict;
use life_core::{Rule, Seed, Symmetry};

use crate::process::shell::quote;

pub const MOST_ROWS: usize = 10;
/// Each speed and each period gets up to this many rows, unless there are more than [`MOST_ROWS`] of
/// those. Then it gets one.
const ROWS_FOR_A_GROUP: usize = 3;
/// A longer label pushes the rest of its row to the right.
const WIDEST_LABEL: usize = 54;

pub struct Summary<'a> {
    pub record: &'a Record,
    pub discoveries: &'a Discoveries,
    /// The flags that find the rule's file, if it has one and they are known.
    pub rule_flags: Option<&'a str>,
}

impl Summary<'_> {
    pub fn text(&self) -> String {
        let Discoveries {
            spaceships,
            oscillators,
            ..
        } = self.discoveries;
        let speed = |ship: &Discovery| ship.speed.clone().unwrap_or("unknown speed".into());
        let period = |oscillator: &Discovery| format!("period {}", oscillator.period);
        [
            self.headline(),
            section("Spaceships, fastest first", self.grouped(spaceships, speed)),
            section("Oscillators, by period", self.grouped(oscillators, period)),
            section("Guns, puffers and rakes", self.growth()),
            section("Commonest", self.commonest()),
            section("Rarest still lifes", self.rarest()),
            section("Longest-lived", self.longest()),
            self.unsettled(),
        ]
        .concat()
    }

    fn headline(&self) -> String {
        let Record {
            rule, seed, tally, ..
        } = self.record;
        let shard = match self.record.shard {
            Shard::WHOLE => String::new(),
            shard => format!(", shard {shard}"),
        };
        let soups = if self.record.symmetry == Symmetry::default() {
            tally.soups.to_string()
        } else {
            format!("{} {}", tally.soups, self.record.symmetry)
        };
        let (objects, kinds) = (self.objects(), tally.census.len());
        let counted = tally.soups - tally.unsettled.len() as u64;
        let mean = objects as f64 / counted.max(1) as f64;
        let left_out = match tally.unsettled.len() {
            0 => String::new(),
            1 => "That leaves out 1 soup whose fate was not proved.\n".into(),
            soups => format!("That leaves out {soups} soups whose fate was not proved.\n"),
        };
        let needs_file = match (rule.file(), self.rule_flags) {
            (Some(_), None) => "To open a soup, add --rules with the folder of the rule's file.\n",
            _ => "",
        };
        format!(
            "{soups} soups under {rule} (seed {seed}{shard}) left {objects} objects of {kinds} \
             kinds, {mean:.2} a soup.\n{left_out}{needs_file}"
        )
    }

    fn objects(&self) -> u64 {
        self.record.tally.census.values().sum()
    }

    /// A large group shows its commonest objects and its rarest.
    fn grouped(&self, all: &[Discovery], heading: impl Fn(&Discovery) -> String) -> Vec<String> {
        let groups = Vec::from_iter(all.chunk_by(|one, next| heading(one) == heading(next)));
        let most = if groups.len() > MOST_ROWS {
            1
        } else {
            ROWS_FOR_A_GROUP
        };
        let mut rows = Vec::new();
        for group in groups {
            let title = match group.len() {
                kinds if kinds > most => {
                    format!("{} ({most} of {kinds} kinds)", heading(&group[0]))
                }
                _ => heading(&group[0]),
            };
            let (last, others) = group.split_last().expect("no group is empty");
            let shown = match most {
                1 => vec![&group[0]],
                _ => others.iter().take(most - 1).chain([last]).collect(),
            };
            let titles = [title].into_iter().chain(std::iter::repeat(String::new()));
            rows.extend(titles.zip(shown));
        }
        self.aligned(&rows)
    }

    fn growth(&self) -> Vec<String> {
        let Discoveries {
            growth,
            more_growth,
            ..
        } = self.discoveries;
        let title = |one: &Discovery| match &one.speed {
            Some(speed) => format!("{speed} {}, period {}", one.kind, one.period),
            None => format!("{}, period {}", one.kind, one.period),
        };
        let shown = growth.iter().take(MOST_ROWS).map(|one| (title(one), one));
        let mut rows = self.aligned(&shown.collect::<Vec<_>>());
        match growth.len() + more_growth - rows.len() {
            0 => {}
            more => rows.push(format!("  and {more} more kinds; --json lists them all")),
        }
        rows
    }

    fn aligned(&self, rows: &[(String, &Discovery)]) -> Vec<String> {
        let label = |one: &Discovery| match one.name {
            // Such a code is long, and holds no cells.
            Some(name) if one.apgcode.starts_with("yl") => name.into(),
            _ => self.label(&one.apgcode),
        };
        let widest = |width: &dyn Fn(&(String, &Discovery)) -> usize| {
            rows.iter().map(width).max().unwrap_or(0)
        };
        let titles = widest(&|(title, _)| title.len());
        let counts = widest(&|(_, one)| one.count.to_string().len());
        let labels = widest(&|(_, one)| label(one).len()).min(WIDEST_LABEL);
        let row = |(title, one): &(String, &Discovery)| {
            let (count, label, soup) = (one.count, label(one), self.source(&one.soup.0));
            format!("  {title:<titles$}  {count:>counts$} × {label:<labels$}  {soup}")
        };
        rows.iter().map(row).collect()
    }

    fn commonest(&self) -> Vec<String> {
        let objects = commonest_first(&self.record.tally.census).into_iter();
        let row = |(code, count): (&str, u64)| {
            let percent = 100.0 * count as f64 / self.objects() as f64;
            format!("{count:>12}  {percent:>6.2}%  {}", self.label(code))
        };
        objects.take(MOST_ROWS).map(row).collect()
    }

    fn rarest(&self) -> Vec<String> {
        let tally = &self.record.tally;
        let objects = commonest_first(&tally.census).into_iter().skip(MOST_ROWS);
        let is_still = |(code, _): &(&str, u64)| code.starts_with("xs") || code.starts_with("ov_s");
        let row = |(code, count): (&str, u64)| {
            let soup = self.numbered_source(tally.examples[code]);
            format!("{count:>12}  {:<36}  {soup}", self.label(code))
        };
        let rarest = objects.rev().filter(is_still);
        rarest.take(MOST_ROWS).map(row).collect()
    }

    fn longest(&self) -> Vec<String> {
        let row = |&(soup, lifespan): &(u64, u64)| {
            format!("{lifespan:>12}  {}", self.numbered_source(soup))
        };
        let longest = self.record.tally.longest.iter();
        longest.take(MOST_ROWS).map(row).collect()
    }

    fn unsettled(&self) -> String {
        let soups = &self.record.tally.unsettled;
        let hint = if soups.len() > MOST_ROWS {
            "; --json lists them all"
        } else {
            ""
        };
        let count = soups.len();
        let title = format!("Not seen to settle, and not in the census ({count}{hint})");
        let row = |&soup: &u64| format!("{:>12}  {}", "", self.numbered_source(soup));
        section(&title, soups.iter().take(MOST_ROWS).map(row).collect())
    }

    fn label(&self, code: &str) -> String {
        match verdict::name_of(code, &self.record.rule) {
            Some(name) => format!("{code} ({name})"),
            None => verdict::shortened(code),
        }
    }

    fn numbered_source(&self, soup: u64) -> String {
        self.source(&self.record.search().seed_of(soup))
    }

    /// The words that give a soup to any command.
    fn source(&self, seed: &Seed) -> String {
        let source = format!("soup:16x16 {}", seed_flags(seed, self.record.symmetry));
        match self.rule_flags {
            Some(flags) => format!("{source} {flags}"),
            None if self.record.rule == Rule::default() => source,
            None => format!("{source} {}", flag("rule", &self.record.rule)),
        }
    }
}

fn seed_flags(seed: &Seed, symmetry: Symmetry) -> String {
    if symmetry == Symmetry::default() {
        flag("seed", seed)
    } else {
        format!("{} --symmetry {symmetry}", flag("seed", seed))
    }
}

/// As a shell must be given it.
pub fn flag(name: &str, value: &impl ToString) -> String {
    let value = value.to_string().replace(char::is_control, "\u{fffd}");
    let separator = if value.starts_with('-') { '=' } else { ' ' };
    format!("--{name}{separator}{}", quote(&value))
}

/// The flags that run the record's shard from its start.
pub fn flags(record: &Record) -> String {
    let Record { total, shard, .. } = record;
    let rule = flag("rule", &record.rule);
    let seed = seed_flags(&record.seed, record.symmetry);
    format!("{rule} {seed} --soups {total} --shard {shard}")
}

/// Nothing, if there are no rows.
fn section(title: &str, rows: Vec<String>) -> String {
    if rows.is_empty() {
        String::new()
    } else {
        format!("\n{title}\n{}\n", rows.join("\n"))
    }
}
