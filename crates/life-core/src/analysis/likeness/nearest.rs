//! Laying one pattern over another that differs, so as to show few differences.

use super::{Comparison, Mapping, UpTo};
use crate::engine::Budget;
use crate::model::rule::Isometry;
use crate::model::{Rect, Stop, Universe};

/// Of larger patterns, only one placing is tried.
const MOST_BYTES: u64 = 1 << 20;

pub(super) fn other_cells(
    [first, second]: &[Universe; 2],
    up_to: UpTo,
    isometries: &[Isometry],
    budget: &mut Budget,
) -> Result<Comparison, Stop> {
    let (ours, theirs) = (&first.pattern, &second.pattern);
    // Their differences take a copy of each, and up to as much again.
    let bytes = ours.bytes() + theirs.bytes();
    budget.check_memory(bytes as usize / 2)?;
    let mut placings = Vec::new();
    if let (Some(from), Some(to)) = (ours.bounds(), theirs.bounds()) {
        for &isometry in isometries {
            let Some(square) = isometry.on_the_square() else {
                continue;
            };
            let turned = ours.turned_within(square, from);
            let shifts = match turned.bounds() {
                Some(cells) if up_to.shift => corner_to_corner(cells, to).to_vec(),
                _ => vec![[0; 2]],
            };
            for [dx, dy] in shifts {
                let image = turned.translated(dx, dy).ok();
                placings.extend(image.map(|image| (Mapping::new(isometry, [dx, dy]), image)));
            }
            if bytes > MOST_BYTES {
                placings.truncate(1);
                break;
            }
        }
    }
    let mut tried = Vec::new();
    if placings.is_empty() {
        placings.push((Mapping::default(), ours.clone()));
    }
    for (mapping, image) in placings {
        budget.poll()?;
        tried.push((mapping, image.changes(theirs), image));
    }
    let best = tried
        .into_iter()
        .min_by_key(|(_, differences, _)| differences.population());
    let (nearest, differences, image) = best.expect("one was tried");
    Ok(Comparison::OtherCells {
        nearest,
        image: image.into(),
        differences: differences.into(),
    })
}

/// The shifts that bring each corner of `from` to the same corner of `to`.
fn corner_to_corner(from: Rect, to: Rect) -> [[i128; 2]; 4] {
    let [left, right] = [to.x() - from.x(), to.right() - from.right()];
    let [top, bottom] = [to.y() - from.y(), to.bottom() - from.bottom()];
    [[left, top], [right, top], [left, bottom], [right, bottom]]
}
