//! Runs each built-in pattern, to check what its file says of it.

use life_core::{Rect, Universe};

use super::*;

fn after(pattern: &Pattern, generations: u128) -> Pattern {
    Universe::from(pattern.clone())
        .after(generations)
        .unwrap()
        .pattern()
        .clone()
}

fn shape(pattern: &Pattern) -> Pattern {
    pattern.bounds().map_or_else(Pattern::default, |cells| {
        pattern.translated(-cells.x(), -cells.y()).unwrap()
    })
}

/// Whether `recurs` first holds after just `period` generations.
fn has_period(start: &Pattern, period: u128, recurs: impl Fn(&Pattern) -> bool) -> bool {
    let divisors = (1..=period).filter(|&divisor| period.is_multiple_of(divisor));
    divisors
        .into_iter()
        .find(|&generations| recurs(&after(start, generations)))
        == Some(period)
}

/// Whether nothing is left but things that repeat in place, and gliders on their way out.
fn has_settled(pattern: &Pattern) -> bool {
    let later = after(pattern, 120_000);
    let staying = pattern.difference(&pattern.difference(&later));
    let leaving = pattern.difference(&staying);
    let is_steady = |generations| after(&leaving, generations).population() == leaving.population();
    after(&staying, 6) == staying
        && later.population() == pattern.population()
        && (1..=4).all(is_steady)
}

/// A puffer's engine and its fresh exhaust lie along one side of the pattern.
fn has_engine_of_period(pattern: &Pattern, period: u128) -> bool {
    let front = |pattern: &Pattern| {
        let cells = pattern.bounds().unwrap();
        shape(&pattern.cropped(Rect::new(cells.x(), cells.y(), 400, cells.height()).unwrap()))
    };
    let mut sides =
        std::iter::successors(Some(after(pattern, 12_000)), |side| Some(side.rotated())).take(4);
    sides.any(|side| has_period(&side, period, |later| front(later) == front(&side)))
}

#[test]
fn each_pattern_is_what_its_file_says() {
    assert!(ENTRIES.len() >= 50);
    for entry in ENTRIES.iter().filter(|entry| entry.rule().is_plain()) {
        let (start, (kind, fact)) = (
            entry.pattern(),
            entry.kind().split_once(", ").unwrap_or((entry.kind(), "")),
        );
        let number = |word| fact.strip_prefix(word).unwrap().parse::<u128>().unwrap();
        let is_true = match kind {
            "Still life" => after(&start, 1) == start,
            "Oscillator" => has_period(&start, number("period "), |later| *later == start),
            "Spaceship" => has_period(&start, number("period "), |later| {
                *later != start && shape(later) == shape(&start)
            }),
            "Gun" => has_period(&start, number("period "), |later| {
                *later != start && later.union(&start) == *later
            }),
            "Puffer" => has_engine_of_period(&start, number("period ")),
            "Methuselah" => {
                let last = after(&start, number("lifespan ") - 1);
                !has_settled(&last) && has_settled(&after(&last, 1))
            }
            "Quadratic growth" => {
                let [early, late] = [1 << 16, 1 << 17]
                    .map(|generations| after(&start, generations).population().to_f64());
                (3.9..4.1).contains(&(late / early))
            }
            _ => false,
        };
        assert!(is_true, "{}: {}", entry.id, entry.kind());
        assert!(entry.story().ends_with('.'), "{}", entry.id);
    }
}

#[test]
fn each_pattern_of_another_family_is_what_its_file_says() {
    let others: Vec<_> = ENTRIES
        .iter()
        .filter(|entry| !entry.rule().is_plain())
        .collect();
    assert_eq!(others.len(), 4);
    for entry in others {
        let (start, period) = (entry.pattern(), u128::from(entry.period().unwrap()));
        let universe = entry.document().universe().unwrap();
        let at = |generation| universe.after(generation).unwrap().pattern().clone();
        let is_true = match entry.kind().split_once(',').unwrap().0 {
            "Oscillator" => {
                (1..=period).find(|&generation| at(generation) == start) == Some(period)
            }
            "Spaceship" => at(period) != start && shape(&at(period)) == shape(&start),
            // Each period of the highway paints twelve more squares.
            "Highway" => {
                at(12_000).population() + (12 * 50).into() == at(12_000 + 50 * period).population()
            }
            _ => false,
        };
        assert!(is_true, "{}: {}", entry.id, entry.kind());
    }
}

#[test]
fn each_name_finds_its_own_pattern() {
    for entry in ENTRIES.iter() {
        for name in [entry.id.to_uppercase(), entry.name().replace('-', " ")] {
            assert_eq!(find(&name).map(|found| found.id), Some(entry.id));
            assert_eq!(search(&name)[0].id, entry.id);
        }
    }
}

#[test]
fn a_search_knows_plurals_and_periods() {
    let kinds = |query| {
        search(query)
            .into_iter()
            .map(Entry::kind)
            .collect::<Vec<_>>()
    };
    for (query, kind, count) in [
        ("guns", "Gun", 2),
        ("Oscillators", "Oscillator", 15),
        ("still lifes", "Still life", 12),
    ] {
        let found = kinds(query)
            .into_iter()
            .filter(|found| found.starts_with(kind));
        assert_eq!(found.count(), count, "{query}");
    }
    for query in ["period 2", "Period-2", "p2", "period 2 oscillators"] {
        assert_eq!(kinds(query), ["Oscillator, period 2"; 5], "{query}");
    }
}

#[test]
fn a_file_is_listed_under_conways_rule_if_it_reads_so() {
    for entry in all() {
        let is_listed = under_conways_rule().any(|listed| listed.id == entry.id);
        assert_eq!(is_listed, *entry.rule() == Rule::default(), "{}", entry.id);
    }
}

#[test]
fn the_search_forgives_plurals_slips_and_the_names_of_rules() {
    for (query, first) in [
        ("Bosco's rule", "bosco"),
        ("gosper glidder", "gosper-glider-gun"),
        ("pulsra", "pulsar"),
        ("brians brain", "brians-glider"),
    ] {
        assert_eq!(search_loosely(query)[0].id, first, "{query}");
    }
    let ids = |query| Vec::from_iter(search(query).iter().map(|entry| entry.id));
    assert!(ids("still lives").contains(&"block") && ids("still lives") == ids("still lifes"));
    assert!(search_loosely("zebra").is_empty());
}
