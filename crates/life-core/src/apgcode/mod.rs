//! [`Apgcode`]: Catagolue's names for still lifes, oscillators and spaceships.

mod wechsler;

use std::fmt;
use std::str::FromStr;

use crate::{Error, Options, Pattern, Simulation, Topology, Universe};

/// The longest period that is looked for.
const MAX_PERIOD: u128 = 1 << 16;
/// The most cells, over all phases, that are looked at. A wide empty box counts as cells too.
const MAX_WORK: f64 = (1 << 22) as f64;

/// A name such as `xq4_153`, which gives a pattern's period and its cells.
///
/// ```
/// use life_core::{Apgcode, Pattern, Universe};
///
/// let blinker = Universe::from(Pattern::from_cells([(0, 0), (1, 0), (2, 0)])?);
/// assert_eq!(Apgcode::of(&blinker)?.to_string(), "xp2_7");
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Apgcode(String);

impl Apgcode {
    /// The canonical code of a pattern that repeats on the plane, whatever its phase, place and orientation.
    pub fn of(universe: &Universe) -> Result<Self, Error> {
        let Some(first) = universe.pattern.bounds() else { return Ok(Self("xs0_0".into())) };
        let on_the_plane = Universe { topology: Topology::default(), ..universe.clone() };
        let period = period_of(on_the_plane.clone())?;

        let mut simulation = Simulation::new(on_the_plane, &Options::default())?;
        let mut best = wechsler::shortest(&universe.pattern);
        for _ in 1..period {
            simulation.advance(1)?;
            let code = wechsler::shortest(simulation.universe()?.pattern());
            best = std::cmp::min_by(best, code, |a, b| wechsler::order(a, b));
        }
        simulation.advance(1)?;
        Ok(Self(match period {
            _ if simulation.bounds()? != Some(first) => format!("xq{period}_{best}"),
            1 => format!("xs{}_{best}", simulation.population()?),
            _ => format!("xp{period}_{best}"),
        }))
    }

    /// The cells, from (0, 0).
    pub fn pattern(&self) -> Pattern {
        let data = self.0.split_once('_').map_or("", |(_, data)| data);
        wechsler::decode(data).expect("a code is checked when it is made")
    }
}

/// The first number of generations after which the cells are the same again, wherever they then are.
fn period_of(start: Universe) -> Result<u128, Error> {
    let (population, mut work) = (start.pattern.population(), 0.0);
    if population.to_f64() > MAX_WORK {
        return Err(Error::NoApgcode { generations: 0 });
    }
    let mut simulation = Simulation::new(start.clone(), &Options::default())?;
    let (Some(first), mut period) = (simulation.bounds()?, 0) else { return Ok(1) };
    while let Some(cells) = simulation.bounds()? {
        if period > 0 && simulation.population()? == population && start.rule.is_in_time(period) {
            let moved = start.pattern.translated(cells.x() - first.x(), cells.y() - first.y())?;
            if moved.bounds() == Some(cells) && moved == simulation.universe()?.pattern {
                return Ok(period);
            }
        }
        work += simulation.population()?.to_f64() + (cells.width() + cells.height()) as f64 / 8.0;
        if work > MAX_WORK || period == MAX_PERIOD {
            break;
        }
        simulation.advance(1)?;
        period += 1;
    }
    Err(Error::NoApgcode { generations: period })
}

impl FromStr for Apgcode {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.to_ascii_lowercase();
        let (prefix, data) = text.split_once('_').ok_or(Error::InvalidApgcode("it has no underscore"))?;
        let number =
            ["xs", "xp", "xq"].iter().find_map(|kind| prefix.strip_prefix(kind)?.parse::<u128>().ok());
        let number = number.ok_or(Error::InvalidApgcode(
            "it holds no cells unless it starts with xs, xp or xq and a number",
        ))?;
        let pattern = wechsler::decode(data)?;
        if prefix.starts_with("xs") && pattern.population() != number.into() {
            return Err(Error::InvalidApgcode(
                "the number after xs is not its population, so it may be cut off",
            ));
        }
        Ok(Self(text))
    }
}

impl fmt::Display for Apgcode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
