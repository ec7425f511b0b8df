//! The period of a population that repeats, or that keeps gaining the same.

use std::num::Wrapping;

/// Any large odd number will do.
const HASH_BASE: Wrapping<i64> = Wrapping(0x5851_f42d_4c95_7f2d);

/// The generations after which a population always has the same gain. If what is put out changes in
/// population, that gain depends on the phase in which the period starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rhythm {
    pub period: usize,
    /// The sum of the gains from each phase.
    total_gain: i64,
    pub is_even: bool,
}

impl Rhythm {
    /// What a generation takes in the list of populations, and in the list that is made from that
    /// here.
    pub const BYTES_FOR_A_GENERATION: usize = 24;

    /// The one with the shortest period, if `populations` show that at least three times.
    pub fn of(populations: &[i64]) -> Option<Self> {
        // A polynomial hash is linear, so three of them rule out nearly every wrong period at once.
        let mut prefixes = vec![Wrapping(0)];
        for &population in populations {
            prefixes.push(prefixes[prefixes.len() - 1] * HASH_BASE + Wrapping(population));
        }
        let may_fit = |&period: &usize| {
            let length = populations.len() - 2 * period;
            let scale = Wrapping(HASH_BASE.0.wrapping_pow(length as u32));
            let hash = |first: usize| prefixes[first + length] - prefixes[first] * scale;
            hash(0) + hash(2 * period) == hash(period) + hash(period)
        };
        let fits = |&period: &usize| {
            let gains = gains(populations, period);
            gains.clone().zip(gains.skip(period)).all(|(a, b)| a == b)
        };
        let period = (1..=populations.len() / 3).filter(may_fit).find(fits)?;
        let mut phases = gains(populations, period).take(period);
        Some(Self {
            period,
            total_gain: phases.clone().sum(),
            is_even: phases.all(|gain| gain == populations[period] - populations[0]),
        })
    }

    /// The mean gain in a generation.
    pub fn rate(self) -> f64 {
        self.total_gain as f64 / (self.period as f64).powi(2)
    }

    /// The mean gain in the fewest periods over which it is whole, and the generations of those.
    pub fn mean_gain(self) -> (u128, u128) {
        let (total, period) = (self.total_gain.unsigned_abs().into(), self.period as u128);
        let common = num_integer::gcd(total, period);
        (total / common, period * period / common)
    }
}

/// The gain over `period` from each generation in turn.
pub(super) fn gains(populations: &[i64], period: usize) -> impl Iterator<Item = i64> + Clone {
    let pairs = populations.iter().zip(&populations[period..]);
    pairs.map(|(before, after)| after - before)
}

/// Whether `populations` swing about one level, as the sum of many short rhythms does. Those of
/// chaos wander.
pub(super) fn is_level(populations: &[i64]) -> bool {
    let mean = |part: &[i64]| part.iter().sum::<i64>() as f64 / part.len() as f64;
    let level = mean(populations);
    let distances = populations
        .iter()
        .map(|&cells| (cells as f64 - level).abs());
    let swing = distances.sum::<f64>() / populations.len() as f64;
    let mut quarters = populations.chunks(populations.len().div_ceil(4));
    quarters.all(|quarter| (mean(quarter) - level).abs() <= swing / 4.0)
}
