//! Whether a collision leaves what is wanted.

use life_core::{Census, Comparison, Identity, Inquiry, Options, Universe, UpTo};

use crate::cells::later;
use crate::error::{Result, invalid};

/// How long a collision is followed.
const MOST_GENERATIONS: u128 = 1_000_000;

/// What a pattern is once it has settled.
pub struct Ash {
    universe: Universe,
    census: Census,
}

pub enum Likeness {
    Same,
    Different,
    Unknown,
}

impl Ash {
    /// Gives `None` if it was stopped.
    pub fn wanted(
        universe: &Universe,
        options: &Options,
        should_stop: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Self>> {
        match ending(identify(universe, options, should_stop)?) {
            Some((lifespan, census)) => Ok(Some(Self {
                universe: later(universe, lifespan, options)?,
                census,
            })),
            None if should_stop() => Ok(None),
            None => Err(invalid("the pattern that is to be left never settles")),
        }
    }

    pub fn compare(
        &self,
        collision: &Universe,
        options: &Options,
        should_stop: &mut dyn FnMut() -> bool,
    ) -> Result<Likeness> {
        let identity = identify(collision, options, should_stop)?;
        if matches!(identity, Identity::Undecided { .. }) {
            return Ok(Likeness::Unknown);
        }
        let Some((lifespan, _)) = ending(identity).filter(|(_, census)| *census == self.census)
        else {
            return Ok(Likeness::Different);
        };
        if self.census.values().sum::<u64>() <= 1 {
            return Ok(Likeness::Same);
        }
        let mut up_to = UpTo::default();
        (up_to.shift, up_to.turn, up_to.phase) = (true, true, true);
        let ash = later(collision, lifespan, options)?;
        Ok(
            match Comparison::of(
                &ash,
                &self.universe,
                up_to,
                MOST_GENERATIONS,
                options,
                should_stop,
            )? {
                Comparison::Same(_) => Likeness::Same,
                Comparison::Undecided { .. } => Likeness::Unknown,
                _ => Likeness::Different,
            },
        )
    }
}

fn identify(
    universe: &Universe,
    options: &Options,
    should_stop: &mut dyn FnMut() -> bool,
) -> Result<Identity> {
    let inquiry = Inquiry::default().max_generations(MOST_GENERATIONS);
    Ok(inquiry.run(universe, options, should_stop)?.identity)
}

/// The lifespan and the census of a pattern that settles.
fn ending(identity: Identity) -> Option<(u128, Census)> {
    match identity {
        Identity::Empty => Some((0, Census::new())),
        Identity::Repeats { census, .. } => Some((0, census)),
        Identity::Settles {
            lifespan, census, ..
        } => Some((lifespan, census)),
        _ => None,
    }
}
