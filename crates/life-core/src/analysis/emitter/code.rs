//! Catagolue's name for a pattern that grows linearly, such as `yl144_1_16_afb5…`.
//!
//! It has the period of the population's rhythm, and the shorter one after which its gain is the
//! same again. Then come the sums, over the longer period, of the first three powers of the gain over
//! the shorter. The last two of those are hashed.

use md5::{Digest, Md5};

use crate::analysis::rhythm::{Rhythm, gains};
use crate::engine::{Budget, Engine};
use crate::model::{Stop, Universe};

/// The rhythm of `machine` is known to divide `period`.
pub(super) fn of(machine: &Universe, period: usize, budget: &mut Budget) -> Result<String, Stop> {
    budget.check_memory(3 * period * Rhythm::BYTES_FOR_A_GENERATION)?;
    let mut stepper = budget.load(Engine::Sparse, machine)?;
    let mut populations = Vec::new();
    for time in 0..3 * period as u128 {
        budget.advance(&mut *stepper, machine.generation + time)?;
        populations.push(stepper.population().to_f64() as i64);
    }
    let period = Rhythm::of(&populations).map_or(period, |rhythm| rhythm.period);

    let by_phase: Vec<i64> = gains(&populations, period).take(period).collect();
    let repeats = |&step: &usize| {
        period.is_multiple_of(step) && gains(&by_phase, step).all(|change| change == 0)
    };
    let step = (1..=period).find(repeats).expect("the period itself does");
    // apgsearch sums in 32 bits.
    let [sum, squares, cubes] = [1, 2, 3].map(|power| {
        let gains = gains(&populations, step).take(period);
        let powers = gains.map(|gain| (gain as i32).wrapping_pow(power));
        powers.fold(0, i32::wrapping_add)
    });
    let hash = u128::from_be_bytes(Md5::digest(format!("{squares}#{cubes}")).into());
    Ok(format!("yl{period}_{step}_{sum}_{hash:032x}"))
}
