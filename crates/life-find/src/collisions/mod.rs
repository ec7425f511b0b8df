//! Every way in which two repeating objects can meet.

mod ash;
mod encounter;
mod object;

use std::num::NonZeroUsize;

use hashbrown::HashSet;
use life_core::{LocalRule, Options, Pattern, Topology, Universe};
use web_time::Instant;

use crate::cells::{self, Cell};
use crate::error::{Error, Result, invalid};
use crate::method::{Ending, Method, Progress, SLICE};
use crate::problem::local_rule;
use crate::results::{Results, population};
use ash::{Ash, Likeness};
use encounter::Encounter;
use object::Object;

pub struct Collisions {
    objects: [Universe; 2],
    wanted_ash: Option<Pattern>,
    rule: LocalRule,
    options: Options,
    /// It is made by the first slice, since finding the periods can take long.
    plan: Option<Plan>,
    /// The encounter that is under way, and how many of its offsets are done.
    cursor: (usize, u64),
    /// The keys of the collisions that were looked at, whether they were kept or not.
    seen: HashSet<Pattern>,
    undecided: usize,
}

struct Plan {
    encounters: Vec<Encounter>,
    ash: Option<Ash>,
}

impl Collisions {
    pub fn new(objects: &[Universe; 2], ash: Option<&Pattern>, options: &Options) -> Result<Self> {
        let objects = objects.each_ref().map(Universe::without_marks);
        if objects[0].rule() != objects[1].rule() {
            return Err(invalid("the two objects have different rules"));
        }
        if objects
            .iter()
            .any(|one| one.topology() != Topology::default())
        {
            return Err(invalid(
                "collisions are found on the infinite plane, and not on a bounded grid",
            ));
        }
        Ok(Self {
            rule: local_rule(&objects[0])?,
            objects,
            wanted_ash: ash.cloned(),
            options: options.clone().threads(NonZeroUsize::MIN),
            plan: None,
            cursor: (0, 0),
            seen: HashSet::new(),
            undecided: 0,
        })
    }

    /// Gives `None` if it was stopped.
    fn plan(&self, should_stop: &mut dyn FnMut() -> bool) -> Result<Option<Plan>> {
        let mut object =
            |index: usize, name| Object::of(&self.objects[index], name, &self.options, should_stop);
        let Some(first) = object(0, "first")? else {
            return Ok(None);
        };
        let Some(second) = object(1, "second")? else {
            return Ok(None);
        };
        if [first.shift, second.shift] == [[0, 0]; 2] {
            return Err(invalid("neither object moves, so they never meet"));
        }
        let mut ash = None;
        if let Some(pattern) = &self.wanted_ash {
            let universe = self.objects[0]
                .with_pattern(pattern.clone())?
                .with_generation(0)?;
            ash = Ash::wanted(&universe, &self.options, should_stop)?;
            if ash.is_none() {
                return Ok(None);
            }
        }
        let encounters = Encounter::all(first, &second, &self.rule)?;
        Ok(Some(Plan { encounters, ash }))
    }

    /// The last generation before the objects interact, from an engine. The first object is where
    /// its own first period has it.
    fn run(&self, encounter: &Encounter, offset: Cell, time: usize) -> Result<Universe> {
        let start = cells::to_pattern(encounter.cells_at(offset, 0))?;
        let start = self.objects[0].with_pattern(start)?.with_generation(0)?;
        let last = cells::later(&start, time as u128, &self.options)?;
        if *last.pattern() != cells::to_pattern(encounter.cells_at(offset, time))? {
            return Err(Error::WrongResult);
        }
        let [dx, dy] = encounter.first_moved_by(time);
        let last = last.with_pattern(last.pattern().translated(-dx, -dy)?)?;
        Ok(last.with_generation(self.parity(time) as u128)?)
    }

    fn parity(&self, time: usize) -> usize {
        time % 2 * usize::from(self.objects[0].rule().alternates())
    }

    /// Equal cells are another collision where empty space is alive, so that key lies further
    /// right.
    fn key(&self, encounter: &Encounter, offset: Cell, time: usize) -> Result<Pattern> {
        let cells = Vec::from_iter(encounter.cells_at(offset, time));
        let canonical = cells::to_pattern(cells::canonical(&cells, self.rule.isometries()))?;
        Ok(canonical.translated(self.parity(time) as i128, 0)?)
    }
}

impl Method for Collisions {
    fn advance(
        &mut self,
        results: &mut Results,
        should_stop: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Ending>> {
        if self.plan.is_none() {
            self.plan = self.plan(should_stop)?;
        }
        let Some(plan) = &self.plan else {
            return Ok(None);
        };
        let deadline = Instant::now() + SLICE;
        while let Some(encounter) = plan.encounters.get(self.cursor.0) {
            if results.are_enough() || Instant::now() >= deadline {
                return Ok(None);
            }
            let Some((index, offset)) = encounter.approach_from(self.cursor.1) else {
                self.cursor = (self.cursor.0 + 1, 0);
                continue;
            };
            if let Some(time) = encounter.time_of_contact(offset, &self.rule)
                && let key = self.key(encounter, offset, time)?
                && !self.seen.contains(&key)
            {
                let collision = self.run(encounter, offset, time)?;
                let likeness = match &plan.ash {
                    _ if !results.cells().contains(&population(&collision)) => Likeness::Different,
                    Some(ash) => ash.compare(&collision, &self.options, should_stop)?,
                    None => Likeness::Same,
                };
                match likeness {
                    Likeness::Same => results.offer(collision, key.clone())?,
                    Likeness::Different => results.make_room_for(&key)?,
                    Likeness::Unknown if should_stop() => return Ok(None),
                    Likeness::Unknown => self.undecided += 1,
                }
                self.seen.insert(key);
            }
            self.cursor.1 = index + 1;
        }
        Ok(Some(match self.undecided {
            0 => Ending::Exhausted,
            count => Ending::GaveUp(format!(
                "the ash of {count} of the collisions could not be found"
            )),
        }))
    }

    fn progress(&self) -> Progress {
        let (index, done) = self.cursor;
        let share = self.plan.as_ref().and_then(|Plan { encounters, .. }| {
            let within = done as f64 / encounters.get(index)?.offset_count() as f64;
            Some((index as f64 + within) / encounters.len() as f64)
        });
        Progress {
            stage: format!("{} collisions tried", self.seen.len()),
            share,
        }
    }
}
