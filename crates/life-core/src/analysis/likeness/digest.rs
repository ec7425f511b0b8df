use crate::engine::{Budget, Options};
use crate::model::{Error, Residue, Stop, Universe};

/// The first primitive root from the digits of the golden ratio.
const TEXT_BASE: Residue = Residue::new(16180339887498948482045868343656381177);

/// A hash of a pattern with its rule and grid, which is equal for its shifted copies and for those
/// that are turned in a way that the rule treats alike. It prints as 32 hexadecimal digits.
///
/// It is the same in every release. It does not withstand someone who sets out to make two collide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display)]
#[display("{_0:032x}")]
pub struct Digest(u128);

impl Digest {
    /// It is `None` if `should_stop`, which is asked only of a large pattern, says to.
    pub fn of(
        universe: &Universe,
        options: &Options,
        mut should_stop: impl FnMut() -> bool,
    ) -> Result<Option<Self>, Error> {
        match Self::within(universe, &mut Budget::new(options, &mut should_stop)) {
            Ok(digest) => Ok(Some(digest)),
            Err(Stop::Failed(error)) => Err(error),
            Err(_) => Ok(None),
        }
    }

    fn within(universe: &Universe, budget: &mut Budget) -> Result<Self, Stop> {
        let Universe { pattern, rule, .. } = universe;
        let mut setting = rule.lasting_name(budget)?;
        if !universe.topology.is_plane() {
            setting += &format!(":{}", universe.topology);
        }
        if rule.has_live_background(universe.generation) {
            setting += " inverted";
        }
        let mut lowest = u128::MAX;
        for isometry in rule.symmetries(budget)? {
            let imprint = pattern.imprint(isometry, budget)?;
            let parity = if rule.allows_shift(imprint.corner) {
                ""
            } else {
                " odd"
            };
            let text = setting.bytes().chain(parity.bytes());
            let hash = text.fold(imprint.sum, |hash, byte| {
                hash * TEXT_BASE + Residue::new(byte.into())
            });
            lowest = lowest.min(hash.get());
        }
        Ok(Self(lowest))
    }
}
