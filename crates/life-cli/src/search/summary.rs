//! A record, for people to read.

use life_core::Rule;

use super::{Record, Shard};
use crate::verdict;

const MOST_ROWS: usize = 10;

impl Record {
    pub fn summary(&self) -> String {
        let (search, tally) = (self.search(), &self.tally);
        let rule =
            if self.rule == Rule::default() { String::new() } else { format!(" --rule {}", self.rule) };
        let source = |soup: u64| format!("soup:16x16 --seed {}{rule}", search.seed_of(soup));
        let object = |code: &str| {
            verdict::name_of(code, &self.rule).map_or(code.into(), |name| format!("{code} ({name})"))
        };
        let (objects, total) = (verdict::by_count(&tally.census), tally.census.values().sum::<u64>());
        let (common, rest) = objects.split_at(objects.len().min(MOST_ROWS));

        let shard =
            if self.shard == Shard::WHOLE { String::new() } else { format!(", shard {}", self.shard) };
        let mean = total as f64 / tally.soups.max(1) as f64;
        let mut text = format!(
            "{} soups under {} (seed {}{shard}) left {total} objects of {} kinds, {mean:.2} a soup.\n",
            tally.soups,
            self.rule,
            self.seed,
            objects.len()
        );
        let mut section = |title: &str, rows: Vec<String>| {
            if !rows.is_empty() {
                text += &format!("\n{title}\n{}\n", rows.join("\n"));
            }
        };
        let share = |count: u64| 100.0 * count as f64 / total as f64;
        section(
            "Commonest",
            common
                .iter()
                .map(|&(code, count)| format!("{count:>12}  {:>6.2}%  {}", share(count), object(code)))
                .collect(),
        );
        let rare = |&(code, count): &(&str, u64)| {
            format!("{count:>12}  {:<36}  {}", object(code), source(tally.examples[code]))
        };
        section(
            "Rarest, each with a soup that leaves one",
            rest.iter().rev().take(MOST_ROWS).map(rare).collect(),
        );
        section(
            "Longest-lived",
            tally
                .longest
                .iter()
                .map(|&(soup, lifespan)| format!("{lifespan:>12}  {}", source(soup)))
                .collect(),
        );
        let shown = if tally.unsettled.len() > MOST_ROWS { "; --json lists them all" } else { "" };
        let unsettled =
            tally.unsettled.iter().take(MOST_ROWS).map(|&soup| format!("{:>12}  {}", "", source(soup)));
        section(
            &format!("Not seen to settle, and not in the census ({}{shown})", tally.unsettled.len()),
            unsettled.collect(),
        );
        text
    }
}
