//! The figures that LifeWiki gives for an oscillator or a spaceship.

use super::copies::{Original, exact_shift};
use super::rule_range::Neighbourhoods;
use super::torus::Torus;
use crate::engine::{Budget, Engine};
use crate::model::rule::Isometry;
use crate::model::{Pattern, Population, Rect, Rule, Stop, Symmetry, Universe};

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
    /// the highest, and has the corner of the first. On a torus it may reach past the seams.
    pub bounds: Rect,
    /// Its *mod*: the generations until it first reappears, perhaps turned or reflected.
    pub modulus: u128,
    /// What every phase has, unless the rule is hexagonal.
    pub symmetry: Option<Symmetry>,
    /// The least and the greatest isotropic rule under which it does just the same, if its own is
    /// one and it is on the plane.
    pub rule_range: Option<[Rule; 2]>,
    /// The same among the life-like rules, which only count neighbours, if it works under any.
    pub life_like_range: Option<[Rule; 2]>,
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
    let mut start = Universe {
        generation: universe.generation % 2,
        ..universe.clone()
    };
    // One phase may be empty, where empty space comes alive. Any other will do.
    if start.population() == Population::default() {
        let mut stepper = budget.load(Engine::Sparse, &start)?;
        start.generation += 1;
        budget.advance(&mut *stepper, start.generation)?;
        start.pattern = stepper.pattern();
    }
    let start = &start;
    let first_live = start.live_cells();
    // Symmetries are looked for in the cells as they are stored, since those are few.
    let shape = match start.pattern.bounds() {
        Some(_) => without_walls(start),
        None => first_live.clone(),
    };
    if shape.population().to_f64() * period as f64 > MOST_CELLS {
        return Err(Stop::TooLong);
    }
    let isometries = start.rule.symmetries(budget)?;
    let torus = Torus::of(start.topology);
    let first = torus.bounds(&shape, budget)?.expect("it has cells");
    let whole = Universe {
        pattern: torus.unwrapped(&shape, budget)?,
        ..start.clone()
    };
    let images = Images {
        model: Original::new(&whole, budget)?,
        whole: &whole,
        torus,
    };
    let has_range = start.rule.is_plain() && start.rule.is_isotropic() && start.topology.is_plane();
    let mut neighbourhoods = has_range.then(|| Neighbourhoods::new(&start.rule));

    let population = first_live.population();
    let mut details = Details {
        heat: 0.0,
        min_population: population,
        max_population: population,
        bounds: first,
        modulus: period,
        symmetry: None,
        rule_range: None,
        life_like_range: None,
        rotor: None,
        stator: None,
    };
    let mut changes = Population::default();
    let mut rotor = Pattern::default();
    let mut before = first_live.clone();
    let mut stepper = budget.load(Engine::Sparse, start)?;
    for time in 1..=period {
        let generation = start.generation + time;
        budget.advance(&mut *stepper, generation)?;
        let phase = Universe {
            pattern: stepper.pattern(),
            generation,
            ..start.clone()
        };
        let (now, live) = (without_walls(&phase), phase.live_cells());
        let population = live.population();
        details.min_population = details.min_population.min(population);
        details.max_population = details.max_population.max(population);
        if moves && let Some(cells) = torus.bounds(&now, budget)? {
            let in_step = cells.shifted(first.x() - cells.x(), first.y() - cells.y());
            details.bounds = details.bounds.union(in_step);
        }
        let changed = live.changes(&before);
        changes = changes + changed.population();
        if !moves {
            rotor = rotor.union(&changed);
        }
        if time < details.modulus
            && period.is_multiple_of(time)
            && images.model.may_match(now.population(), generation)
        {
            let now = torus.unwrapped(&now, budget)?;
            for &isometry in &isometries {
                if images.slip(&now, isometry, budget)?.is_some() {
                    details.modulus = time;
                    break;
                }
            }
        }
        if let Some(neighbourhoods) = &mut neighbourhoods {
            neighbourhoods.note(&now, generation, budget)?;
        }
        before = live;
    }

    details.heat = changes.to_f64() / period as f64;
    if let Some(neighbourhoods) = neighbourhoods {
        details.rule_range = neighbourhoods.isotropic_range();
        details.life_like_range = neighbourhoods.life_like_range();
    }
    if !moves {
        let envelope = torus.bounds(&first_live.union(&rotor), budget)?;
        details.bounds = envelope.expect("it has cells");
        details.rotor = Some(rotor.population());
        details.stator = Some(first_live.difference(&rotor).population());
    }
    if !start.rule.is_hexagonal() {
        details.symmetry = Some(images.symmetry(&isometries, budget)?);
    }
    Ok(details)
}

fn without_walls(universe: &Universe) -> Pattern {
    if universe.rule.has_marks() {
        universe.live_cells()
    } else {
        universe.pattern.clone()
    }
}

/// Recognises the turned and reflected copies of a pattern.
struct Images<'a> {
    /// The pattern in one piece.
    whole: &'a Universe,
    model: Original<'a>,
    torus: Torus,
}

impl Images<'_> {
    /// If `isometry` makes a copy of `cells`, which are in one piece: how far the image's box
    /// lies from the copy's. That is no distance, except where a torus must be cut anew to see it.
    fn slip(
        &self,
        cells: &Pattern,
        isometry: Isometry,
        budget: &mut Budget,
    ) -> Result<Option<[i128; 2]>, Stop> {
        if self.model.turn_from(cells, &[isometry], budget)?.is_some() {
            return Ok(Some([0; 2]));
        }
        let can_be_cut_anywhere = self.torus.wraps()
            && self.torus.is_kept_by(isometry)
            && self.whole.rule.allows_shift([1, 0]);
        let square = isometry.on_the_square().filter(|_| can_be_cut_anywhere);
        let (Some(square), Some(bounds)) = (square, cells.bounds()) else {
            return Ok(None);
        };
        // From the origin, so that the distance does not depend on where the pattern lies.
        let image = cells
            .turned_within(square, bounds)
            .translated(-bounds.x(), -bounds.y())?;
        let copy = self.torus.unwrapped(&image, budget)?;
        let corner = copy.bounds().map(|cells| [cells.x(), cells.y()]);
        Ok(exact_shift(&copy, &self.whole.pattern).and(corner))
    }

    fn symmetry(&self, isometries: &[Isometry], budget: &mut Budget) -> Result<Symmetry, Stop> {
        let cells = self.whole.pattern.bounds().expect("it has cells");
        let mut own = Vec::new();
        // A box that is this much larger has its middle on the mirrors.
        let mut extra = [0; 2];
        for &isometry in isometries {
            let Some(slip) = self.slip(&self.whole.pattern, isometry, budget)? else {
                continue;
            };
            own.push(isometry);
            let diagonal = [isometry.apply([1, 0])[0], isometry.apply([0, 1])[1]];
            for axis in (0..2).filter(|&axis| diagonal[axis] == -1) {
                extra[axis] = slip[axis].rem_euclid(2);
            }
        }
        let [right, bottom] = [cells.right() + extra[0], cells.bottom() + extra[1]];
        let centred = Rect::from_edges(cells.x(), cells.y(), right, bottom);
        Ok(Symmetry::of(centred, |isometry| own.contains(&isometry)))
    }
}
