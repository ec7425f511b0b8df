//! Several sources, as one document.

use anyhow::{Result, ensure};
use life_core::{Pattern, Topology, Universe};
use life_rle::Document;

use super::Source;

/// The generation is that of the source that has no placement, or else of the first.
pub fn unite(mut sources: Vec<Source>) -> Result<Document> {
    sources.sort_by_key(|source| source.placement.is_some());
    if let [Source { placement: None, document, .. }] = &sources[..] {
        return Ok(document.clone());
    }
    let topology = shared_topology(&sources)?;
    let mut parts = Vec::new();
    for Source { document, placement, .. } in &sources {
        // A source that will be moved need not fit the grid where it is.
        let grid = if placement.is_some() { Topology::default() } else { topology };
        parts.push(document.clone().with_topology(grid).universe()?);
    }
    let mut cells = Pattern::default();
    for (Source { name, placement, .. }, part) in sources.iter().zip(&parts) {
        let (first, rule) = (&sources[0].name, parts[0].rule());
        ensure!(
            part.rule() == rule,
            "{first} has the rule {rule} and {name} has {}; choose one with --rule",
            part.rule()
        );
        ensure!(
            !rule.alternates() || part.generation() % 2 == parts[0].generation() % 2,
            "under {rule} empty space flashes, so the generations of {first} and {name} must be both even or both odd"
        );
        cells = cells.union(
            &placement.as_ref().map_or(Ok(part.pattern().clone()), |place| place.apply(part.pattern()))?,
        );
    }
    let universe =
        Universe::new(cells, parts[0].rule().clone(), topology)?.with_generation(parts[0].generation())?;
    // The name and comments of one part would be untrue of the whole, but its walls must not be forgotten.
    let described = sources.iter().find(|source| sources.len() == 1 || source.document.has_walls());
    Ok(described.map(|source| source.document.clone()).unwrap_or_default().with_universe(universe))
}

/// The one bounded grid that any of the sources has, or else the plane.
fn shared_topology(sources: &[Source]) -> Result<Topology> {
    let mut bounded = sources.iter().filter(|source| source.document.topology() != Topology::default());
    let Some(Source { name: first, document, .. }) = bounded.next() else { return Ok(Topology::default()) };
    let topology = document.topology();
    for Source { name, document, .. } in bounded {
        let other = document.topology();
        ensure!(
            other == topology,
            "{first} has the grid :{topology} and {name} has :{other}; choose one with --grid or --torus"
        );
    }
    Ok(topology)
}
