//! The formulas about what comes before a pattern.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use life_core::{Isometry, Options, Pattern, Rect, Symmetry, Universe};

use super::guess::Guess;
use crate::cells::{self, Cell};
use crate::error::{Error, Result, invalid};
use crate::problem::{Problem, local_rule};
use crate::results::Results;
use crate::sat::{Formula, Layer, Literal, Model, Question, Transitions, check_cell_count};

type Region = BTreeSet<Cell>;

/// A pattern whose past is wanted.
#[derive(Clone)]
pub struct Target {
    source: Universe,
    bounds: Rect,
    transitions: Transitions,
    /// Whether cells can be born far from any other, so that no part of the grid can be left out.
    fills_space: bool,
    guess: Guess,
    options: Options,
}

/// The first layer of a formula, which should become the source.
pub struct Ancestor {
    target: Target,
    generations: usize,
    first: Layer,
    /// Its live cells, if they are counted and are not those of `first`.
    true_cells: Option<Layer>,
}

impl Target {
    pub fn new(source: &Universe, generations: usize, options: &Options) -> Result<Self> {
        let source = source.without_marks();
        let rule = local_rule(&source)?;
        let origin = Rect::new(0, 0, 1, 1).expect("it is within the limits");
        let bounds = source.pattern().bounds().unwrap_or(origin);
        check_cell_count([bounds.width(), bounds.height()], generations as u128)?;
        let options = options.clone().threads(NonZeroUsize::MIN);
        Ok(Self {
            bounds,
            transitions: Transitions::new(&rule, source.topology()),
            fills_space: rule.next(0, 0),
            guess: Guess::new(&source, &options)?,
            source,
            options,
        })
    }

    /// The number of cells in the source's box.
    pub fn area(&self) -> u64 {
        (self.bounds.width() * self.bounds.height()) as u64
    }

    /// Offers `pattern`, once an engine has made the source of it.
    pub fn offer(&self, pattern: Pattern, generations: usize, results: &mut Results) -> Result<()> {
        let ancestor = self.source.with_pattern(pattern.clone())?;
        let ancestor = ancestor.with_generation(self.generation_before(generations))?;
        let reached = cells::later(&ancestor, generations as u128, &self.options)?;
        if reached.pattern() != self.source.pattern() {
            return Err(Error::WrongResult);
        }
        results.offer(ancestor, pattern)
    }

    /// The least margin that takes in the whole grid, if there is any.
    pub fn widest_margin(&self) -> Option<u32> {
        let (grid, own) = (self.source.topology().area()?, self.bounds);
        let gaps = [
            own.x() - grid.x(),
            own.y() - grid.y(),
            grid.right() - own.right(),
            grid.bottom() - own.bottom(),
        ];
        gaps.into_iter().max().map(|gap| gap as u32)
    }

    /// Says that a pattern within `margin` of the source's box is exactly the source after
    /// `generations`.
    pub fn ancestors(
        &self,
        generations: usize,
        margin: u32,
        problem: &Problem,
    ) -> Result<(Formula, Ancestor)> {
        let mut regions = vec![self.region(margin, generations)?];
        for index in 0..generations {
            regions.push(match self.source.topology().area() {
                Some(grid) if self.fills_space => self.whole(grid)?,
                _ => self.grown(&regions[index]),
            });
        }
        let (mut formula, first) = self.history(&regions)?;
        self.add_symmetry(&mut formula, &first, problem.symmetry)?;
        let ancestor = Ancestor {
            target: self.clone(),
            generations,
            true_cells: match problem.counts_cells() {
                true => self.true_cells(&first, generations)?,
                false => None,
            },
            first,
        };
        Ok((formula, ancestor))
    }

    /// On a finite grid whose empty space is alive, the live cells are all those that `first` lacks.
    fn true_cells(&self, first: &Layer, generations: usize) -> Result<Option<Layer>> {
        let generation = self.generation_before(generations);
        let is_inverted = self.source.rule().has_live_background(generation);
        let Some(grid) = self.source.topology().area().filter(|_| is_inverted) else {
            return Ok(None);
        };
        let cells = self.whole(grid)?.into_iter();
        Ok(Some(Layer(
            cells.map(|cell| (cell, !first.at(cell))).collect(),
        )))
    }

    /// Says that some pattern agrees with the source after `generations`, within `margin` of its
    /// box and whatever lies around that.
    pub fn any_past(&self, generations: usize, margin: u32) -> Result<Formula> {
        let mut regions = vec![self.region(margin, generations)?];
        for index in 0..generations {
            regions.push(self.grown(&regions[index]));
        }
        regions.reverse();
        Ok(self.history(&regions)?.0)
    }

    /// The source's box with a margin, which goes across the edges of a grid.
    fn region(&self, margin: u32, generations: usize) -> Result<Region> {
        let topology = self.source.topology();
        let side = |own: u128, grid: Option<u32>| {
            // Each generation has a cell more on every side, so this is their mean.
            let widest = own + 2 * u128::from(margin) + generations as u128;
            widest.min(grid.map_or(u128::MAX, u128::from))
        };
        let width = side(self.bounds.width(), topology.width());
        let height = side(self.bounds.height(), topology.height());
        check_cell_count([width, height], generations as u128)?;

        let mut region = Region::from_iter(cells::in_rect(self.bounds));
        let mut edge = region.clone();
        for _ in 0..margin.min(self.widest_margin().unwrap_or(margin)) {
            edge = &self.grown(&edge) - &region;
            region.extend(&edge);
        }
        Ok(region)
    }

    fn whole(&self, grid: Rect) -> Result<Region> {
        check_cell_count([grid.width(), grid.height()], 1)?;
        Ok(cells::in_rect(grid).collect())
    }

    fn grown(&self, region: &Region) -> Region {
        let near = region.iter().flat_map(|&cell| cells::around(cell, 1));
        near.filter_map(|cell| self.source.topology().seen_at(cell))
            .collect()
    }

    /// Has a layer for each region, of which the last is the source and each follows from the one
    /// before. Gives the first too.
    fn history(&self, regions: &[Region]) -> Result<(Formula, Layer)> {
        let mut formula = Formula::new(self.options.memory_limit());
        let last = regions.len() - 1;
        let mut layers = Vec::new();
        for (index, region) in regions.iter().enumerate() {
            let guess = Region::from_iter(self.guess.cells_before(last - index));
            let mut literal = |cell| match index == last {
                true => Literal::constant(guess.contains(cell)),
                false => formula.variable(guess.contains(cell)),
            };
            layers.push(Layer(
                region.iter().map(|cell| (*cell, literal(cell))).collect(),
            ));
        }
        let start = (self.generation_before(last) % 2) as usize;
        for (generation, pair) in (start..).zip(layers.windows(2)) {
            for (&cell, &next) in &pair[1].0 {
                self.transitions
                    .add(&mut formula, &pair[0], generation, cell, next);
                formula.check_memory()?;
            }
        }
        Ok((formula, layers.swap_remove(0)))
    }

    /// No generation is before 0, but under some rules its parity matters.
    fn generation_before(&self, generations: usize) -> u128 {
        let (own, back) = (self.source.generation(), generations as u128);
        let parity = u128::from(self.source.rule().alternates()) * ((own + back) % 2);
        own.checked_sub(back).unwrap_or(parity)
    }

    fn add_symmetry(&self, formula: &mut Formula, first: &Layer, symmetry: Symmetry) -> Result<()> {
        if symmetry == Symmetry::default() {
            return Ok(());
        }
        let (corner, size) = (
            [self.bounds.x(), self.bounds.y()],
            cells::size_of(self.bounds),
        );
        let image = |cell: Cell, isometry: Isometry| {
            cells::plus(
                cells::image_in_box(cells::minus(cell, corner), isometry, size),
                corner,
            )
        };
        let own_size = size.map(|side| side as u32);
        let mut ways = symmetry.ways_within(own_size);
        ways.retain(|(size, _)| *size == own_size);
        if ways.is_empty() {
            let [width, height] = size;
            return Err(invalid(format!(
                "the source's box is {width}x{height}, so its centre does not suit the symmetry {symmetry}"
            )));
        }
        let choices = Vec::from_iter(ways.iter().map(|_| formula.variable(false)));
        for ((_, group), &choice) in ways.iter().zip(&choices) {
            for (&cell, &literal) in &first.0 {
                for &isometry in &group[1..] {
                    formula.add([!choice, !literal, first.at(image(cell, isometry))]);
                }
            }
        }
        formula.add(choices);
        Ok(())
    }
}

impl Question for Ancestor {
    fn first_layers(&self) -> Vec<(Literal, &Layer)> {
        vec![(Literal::TRUE, &self.first)]
    }

    fn counted_layers(&self) -> Vec<(Literal, &Layer)> {
        vec![(
            Literal::TRUE,
            self.true_cells.as_ref().unwrap_or(&self.first),
        )]
    }

    fn take(&self, model: &Model, _: &mut Formula, results: &mut Results) -> Result<()> {
        let pattern = cells::to_pattern(self.first.live_cells(model))?;
        self.target.offer(pattern, self.generations, results)
    }
}
