//! The figures that LifeWiki gives for an oscillator or a spaceship.

use super::rule_range::Neighbourhoods;
use crate::budget::{Budget, Stop};
use crate::likeness::Model;
use crate::{Engine, Pattern, Population, Rect, Rule, Symmetry, Universe};

/// The most cells over all phases, which take a minute or two.
const MOST_CELLS: f64 = (1 << 29) as f64;

/// Figures over one period of a pattern that repeats.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Details {
    /// The mean number of cells that change in a generation.
    pub heat: f64,
    /// The fewest cells of any phase.
    pub min_population: Population,
    /// The most.
    pub max_population: Population,
    /// The box around all phases. For a spaceship it is as wide as the widest phase and as high as
    /// the highest, and has the corner of the first.
    pub bounds: Rect,
    /// Its *mod*: the generations until it first reappears, perhaps turned or reflected.
    pub modulus: u128,
    /// What every phase has, unless the rule is hexagonal.
    pub symmetry: Option<Symmetry>,
    /// The least and the greatest isotropic rule under which it does just the same, if its own is
    /// one and it is on the plane.
    pub rule_range: Option<[Rule; 2]>,
    /// The cells that ever change, unless it moves.
    pub rotor: Option<Population>,
    /// The live cells that never do, unless it moves.
    pub stator: Option<Population>,
}

impl Details {
    /// The rotor's share of the cells that are ever alive.
    pub fn volatility(&self) -> Option<f64> {
        Some(self.rotor?.to_f64() / (self.rotor? + self.stator?).to_f64())
    }
}

pub(super) fn measure(
    universe: &Universe,
    period: u128,
    moves: bool,
    budget: &mut Budget,
) -> Result<Details, Stop> {
    let start = &Universe {
        generation: universe.generation % 2,
        ..universe.clone()
    };
    let first = start.pattern.bounds().expect("it has cells");
    let population = start.pattern.population();
    if population.to_f64() * period as f64 > MOST_CELLS {
        return Err(Stop::TooLong);
    }
    let isometries = start.rule.symmetries(budget)?;
    let model = Model::new(start, budget)?;
    let has_range = start.rule.is_plain() && start.rule.is_isotropic() && start.topology.is_plane();
    let mut neighbourhoods = has_range.then(|| Neighbourhoods::new(&start.rule));

    let mut details = Details {
        heat: 0.0,
        min_population: population,
        max_population: population,
        bounds: first,
        modulus: period,
        symmetry: None,
        rule_range: None,
        rotor: None,
        stator: None,
    };
    let mut changes = Population::default();
    let mut rotor = Pattern::default();
    let mut before = start.pattern.clone();
    let mut stepper = budget.load(Engine::Sparse, start)?;
    for time in 1..=period {
        let generation = start.generation + time;
        budget.advance(&mut *stepper, generation)?;
        let (now, population) = (stepper.pattern(), stepper.population());
        details.min_population = details.min_population.min(population);
        details.max_population = details.max_population.max(population);
        if let Some(cells) = now.bounds() {
            let in_step = cells.shifted(first.x() - cells.x(), first.y() - cells.y());
            details.bounds = details.bounds.union(if moves { in_step } else { cells });
        }
        let changed = now.changes(&before);
        changes = changes + changed.population();
        if !moves {
            rotor = rotor.union(&changed);
        }
        if time < details.modulus
            && period.is_multiple_of(time)
            && model.may_match(population, generation)
            && model.turn_from(&now, &isometries, budget)?.is_some()
        {
            details.modulus = time;
        }
        if let Some(neighbourhoods) = &mut neighbourhoods {
            neighbourhoods.note(&now, generation, budget)?;
        }
        before = now;
    }

    details.heat = changes.to_f64() / period as f64;
    details.rule_range = neighbourhoods.map(Neighbourhoods::rule_range);
    if !moves {
        details.rotor = Some(rotor.population());
        details.stator = Some(start.pattern.difference(&rotor).population());
    }
    if !start.rule.is_hexagonal() {
        let mut own = Vec::new();
        for isometry in isometries {
            own.extend(model.turn_from(&start.pattern, &[isometry], budget)?);
        }
        details.symmetry = Some(Symmetry::of(first, |isometry| own.contains(&isometry)));
    }
    Ok(details)
}
