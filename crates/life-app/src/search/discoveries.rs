//! What a search has found that moves, oscillates or grows.

use std::cmp::Reverse;

use life_core::{Apgcode, Emitter, Error, Identity, Inquiry, Options, Pattern, Seed, Universe};
use serde::Serialize;

use super::Record;
use crate::json::{Text, commonest_first};
use crate::verdict;

/// Each kind of growth takes as long to find again as its soup took.
pub const MOST_GROWTH_LOOKED_AT: usize = 100;

/// One kind of object in a census.
#[derive(Serialize)]
pub struct Discovery {
    /// A spaceship, an oscillator, a gun, a puffer or a rake.
    pub kind: String,
    pub apgcode: String,
    pub name: Option<&'static str>,
    pub count: u64,
    /// The first that makes one.
    pub soup: Text<Seed>,
    pub period: u128,
    pub speed: Option<String>,
    /// The move in one period.
    #[serde(skip)]
    pub shift: [i128; 2],
    /// An object that is too large for a code has none, and no known speed.
    #[serde(skip)]
    pub cells: Option<Pattern>,
}

/// Of those that are otherwise equal, the commonest come first.
#[derive(Default)]
pub struct Discoveries {
    /// From the fastest.
    pub spaceships: Vec<Discovery>,
    /// From the longest period.
    pub oscillators: Vec<Discovery>,
    pub growth: Vec<Discovery>,
    /// The kinds of growth that were not looked at.
    pub more_growth: usize,
}

impl Discoveries {
    /// The code of a growing pattern has no cells, so its soup is run again. That is done for the
    /// `most_growth` commonest. If `should_stop` says so, some are left out.
    pub fn of(
        record: &Record,
        most_growth: usize,
        options: &Options,
        should_stop: &mut dyn FnMut() -> bool,
    ) -> Result<Self, Error> {
        let mut all = Self::default();
        let mut identify = |cells: Pattern| {
            let universe = Universe::new(cells, record.rule.clone(), Default::default())?;
            let findings = Inquiry::default().run(&universe, options, &mut *should_stop)?;
            Ok::<_, Error>(findings.identity)
        };
        let search = record.search();
        for (code, count) in commonest_first(&record.tally.census) {
            let soup = record.tally.examples[code];
            let found = |kind: &str, period, shift: [i128; 2], cells| Discovery {
                kind: kind.into(),
                apgcode: code.into(),
                name: verdict::name_of(code, &record.rule),
                count,
                soup: Text(search.seed_of(soup)),
                period,
                speed: verdict::speed(period, shift[0], shift[1]),
                shift,
                cells,
            };
            let cells = || {
                code.parse::<Apgcode>()
                    .ok()?
                    .pattern_under(&record.rule)
                    .ok()
            };
            if let Some(period) = period_after(["xp", "ov_p"], code) {
                all.oscillators
                    .push(found("oscillator", period, [0; 2], cells()));
            } else if let Some(period) = period_after(["xq", "ov_q"], code) {
                let cells = cells();
                let shift = match cells.clone().map(&mut identify).transpose()? {
                    Some(Identity::Repeats { dx, dy, .. }) => [dx, dy],
                    _ => [0; 2],
                };
                all.spaceships
                    .push(found("spaceship", period, shift, cells));
            } else if code.starts_with("yl") {
                let is_wanted = all.growth.len() < most_growth;
                let start = is_wanted.then(|| search.soup(soup).pattern(u64::MAX));
                let identity = start.transpose()?.map(&mut identify).transpose()?;
                match identity.and_then(|identity| emitter_in(identity, code)) {
                    Some(one) => {
                        let (kind, shift) = (one.kind.to_string(), [one.dx, one.dy]);
                        all.growth
                            .push(found(&kind, one.period, shift, Some(one.pattern)));
                    }
                    None => all.more_growth += 1,
                }
            }
        }
        all.oscillators.sort_by_key(|one| Reverse(one.period));
        all.spaceships.sort_by(|a, b| {
            let order = b.speeds().partial_cmp(&a.speeds());
            order.expect("no period is 0").then(a.speed.cmp(&b.speed))
        });
        Ok(all)
    }

    pub fn all(&self) -> impl Iterator<Item = &Discovery> {
        let lists = [&self.spaceships, &self.oscillators, &self.growth];
        lists.into_iter().flatten()
    }
}

impl Discovery {
    pub(super) fn in_words(&self) -> String {
        let mut words = vec![self.kind.clone(), format!("period {}", self.period)];
        words.extend(self.speed.clone());
        words.extend(self.name.map(String::from));
        words.push(verdict::shortened(&self.apgcode));
        words.push(format!("from soup {}", self.soup.0));
        words.join(", ")
    }

    /// In cells a generation, along x and y.
    pub(super) fn velocity(&self) -> [f64; 2] {
        self.shift.map(|cells| cells as f64 / self.period as f64)
    }

    /// Along the axis on which it is faster, and along the other.
    fn speeds(&self) -> [f64; 2] {
        let [x, y] = self.velocity().map(f64::abs);
        [x.max(y), x.min(y)]
    }
}

fn period_after(prefixes: [&str; 2], code: &str) -> Option<u128> {
    let rest = prefixes
        .iter()
        .find_map(|prefix| code.strip_prefix(prefix))?;
    let period = rest.split('_').next()?.parse().ok();
    period.filter(|&period| period > 0)
}

fn emitter_in(identity: Identity, code: &str) -> Option<Emitter> {
    let Identity::LinearGrowth {
        emitter,
        other_emitters,
        ..
    } = identity
    else {
        return None;
    };
    let mut emitters = emitter.into_iter().chain(other_emitters);
    emitters.find(|emitter| emitter.apgcode == code)
}
