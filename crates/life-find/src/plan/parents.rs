//! Looking for parents in ever wider margins, and between those for a proof that there are none.

use std::io::Write;

use life_core::{Symmetry, Universe};

use crate::error::{Error, Result, invalid};
use crate::method::{Ending, Method, Progress};
use crate::problem::Problem;
use crate::questions::Target;
use crate::results::Results;
use crate::sat::{Means, SatSearch, Satisfiability};

/// Under some rules only an infinite pattern can be a parent, so the widening must end somewhere.
const WIDEST_MARGIN: u32 = 32;
/// The slices that the first margin gets, before a wider one is tried. Each later one gets twice as
/// many. A wider margin has all the parents of a narrower one, and proving that there are none can
/// take far longer than finding one with more room.
const FIRST_PATIENCE: u64 = 8;
/// A large board gets one more slice for each so many cells.
const CELLS_TO_A_SLICE: u64 = 100;

pub struct Parents {
    problem: Problem,
    target: Target,
    generations: usize,
    means: Means,
    margin: u32,
    may_widen: bool,
    /// Whether the answer is about all the parents in a margin, which is then the first that has
    /// any.
    must_see_all: bool,
    stage: Stage,
    patience: u64,
    slices_in_stage: u64,
    /// The generations and the margin of each check for an orphan that is still to be made.
    checks: Vec<(usize, u32)>,
}

enum Stage {
    Finding(Box<SatSearch>),
    /// An orphan is a box of cells that has no past, whatever lies around it. This looks so many
    /// generations back.
    CheckingForAnOrphan(usize, Box<Satisfiability>),
}

impl Parents {
    pub fn new(
        problem: &Problem,
        source: &Universe,
        generations: usize,
        margin: Option<u32>,
        means: Means,
    ) -> Result<Self> {
        if generations == 0 {
            return Err(invalid("a parent is at least 1 generation earlier"));
        }
        let target = Target::new(source, generations, &means.options)?;
        let must_see_all = problem.wants_fewest || problem.count.is_none();
        let whole_grid = target.widest_margin().filter(|_| must_see_all);
        let first_margin = margin.or(whole_grid).unwrap_or(1);
        let patience = FIRST_PATIENCE + target.area() * generations as u64 / CELLS_TO_A_SLICE;
        let mut checks = vec![(generations, 0), (1, 0)];
        checks.dedup();
        Ok(Self {
            stage: finding(problem, &target, generations, first_margin, &means)?,
            problem: problem.clone(),
            target,
            generations,
            means,
            margin: first_margin,
            may_widen: margin.is_none(),
            must_see_all,
            patience,
            slices_in_stage: 0,
            checks,
        })
    }

    fn has_whole_grid(&self) -> bool {
        self.target
            .widest_margin()
            .is_some_and(|widest| self.margin >= widest)
    }

    /// Whether the present margin is the one that the answer is about.
    fn is_last_margin(&self, results: &Results) -> bool {
        !self.may_widen || self.has_whole_grid() || self.must_see_all && !results.found().is_empty()
    }

    fn next_stage(&mut self, results: &Results) -> Result<Option<Ending>> {
        self.slices_in_stage = 0;
        if !results.found().is_empty() {
            self.checks.clear();
        }
        if let Some((generations, margin)) = self.checks.pop() {
            let formula = self.target.any_past(generations, margin)?;
            let check = Box::new(Satisfiability::new(formula, &self.means));
            self.stage = Stage::CheckingForAnOrphan(generations, check);
            return Ok(None);
        }
        if self.is_last_margin(results) {
            let was_any_wanted =
                !self.problem.limits_cells() && self.problem.symmetry == Symmetry::default();
            let has_none = was_any_wanted && self.has_whole_grid() && results.found().is_empty();
            return Ok(Some(match has_none && self.generations == 1 {
                true => Ending::GardenOfEden,
                false => Ending::Exhausted,
            }));
        }
        let tried = self.margin;
        let gave_up = Ending::GaveUp(format!("the margin was widened to {tried}"));
        if tried >= WIDEST_MARGIN {
            return Ok(Some(gave_up));
        }
        self.margin = WIDEST_MARGIN.min(tried + 1 + tried / 3);
        self.patience = self.patience.saturating_mul(2);
        self.checks.push((self.generations, tried));
        match finding(
            &self.problem,
            &self.target,
            self.generations,
            self.margin,
            &self.means,
        ) {
            Ok(stage) => self.stage = stage,
            Err(Error::TooLarge { .. }) => return Ok(Some(gave_up)),
            Err(error) => return Err(error),
        }
        Ok(None)
    }
}

fn finding(
    problem: &Problem,
    target: &Target,
    generations: usize,
    margin: u32,
    means: &Means,
) -> Result<Stage> {
    let (formula, question) = target.ancestors(generations, margin, problem)?;
    let search = SatSearch::new(formula, question, problem.cells.clone(), means)?;
    Ok(Stage::Finding(Box::new(search)))
}

impl Method for Parents {
    fn advance(
        &mut self,
        results: &mut Results,
        should_stop: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Ending>> {
        let may_move_on = !self.must_see_all && !self.is_last_margin(results);
        let found_before = results.found().len();
        self.slices_in_stage += 1;
        let is_over = match &mut self.stage {
            Stage::Finding(search) => {
                let is_exhausted = search.advance(results, should_stop)?.is_some();
                if results.found().len() != found_before {
                    self.slices_in_stage = 0;
                }
                is_exhausted || may_move_on && self.slices_in_stage > self.patience
            }
            Stage::CheckingForAnOrphan(generations, check) => match check.advance()? {
                Some(false) if *generations == 1 => return Ok(Some(Ending::GardenOfEden)),
                Some(false) => return Ok(Some(Ending::Exhausted)),
                Some(true) => true,
                None => self.slices_in_stage > self.patience,
            },
        };
        if is_over && !results.are_enough() {
            return self.next_stage(results);
        }
        Ok(None)
    }

    fn progress(&self) -> Progress {
        let (stage, share) = match &self.stage {
            Stage::Finding(search) => (
                format!("trying a margin of {}", self.margin),
                search.share_done(),
            ),
            Stage::CheckingForAnOrphan(_, check) => (
                "checking that it has a past at all".into(),
                check.share_done(),
            ),
        };
        Progress { stage, share }
    }

    fn margin(&self) -> Option<u32> {
        (!self.has_whole_grid()).then_some(self.margin)
    }

    fn write_dimacs(&self, output: &mut dyn Write) -> Result<()> {
        let (formula, question) =
            self.target
                .ancestors(self.generations, self.margin, &self.problem)?;
        SatSearch::new(formula, question, self.problem.cells.clone(), &self.means)?
            .write_dimacs(output)
    }
}
