//! Going through the models of one formula.

use std::collections::VecDeque;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use life_core::Options;
use web_time::Instant;

use super::counting::at_least;
use super::cubes::Cubes;
use super::formula::{Formula, Literal, Model};
use super::solver::{Aim, Solver};
use super::transition::Layer;
use crate::error::{Result, check_size};
use crate::method::{Ending, Method, Progress, SLICE};
use crate::results::Results;

/// The most that the cells times the highest population that is counted to may be.
const MOST_COUNTING: u128 = 1 << 23;

/// What a search may use.
#[derive(Clone)]
pub struct Means {
    pub options: Options,
    pub program: Option<PathBuf>,
    pub aim: Aim,
}

impl Means {
    /// For one of several searches that are in memory at once.
    pub fn shared_by(self, searches: u64) -> Self {
        let share = self.options.memory_limit() / searches;
        let options = self.options.memory(share);
        Self { options, ..self }
    }

    fn solver(&self, cases: &[Literal]) -> Box<dyn Solver> {
        match &self.program {
            #[cfg(not(target_family = "wasm"))]
            Some(path) => Box::new(super::program::Program::new(path.clone())),
            _ => Box::new(Cubes::new(cases, self.aim, &self.options)),
        }
    }
}

/// Finds out only whether a formula has a model.
pub struct Satisfiability {
    formula: Formula,
    solver: Box<dyn Solver>,
}

impl Satisfiability {
    pub fn new(formula: Formula, means: &Means) -> Self {
        let solver = means.solver(&[Literal::TRUE]);
        Self { formula, solver }
    }

    /// Works for a slice of time, and gives the answer if it has one.
    pub fn advance(&mut self) -> Result<Option<bool>> {
        let answers = self.solver.advance(&self.formula, &[])?;
        let has_model = !answers.models.is_empty();
        Ok((has_model || answers.is_exhausted).then_some(has_model))
    }

    pub fn share_done(&self) -> Option<f64> {
        self.solver.share_done()
    }
}

/// What the variables of a formula mean.
pub trait Question: Send {
    /// The first generation in each case, with the literal that chooses that case. Exactly one of
    /// those literals is true, and the other cases have no live cells.
    fn first_layers(&self) -> Vec<(Literal, &Layer)>;

    /// The layers of which one must have the population that is wanted, each with its case.
    fn counted_layers(&self) -> Vec<(Literal, &Layer)> {
        self.first_layers()
    }

    /// Offers the results that are in `model`. It may add clauses that rule out other models with
    /// nothing new.
    fn take(&self, model: &Model, formula: &mut Formula, results: &mut Results) -> Result<()>;
}

pub struct SatSearch {
    formula: Formula,
    question: Box<dyn Question>,
    solver: Box<dyn Solver>,
    /// The cells of the first generation.
    distinctive: Vec<Literal>,
    /// What the formula allows, and the unary population of each counted layer.
    allowed_cells: RangeInclusive<usize>,
    populations: Vec<(Literal, Vec<Literal>)>,
    unread_models: VecDeque<Model>,
    is_exhausted: bool,
}

impl SatSearch {
    pub fn new(
        formula: Formula,
        question: impl Question + 'static,
        cells: RangeInclusive<usize>,
        means: &Means,
    ) -> Result<Self> {
        let (cases, layers): (Vec<Literal>, Vec<&Layer>) =
            question.first_layers().into_iter().unzip();
        let mut distinctive = Vec::from_iter(layers.into_iter().flat_map(Layer::literals));
        distinctive.retain(|literal| !literal.is_constant());
        distinctive.sort_unstable();
        distinctive.dedup();
        let solver = means.solver(&cases);
        let mut search = Self {
            formula,
            question: Box::new(question),
            solver,
            distinctive,
            allowed_cells: 0..=usize::MAX,
            populations: Vec::new(),
            unread_models: VecDeque::new(),
            is_exhausted: false,
        };
        search.allow_only(cells)?;
        search.formula.sums = Default::default();
        search.formula.check_memory()?;
        Ok(search)
    }

    /// Narrows the range of populations.
    fn allow_only(&mut self, cells: RangeInclusive<usize>) -> Result<()> {
        if cells == self.allowed_cells {
            return Ok(());
        }
        let (least, most) = (*cells.start(), *cells.end());
        // Without an upper limit, a count was cut off at the lower one.
        if *self.allowed_cells.end() == usize::MAX {
            self.count_cells(if most == usize::MAX { least } else { most + 1 })?;
        }
        let mut choices = Vec::new();
        for (case, population) in &self.populations {
            let choice = self.formula.variable(false);
            self.formula.add([!choice, *case]);
            self.formula.add([!choice, at_least(population, least)]);
            let too_many = at_least(population, most.saturating_add(1));
            self.formula.add([!choice, !too_many]);
            choices.push(choice);
        }
        self.formula.add(choices);
        self.allowed_cells = cells;
        Ok(())
    }

    fn count_cells(&mut self, digits: usize) -> Result<()> {
        let layers = self.question.counted_layers();
        let counting = |layer: &Layer| (layer.0.len() * digits.min(layer.0.len())) as u128;
        let counting = layers.iter().map(|(_, layer)| counting(layer)).sum();
        check_size(counting, "steps in counting its cells", MOST_COUNTING)?;
        self.populations.clear();
        for (case, layer) in layers {
            let cells = Vec::from_iter(layer.literals());
            self.populations
                .push((case, self.formula.count(&cells, digits)));
        }
        Ok(())
    }

    pub fn share_done(&self) -> Option<f64> {
        self.solver.share_done()
    }
}

impl Method for SatSearch {
    fn advance(
        &mut self,
        results: &mut Results,
        _: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Ending>> {
        if self.unread_models.is_empty() && !self.is_exhausted {
            self.allow_only(results.cells())?;
            self.formula.check_memory()?;
            let answers = self.solver.advance(&self.formula, &self.distinctive)?;
            self.unread_models = answers.models.into();
            self.is_exhausted = answers.is_exhausted;
        }
        let deadline = Instant::now() + SLICE;
        while let Some(model) = self.unread_models.pop_front() {
            self.question.take(&model, &mut self.formula, results)?;
            self.formula
                .add(model.ruled_out(self.distinctive.iter().copied()));
            if results.are_enough() || Instant::now() >= deadline {
                return Ok(None);
            }
        }
        Ok(self.is_exhausted.then_some(Ending::Exhausted))
    }

    fn progress(&self) -> Progress {
        Progress {
            stage: format!("solving {} clauses", self.formula.clause_count()),
            share: self.share_done(),
        }
    }

    fn write_dimacs(&self, output: &mut dyn Write) -> Result<()> {
        let mut legend = String::from(
            "c A line \"c cell X Y N\" says that cell X,Y of the first generation is alive if the\n\
             c literal N is true. A cell that has no true literal is dead.\n",
        );
        for (_, layer) in self.question.first_layers() {
            for ([x, y], Literal(number)) in &layer.0 {
                legend += &format!("c cell {x} {y} {number}\n");
            }
        }
        output.write_all(legend.as_bytes())?;
        Ok(self.formula.write_dimacs(output)?)
    }
}
