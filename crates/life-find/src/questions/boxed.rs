//! A still life, an oscillator or a spaceship in a box.

use std::collections::BTreeSet;

use life_core::Topology;

use super::symmetry_breaking;
use crate::cells::{self, Cell, REACH};
use crate::error::Result;
use crate::problem::Problem;
use crate::repeater::Judge;
use crate::results::Results;
use crate::room::Room;
use crate::sat::{
    Aim, Formula, Layer, Literal, Means, Model, Question, SatSearch, Transitions, check_cell_count,
};

struct Boxed {
    cases: Vec<Case>,
    judge: Judge,
}

struct Case {
    room: Room,
    is_chosen: Literal,
    /// The parity of the first generation.
    start: usize,
    /// One period, and then the first generation again after its move.
    layers: Vec<Layer>,
}

pub fn in_box(
    problem: &Problem,
    rooms: &[Room],
    judge: &Judge,
    means: &Means,
) -> Result<SatSearch> {
    let mut formula = Formula::new(means.options.memory_limit());
    let transitions = Transitions::new(&judge.rule, Topology::default());
    let mut cases: Vec<Case> = Vec::new();
    for room in rooms {
        check_cell_count(room.size.map(|side| side as u128), judge.period as u128)?;
        // An oscillator fits its box from any generation on, but a ship may fit from an odd one
        // only.
        let starts = if room.shift == [0, 0] {
            1
        } else {
            judge.rule_period()
        };
        for start in 0..starts {
            let case = Case::new(&mut formula, room.clone(), start, judge.period);
            case.add_transitions(&mut formula, &transitions, judge)?;
            case.add_life(&mut formula, judge);
            case.break_symmetry(&mut formula, judge, problem, means.aim);
            for other in &cases {
                formula.add([!case.is_chosen, !other.is_chosen]);
            }
            cases.push(case);
        }
    }
    formula.add(cases.iter().map(|case| case.is_chosen));
    let judge = judge.clone();
    SatSearch::new(
        formula,
        Boxed { cases, judge },
        problem.cells.clone(),
        means,
    )
}

impl Case {
    fn new(formula: &mut Formula, room: Room, start: usize, period: usize) -> Self {
        let mut layers = Vec::new();
        for generation in 0..period {
            let mut layer = Layer::default();
            for cell in cells::in_box(room.size) {
                if generation > 0 || room.contains(cells::plus(cell, room.shift)) {
                    let alike = layer.0.entry(room.representative(cell));
                    let literal = *alike.or_insert_with(|| formula.variable(false));
                    layer.0.insert(cell, literal);
                }
            }
            layers.push(layer);
        }
        let moved = layers[0]
            .0
            .iter()
            .map(|(&cell, &literal)| (cells::plus(cell, room.shift), literal));
        layers.push(Layer(moved.collect()));
        Self {
            room,
            is_chosen: formula.variable(false),
            start,
            layers,
        }
    }

    fn add_transitions(
        &self,
        formula: &mut Formula,
        transitions: &Transitions,
        judge: &Judge,
    ) -> Result<()> {
        let is_symmetry_kept = self.room.is_kept_by(judge);
        let mut places = Vec::from_iter(cells::in_box_with_border(self.room.size));
        places.retain(|&cell| !is_symmetry_kept || self.room.representative(cell) == cell);
        for (generation, pair) in (self.start..).zip(self.layers.windows(2)) {
            for &cell in &places {
                transitions.add(formula, &pair[0], generation, cell, pair[1].at(cell));
                formula.check_memory()?;
            }
        }
        Ok(())
    }

    /// Says that there are cells exactly if the case is chosen, and that they need the whole
    /// period.
    fn add_life(&self, formula: &mut Formula, judge: &Judge) {
        let first = &self.layers[0];
        formula.add(first.literals().chain([!self.is_chosen]));
        for literal in first.literals() {
            formula.add([!literal, self.is_chosen]);
        }
        for parts in prime_factors(judge.period) {
            let shorter = judge.period / parts;
            let can_split_move = self
                .room
                .shift
                .iter()
                .all(|cells| cells % parts as i128 == 0);
            if !can_split_move || !shorter.is_multiple_of(judge.rule_period()) {
                continue;
            }
            let shift = self.room.shift.map(|cells| cells / parts as i128);
            let mut pairs = BTreeSet::new();
            for (&cell, &later) in &self.layers[shorter].0 {
                pairs.insert((first.at(cells::minus(cell, shift)), later));
            }
            let changes = pairs
                .into_iter()
                .map(|(now, later)| formula.differing(now, later));
            let changes = Vec::from_iter(changes);
            formula.add(changes.into_iter().chain([!self.is_chosen]));
        }
    }

    fn break_symmetry(&self, formula: &mut Formula, judge: &Judge, problem: &Problem, aim: Aim) {
        if aim == Aim::Example {
            return symmetry_breaking::anchor(formula, &self.layers, &self.room, self.is_chosen);
        }
        symmetry_breaking::centre(formula, &self.layers, &self.room);
        // The first phase is not free to choose if it is the one that is counted, or that must fit.
        let is_phase_free = self.room.shift == [0, 0] && !problem.counts_cells();
        let phases = &self.layers[..if is_phase_free { judge.period } else { 1 }];
        let phases = Vec::from_iter(phases.iter().step_by(judge.rule_period()));
        let turns = Vec::from_iter(self.room.isometries_to(&self.room, judge));
        symmetry_breaking::put_first(formula, &phases, &turns, &self.room);
    }

    /// The groups of cells that never come near each other, over the whole period.
    fn clusters(&self, model: &Model) -> Vec<BTreeSet<Cell>> {
        let live = self.layers.iter().flat_map(|layer| layer.live_cells(model));
        let mut left: BTreeSet<Cell> = live.collect();
        let mut clusters = Vec::new();
        while let Some(seed) = left.pop_first() {
            let mut cluster = BTreeSet::new();
            let mut edge = vec![seed];
            while let Some(cell) = edge.pop() {
                cluster.insert(cell);
                // A spark can be far from the cells that will make it again.
                let moved = [cells::plus, cells::minus].map(|along| along(cell, self.room.shift));
                let near = cells::around(cell, REACH).chain(moved);
                edge.extend(near.filter(|other| left.remove(other)));
            }
            clusters.push(cluster);
        }
        clusters
    }

    /// Any other model with this cluster, and nothing near it, is only that and some other objects.
    fn rule_out(&self, cluster: &BTreeSet<Cell>, model: &Model, formula: &mut Formula) {
        let near = cluster.iter().flat_map(|&cell| cells::around(cell, REACH));
        let halo: BTreeSet<Cell> = near.filter(|cell| !cluster.contains(cell)).collect();
        let mut literals = BTreeSet::from_iter(cluster.iter().map(|&cell| self.layers[0].at(cell)));
        for layer in &self.layers {
            literals.extend(halo.iter().map(|&cell| layer.at(cell)));
        }
        formula.add(model.ruled_out(literals));
    }
}

impl Question for Boxed {
    fn first_layers(&self) -> Vec<(Literal, &Layer)> {
        self.cases
            .iter()
            .map(|case| (case.is_chosen, &case.layers[0]))
            .collect()
    }

    fn counted_layers(&self) -> Vec<(Literal, &Layer)> {
        let mut counted = Vec::new();
        for case in &self.cases {
            let phases = match case.room.shift {
                [0, 0] => self.judge.rule_period(),
                _ => self.judge.period,
            };
            counted.extend(
                case.layers[..phases]
                    .iter()
                    .map(|layer| (case.is_chosen, layer)),
            );
        }
        counted
    }

    fn take(&self, model: &Model, formula: &mut Formula, results: &mut Results) -> Result<()> {
        let chosen = self.cases.iter().find(|case| model.holds(case.is_chosen));
        let case = chosen.expect("a clause says so");
        self.judge.offer_objects(
            &case.layers[0].live_cells(model),
            case.start,
            case.room.shift,
            |phases| case.room.has_symmetric(phases),
            results,
        )?;
        let clusters = case.clusters(model);
        if clusters.len() > 1 {
            for cluster in &clusters {
                case.rule_out(cluster, model, formula);
            }
        }
        Ok(())
    }
}

fn prime_factors(number: usize) -> impl Iterator<Item = usize> {
    let is_prime = |factor: &usize| (2..*factor).all(|smaller| !factor.is_multiple_of(smaller));
    (2..=number)
        .filter(move |factor| number.is_multiple_of(*factor))
        .filter(is_prime)
}
