//! What a cluster of cells does when it is left alone on the plane, and which objects it is made of.

use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use super::cells::{Cell, Groups};
use crate::rule::Table;
use crate::{Apgcode, Pattern, Rule, Universe};

/// The most shapes to remember.
const MOST_KNOWN: usize = 1 << 16;
/// The most cells, over all phases, that a cluster may have.
const MOST_CELLS: usize = 1 << 22;

/// A cluster that repeats.
pub(super) struct Species {
    /// The sorted cells of each generation of one period.
    pub phases: Vec<Vec<Cell>>,
    /// The move in one period.
    pub shift: Cell,
    /// For x and for y, the least and the most that a cell has, once the steady drift is taken away.
    pub reach: [[f64; 2]; 2],
    /// The apgcode of each object.
    pub objects: Vec<String>,
}

impl Species {
    pub fn period(&self) -> usize {
        self.phases.len()
    }

    pub fn velocity(&self) -> [f64; 2] {
        [self.shift.x, self.shift.y].map(|cells| cells as f64 / self.period() as f64)
    }

    /// The cells, `time` generations after the first phase or before it.
    pub fn at(&self, time: i64) -> impl ExactSizeIterator<Item = Cell> {
        let period = self.period() as i64;
        self.phases[time.rem_euclid(period) as usize]
            .iter()
            .map(move |cell| cell.plus(self.shift, time.div_euclid(period)))
    }
}

/// Remembers what shapes do under one rule, from generations of one parity.
pub(super) struct Zoo {
    rule: Rule,
    parity: usize,
    tables: [Table; 2],
    /// A shape's species, or else how many generations it is known not to repeat in.
    known: HashMap<Vec<Cell>, Result<Arc<Species>, usize>>,
}

impl Zoo {
    pub fn new(rule: &Rule, generation: u128) -> Self {
        Self {
            rule: rule.clone(),
            parity: (generation % 2) as usize,
            tables: rule.tables(),
            known: HashMap::new(),
        }
    }

    /// The species of sorted cells that start at 0,0, if they repeat within `generations`.
    pub fn species_of(&mut self, shape: &[Cell], generations: usize) -> Option<Arc<Species>> {
        let is_enough =
            |known: &&Result<_, usize>| known.as_ref().err().is_none_or(|&tried| tried >= generations);
        let known = self.known.get(shape).filter(is_enough).cloned().unwrap_or_else(|| {
            let learnt = self.study(shape, generations).map(Arc::new).ok_or(generations);
            if self.known.len() >= MOST_KNOWN {
                self.known.clear();
            }
            self.known.insert(shape.to_vec(), learnt.clone());
            learnt
        });
        known.ok().filter(|species| species.period() <= generations)
    }

    fn table(&self, time: usize) -> &Table {
        &self.tables[(self.parity + time) % 2]
    }

    fn study(&self, shape: &[Cell], generations: usize) -> Option<Species> {
        let (mut phases, mut cells) = (vec![shape.to_vec()], 0);
        let shift = loop {
            let next = self.step(&phases[phases.len() - 1], phases.len() - 1);
            let shift = *next.first()?;
            let is_in_time = self.rule.is_in_time(phases.len() as u128);
            if is_in_time && next.iter().map(|cell| cell.plus(shift, -1)).eq(shape.iter().copied()) {
                break shift;
            }
            cells += next.len();
            if phases.len() == generations || cells > MOST_CELLS {
                return None;
            }
            phases.push(next);
        };
        let mut species = Species { phases, shift, reach: [[f64::MAX, f64::MIN]; 2], objects: Vec::new() };
        let velocity = species.velocity();
        for (time, cell) in species
            .phases
            .iter()
            .zip(0..)
            .flat_map(|(cells, time)| cells.iter().map(move |cell| (time, cell)))
        {
            for (([least, most], at), speed) in species.reach.iter_mut().zip([cell.x, cell.y]).zip(velocity) {
                let at = at as f64 - speed * f64::from(time);
                (*least, *most) = (least.min(at), most.max(at));
            }
        }
        species.objects = self.split(&species).iter().map(|object| self.code_of(object, &species)).collect();
        Some(species)
    }

    /// Clusters have a few dozen cells, for which this is quicker than loading an engine.
    fn step(&self, cells: &[Cell], time: usize) -> Vec<Cell> {
        let mut neighbourhoods = HashMap::<Cell, usize>::with_capacity(4 * cells.len());
        for cell in cells {
            // A cell is the south-eastern neighbour, and so the lowest bit, of its north-western one.
            cell.surroundings()
                .into_iter()
                .zip(0..)
                .for_each(|(other, bit)| *neighbourhoods.entry(other).or_default() |= 1 << bit);
        }
        let mut next: Vec<Cell> = neighbourhoods
            .into_iter()
            .filter(|&(_, bits)| self.table(time).get(bits))
            .map(|(cell, _)| cell)
            .collect();
        next.sort_unstable();
        next
    }

    /// The first phases of the smallest parts that would each do the same alone.
    ///
    /// A live cell goes with the cells that it touches, and with those around it a generation earlier. Parts are
    /// then joined where one of them alone would give a birth that the others prevent.
    fn split(&self, species: &Species) -> Vec<Vec<Cell>> {
        let members = species
            .phases
            .iter()
            .zip(0..)
            .flat_map(|(cells, time)| cells.iter().map(move |&cell| (time, cell)));
        let numbers: HashMap<(usize, Cell), usize> = members.clone().zip(0..).collect();
        let number = |time: usize, cell: Cell| {
            let key = if time == species.period() { (0, cell.plus(species.shift, -1)) } else { (time, cell) };
            numbers.get(&key).copied()
        };
        let mut groups = Groups::new(numbers.len());
        for (own, (time, cell)) in members.clone().enumerate() {
            let touching = cell
                .surroundings()
                .into_iter()
                .flat_map(|other| [number(time, other), number(time + 1, other)]);
            touching.flatten().for_each(|other| groups.join(own, other));
        }

        let mut seen = HashSet::new();
        let places = members.flat_map(|(time, cell)| cell.surroundings().map(|place| (time, place)));
        let staying_dead =
            places.filter(|&(time, place)| number(time + 1, place).is_none() && seen.insert((time, place)));
        let mut spots: Vec<_> = staying_dead
            .map(|(time, place)| (time, place.surroundings().map(|cell| number(time, cell))))
            .collect();
        // A birth among two parts leaves no choice. Those among more wait, since other joins may settle them.
        let mut most_parts = 2;
        while !spots.is_empty() {
            let mut has_joined = false;
            spots.retain(|(time, around)| {
                let leaders = around.map(|member| member.map(|member| groups.leader(member)));
                let mut parts: Vec<usize> = leaders.into_iter().flatten().collect();
                parts.sort_unstable();
                parts.dedup();
                let alone = |part| {
                    leaders.iter().fold(0, |bits, &leader| bits << 1 | usize::from(leader == Some(part)))
                };
                if let Some(&needy) = parts
                    .iter()
                    .find(|&&part| parts.len() <= most_parts && self.table(*time).get(alone(part)))
                {
                    groups.join(needy, parts[usize::from(parts[0] == needy)]);
                    (has_joined, most_parts) = (true, 2);
                }
                parts.len() > 1
            });
            match (has_joined, most_parts) {
                (true, _) => {}
                (false, 2) => most_parts = usize::MAX,
                (false, _) => break,
            }
        }
        let mut objects = std::collections::BTreeMap::<usize, Vec<Cell>>::new();
        species.phases[0]
            .iter()
            .enumerate()
            .for_each(|(own, &cell)| objects.entry(groups.leader(own)).or_default().push(cell));
        objects.into_values().collect()
    }

    /// An object too large for an apgcode gets Catagolue's name for such.
    fn code_of(&self, object: &[Cell], cluster: &Species) -> String {
        let pattern = Pattern::from_cells(object.iter().map(|cell| cell.wide()))
            .expect("the cells are near the origin");
        let universe = Universe {
            pattern,
            rule: self.rule.clone(),
            generation: self.parity as u128,
            ..Universe::default()
        };
        Apgcode::of(&universe).map_or_else(
            |_| match cluster.period() {
                period if cluster.shift != Cell::default() => format!("ov_q{period}"),
                1 => format!("ov_s{}", object.len()),
                period => format!("ov_p{period}"),
            },
            |code| code.to_string(),
        )
    }
}
