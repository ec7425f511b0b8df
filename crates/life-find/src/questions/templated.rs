//! A pattern that fits a template.

use std::num::NonZeroUsize;

use life_core::{Options, Rule, Universe};

use crate::cells::{self, Cell};
use crate::error::{Error, Result};
use crate::problem::{Problem, local_rule, plane_under};
use crate::results::Results;
use crate::sat::{
    Formula, Layer, Literal, Means, Model, Question, SatSearch, Transitions, check_cell_count,
};
use crate::template::{Template, Value};

struct Templated {
    plane: Universe,
    layers: Vec<Layer>,
    /// For each generation, the cells that need not follow from the one before.
    freed: Vec<Vec<Cell>>,
    options: Options,
}

pub fn fitting(
    problem: &Problem,
    rule: &Rule,
    template: &Template,
    means: &Means,
) -> Result<SatSearch> {
    let size = template.size();
    check_cell_count(
        size.map(|side| side as u128),
        template.generations().len() as u128,
    )?;
    let plane = plane_under(rule)?;
    let transitions = Transitions::new(&local_rule(&plane)?, plane.topology());
    let mut formula = Formula::new(means.options.memory_limit());
    let named = Vec::from_iter((0..template.name_count()).map(|_| formula.variable(false)));

    let (mut layers, mut freed) = (Vec::<Layer>::new(), Vec::new());
    for entries in template.generations() {
        let (mut layer, mut free) = (Layer::default(), Vec::new());
        for (cell, entry) in cells::in_box(size).zip(entries) {
            let literal = match entry.value {
                Value::Known(is_alive) => Literal::constant(is_alive),
                Value::Any => formula.variable(false),
                Value::Named { index, is_negated } => named[index].is(!is_negated),
            };
            layer.0.insert(cell, literal);
            free.extend(entry.is_free.then_some(cell));
        }
        free.sort_unstable();
        if let Some(before) = layers.last() {
            for cell in cells::in_box_with_border(size) {
                if free.binary_search(&cell).is_err() {
                    transitions.add(&mut formula, before, layers.len() - 1, cell, layer.at(cell));
                    formula.check_memory()?;
                }
            }
        }
        layers.push(layer);
        freed.push(free);
    }
    let question = Templated {
        plane,
        layers,
        freed,
        options: means.options.clone().threads(NonZeroUsize::MIN),
    };
    SatSearch::new(formula, question, problem.cells.clone(), means)
}

impl Templated {
    fn generation(&self, index: usize, model: &Model) -> Result<Universe> {
        let pattern = cells::to_pattern(self.layers[index].live_cells(model))?;
        Ok(self
            .plane
            .with_pattern(pattern)?
            .with_generation(index as u128)?)
    }
}

impl Question for Templated {
    fn first_layers(&self) -> Vec<(Literal, &Layer)> {
        vec![(Literal::TRUE, &self.layers[0])]
    }

    fn take(&self, model: &Model, _: &mut Formula, results: &mut Results) -> Result<()> {
        let first = self.generation(0, model)?;
        let mut before = first.clone();
        for index in 1..self.layers.len() {
            let stepped = cells::later(&before, 1, &self.options)?;
            before = self.generation(index, model)?;
            let wrong = stepped.pattern().symmetric_difference(before.pattern());
            let is_freed = |cell: &Cell| self.freed[index].binary_search(cell).is_ok();
            if !cells::of_pattern(&wrong).iter().all(is_freed) {
                return Err(Error::WrongResult);
            }
        }
        let key = first.pattern().clone();
        results.offer(first, key)
    }
}
