//! Several sources, as one document.

use life_core::{Rule, Topology, Universe};
use life_rle::Document;

use super::LazyUnion;
use super::placement::{Placement, Runner};
use crate::{Error, Result};

pub struct Source {
    pub name: String,
    pub document: Document,
    pub placement: Option<Placement>,
}

/// The generation is that of the source that has no placement, or else of the first.
pub fn unite(mut sources: Vec<Source>, runner: &dyn Runner) -> Result<Document> {
    sources.sort_by_key(|source| source.placement.is_some());
    if let [
        Source {
            placement: None,
            document,
            ..
        },
    ] = &sources[..]
    {
        return Ok(document.clone());
    }
    let grids = sources
        .iter()
        .map(|source| (&*source.name, source.document.topology()));
    let topology = shared_topology(grids)?;
    let mut parts = Vec::new();
    for Source {
        document,
        placement,
        ..
    } in &sources
    {
        // A source that will be moved need not fit the grid where it is.
        let grid = if placement.is_some() {
            Topology::default()
        } else {
            topology
        };
        parts.push(document.clone().with_topology(grid).universe()?);
    }

    let named_parts = sources.iter().map(|source| &*source.name).zip(&parts);
    let rule = shared_rule(named_parts)?;
    let mut cells = LazyUnion::default();
    // A dead mark of one source must not hide a live cell of another.
    let mut live_cells = LazyUnion::default();
    // Where empty space is alive, a board has its true cells and a pattern file the dead ones. The
    // first source decides what empty space is, and patterns are then placed on a board as they look.
    let is_a_board = sources[0].document.has_true_cells();
    let mut boards = LazyUnion::default();
    for (source, part) in sources.iter().zip(&parts) {
        let placed = match &source.placement {
            Some(placement) => placement.apply(part, runner)?,
            None if is_a_board => part.true_pattern(),
            None => part.pattern().clone(),
        };
        let is_inverted = topology.area().is_some() && rule.has_live_background(part.generation());
        if is_inverted && (is_a_board || source.document.has_true_cells()) {
            boards = boards.union(&placed.into());
            continue;
        }
        if rule.has_marks() {
            live_cells = live_cells.union(&placed.in_odd_states().into());
        }
        cells = cells.union(&placed.into());
    }
    let mut universe = Universe::new(cells.union(&live_cells).cells(), rule, topology)?
        .with_generation(parts[0].generation())?;
    if topology.area().is_some() && universe.rule().has_live_background(universe.generation()) {
        let below = if is_a_board {
            Default::default()
        } else {
            universe.true_pattern()
        };
        universe = universe.with_true_pattern(below.union(&boards.cells()))?;
    }

    // The name and comments of one part would be untrue of the whole.
    let text = match &sources[..] {
        [only] => only.document.clone(),
        _ => Document::default().with_sources(sources.iter().map(|source| &source.document)),
    };
    Ok(text.with_universe(universe))
}

/// The rule of these named parts, of which there is at least one. Their cells must mean the same,
/// but one may have marks that another lacks.
pub fn shared_rule<'a>(mut parts: impl Iterator<Item = (&'a str, &'a Universe)>) -> Result<Rule> {
    let (first_name, first) = parts.next().expect("there is a part");
    let mut rule = first.rule();
    for (name, part) in parts {
        let names = || [first_name, name].map(Into::into);
        if part.rule().without_marks() != rule.without_marks() {
            return Err(Error::RulesDiffer {
                names: names(),
                rules: Box::new([first.rule().clone(), part.rule().clone()]),
            });
        }
        if rule.alternates() && first.generation() % 2 != part.generation() % 2 {
            return Err(Error::ParitiesDiffer {
                names: names(),
                rule: Box::new(rule.clone()),
            });
        }
        if part.rule().states() > rule.states() {
            rule = part.rule();
        }
    }
    Ok(rule.clone())
}

/// The one bounded grid that is among these named ones, or else the plane.
pub fn shared_topology<'a>(grids: impl Iterator<Item = (&'a str, Topology)>) -> Result<Topology> {
    let mut bounded = grids.filter(|&(_, grid)| grid != Topology::default());
    let Some((name, grid)) = bounded.next() else {
        return Ok(Topology::default());
    };
    match bounded.find(|&(_, other)| other != grid) {
        None => Ok(grid),
        Some((other_name, other)) => Err(Error::GridsDiffer {
            names: [name, other_name].map(Into::into),
            grids: [grid, other],
        }),
    }
}
