//! The rotations and reflections that leave a rule as it is.

use super::isometry::Isometry;
use super::truth_table::{CENTRE, Neighbourhood, TruthTable};
use super::{Family, RangeRule, Rule};
use crate::model::{Meter, Stop};

impl Rule {
    /// Whether every quarter turn and reflection of a pattern does the same as the pattern. It
    /// is never said of a table or of a longer range.
    pub fn is_isotropic(&self) -> bool {
        !matches!(self.family, Family::Range(_) | Family::Table(_))
            && Isometry::of_the_square()
                .all(|isometry| preserves(isometry, &self.table(), Neighbourhood::MOORE))
    }

    /// The degrees of the smallest turn that keeps each cell's neighbours beside it: 60 on a
    /// hexagonal grid, 180 on a triangular one, and else 90.
    pub fn smallest_turn(&self) -> u16 {
        let keeps = |isometry, neighbourhood| preserves(isometry, &self.table(), neighbourhood);
        // A MAP of all nine cells can spell a hexagonal rule too.
        let acts_as_hexagons = || {
            Isometry::of_the_hexagon().all(|isometry| keeps(isometry, Neighbourhood::HEXAGONAL))
                && !keeps(Isometry::square(false, 1), Neighbourhood::MOORE)
        };
        if self.is_triangular() {
            180
        } else if self.is_hexagonal() || acts_as_hexagons() {
            60
        } else {
            90
        }
    }

    /// The rotations and reflections of a pattern that do the same as the pattern, from the
    /// identity. They are the hexagon's if it has more of those than of the square's.
    pub(crate) fn symmetries(&self, meter: &mut Meter) -> Result<Vec<Isometry>, Stop> {
        let own = match &self.family {
            Family::Table(rule) => Some(rule.function.imprint(Isometry::IDENTITY, meter)?),
            _ => None,
        };
        let table = self.table();
        let mut among = |isometries: Vec<Isometry>, neighbourhood| {
            let mut kept = Vec::new();
            for isometry in isometries {
                let is_kept = match &self.family {
                    Family::Range(rule) => preserves_weights(isometry, rule, meter)?,
                    Family::Table(rule) => Some(rule.function.imprint(isometry, meter)?) == own,
                    _ => preserves(isometry, &table, neighbourhood),
                };
                kept.extend(is_kept.then_some(isometry));
            }
            Ok::<_, Stop>(kept)
        };
        let square = among(Isometry::of_the_square().collect(), Neighbourhood::MOORE)?;
        if square.len() == 8 || self.is_triangular() {
            return Ok(square);
        }
        let hexagonal = among(
            Isometry::of_the_hexagon().collect(),
            Neighbourhood::HEXAGONAL,
        )?;
        Ok(if hexagonal.len() > square.len() {
            hexagonal
        } else {
            square
        })
    }

    /// Whether a pattern does the same when it is moved so.
    pub(crate) fn allows_shift(&self, [dx, dy]: [i128; 2]) -> bool {
        !self.is_triangular() || (dx + dy) % 2 == 0
    }

    fn is_triangular(&self) -> bool {
        matches!(&self.family, Family::Range(rule) if rule.is_triangular())
    }
}

/// Whether `table` looks only at `neighbourhood`, and does the same to each arrangement and to its
/// image.
fn preserves(isometry: Isometry, table: &TruthTable, neighbourhood: Neighbourhood) -> bool {
    let image_of_bit: [usize; 9] = std::array::from_fn(|bit| {
        if (neighbourhood.0 | CENTRE) >> bit & 1 == 0 {
            return 0;
        }
        let [x, y] = isometry.apply([1 - bit as i64 % 3, 1 - bit as i64 / 3]);
        1 << (3 * (1 - y) + (1 - x))
    });
    (0..512).all(|cells| {
        let image = (0..9)
            .map(|bit| (cells >> bit & 1) * image_of_bit[bit])
            .sum();
        table.get(image) == table.get(cells)
    })
}

fn preserves_weights(
    isometry: Isometry,
    rule: &RangeRule,
    meter: &mut Meter,
) -> Result<bool, Stop> {
    let reach = i64::from(rule.reach());
    // On a triangular grid, every other cell sees its neighbours upside down.
    let flips: &[i64] = if rule.is_triangular() { &[1, -1] } else { &[1] };
    for flip in flips {
        let weight = |[x, y]: [i64; 2]| rule.weight(x as i32, (flip * y) as i32);
        for y in -reach..=reach {
            meter.spend(reach as usize)?;
            if (-reach..=reach).any(|x| weight([x, y]) != weight(isometry.apply([x, y]))) {
                return Ok(false);
            }
        }
    }
    Ok(true)
}
