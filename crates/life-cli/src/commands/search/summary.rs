//! A record, for people to read.

use life_core::{Rule, Symmetry};

use life_app::json::commonest_first;
use life_app::search::{Record, Shard};
use life_app::verdict;

const MOST_ROWS: usize = 10;

pub fn summary(record: &Record) -> String {
    let tally = &record.tally;
    let objects = commonest_first(&tally.census);
    let (common, rest) = objects.split_at(objects.len().min(MOST_ROWS));
    let total: u64 = tally.census.values().sum();
    let mut text = headline(record, total);

    let common_rows = common.iter().map(|&(code, count)| {
        let percent = 100.0 * count as f64 / total as f64;
        format!("{count:>12}  {percent:>6.2}%  {}", object(record, code))
    });
    text += &section("Commonest", common_rows);

    let rare_rows = rest.iter().rev().map(|&(code, count)| {
        format!(
            "{count:>12}  {:<36}  {}",
            object(record, code),
            source(record, tally.examples[code])
        )
    });
    text += &section("Rarest, each with a soup that leaves one", rare_rows);

    let longest_rows = tally
        .longest
        .iter()
        .map(|&(soup, lifespan)| format!("{lifespan:>12}  {}", source(record, soup)));
    text += &section("Longest-lived", longest_rows);

    let unsettled = tally.unsettled.len();
    let hint = if unsettled > MOST_ROWS {
        "; --json lists them all"
    } else {
        ""
    };
    let title = format!("Not seen to settle, and not in the census ({unsettled}{hint})");
    let unsettled_rows = tally
        .unsettled
        .iter()
        .map(|&soup| format!("{:>12}  {}", "", source(record, soup)));
    text + &section(&title, unsettled_rows)
}

fn headline(record: &Record, objects: u64) -> String {
    let Record {
        rule, seed, tally, ..
    } = record;
    let shard = if record.shard == Shard::WHOLE {
        String::new()
    } else {
        format!(", shard {}", record.shard)
    };
    let soups = if record.symmetry == Symmetry::default() {
        tally.soups.to_string()
    } else {
        format!("{} {}", tally.soups, record.symmetry)
    };
    let kinds = tally.census.len();
    let mean = objects as f64 / tally.soups.max(1) as f64;
    format!(
        "{soups} soups under {rule} (seed {seed}{shard}) left {objects} objects of {kinds} \
             kinds, {mean:.2} a soup.\n"
    )
}

fn object(record: &Record, code: &str) -> String {
    match verdict::name_of(code, &record.rule) {
        Some(name) => format!("{code} ({name})"),
        None => verdict::shortened(code),
    }
}

/// The words that give a soup to any command.
fn source(record: &Record, soup: u64) -> String {
    let source = format!(
        "soup:16x16 --seed {}{}",
        record.search().seed_of(soup),
        symmetry_flag(record)
    );
    if record.rule == Rule::default() {
        source
    } else {
        format!("{source} --rule {}", record.rule)
    }
}

/// With a space before it, if there is one.
fn symmetry_flag(record: &Record) -> String {
    if record.symmetry == Symmetry::default() {
        String::new()
    } else {
        format!(" --symmetry {}", record.symmetry)
    }
}

/// The flags that run the record's shard from its start.
pub fn flags(record: &Record) -> String {
    let Record {
        rule,
        seed,
        total,
        shard,
        ..
    } = record;
    let symmetry = symmetry_flag(record);
    format!("--rule {rule} --seed {seed}{symmetry} --soups {total} --shard {shard}")
}

/// Nothing, if there are no rows.
fn section(title: &str, rows: impl Iterator<Item = String>) -> String {
    let rows: Vec<String> = rows.take(MOST_ROWS).collect();
    if rows.is_empty() {
        String::new()
    } else {
        format!("\n{title}\n{}\n", rows.join("\n"))
    }
}
