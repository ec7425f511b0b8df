//! Arithmetic modulo the prime 2^127 − 1, for hashes that are polynomials.
//!
//! Such a hash of a whole can be had from those of its parts, however it is cut up.

use std::ops::{Add, Mul, Sub};

use ethnum::U256;

const PRIME: u128 = (1 << 127) - 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Residue(u128);

impl Residue {
    pub const ONE: Self = Self(1);

    pub const fn new(number: u128) -> Self {
        let folded = (number & PRIME) + (number >> 127);
        Self(if folded >= PRIME {
            folded - PRIME
        } else {
            folded
        })
    }

    pub fn get(self) -> u128 {
        self.0
    }

    /// It must not be 0.
    pub fn power(self, exponent: i128) -> Self {
        let exponent = exponent.rem_euclid(PRIME as i128 - 1);
        let mut power = Self::ONE;
        for bit in (0..i128::BITS - exponent.leading_zeros()).rev() {
            power = power * power;
            if exponent >> bit & 1 == 1 {
                power = power * self;
            }
        }
        power
    }
}

impl Add for Residue {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.0 + other.0)
    }
}

impl Sub for Residue {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.0 + (PRIME - other.0))
    }
}

impl Mul for Residue {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let (high, low) = (U256::new(self.0) * U256::new(other.0)).into_words();
        // 2^128 is 2.
        Self::new(low) + Self::new(high << 1)
    }
}
