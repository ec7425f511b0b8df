use derive_more::{Add, Display, Sum};
use ethnum::U256;

/// An exact number of cells. It can count every cell that coordinates can name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Add, Sum, Display)]
pub struct Population(U256);

impl Population {
    /// The count, if it fits.
    pub fn to_u128(self) -> Option<u128> {
        self.0.try_into().ok()
    }

    pub(crate) fn times(self, factor: u32) -> Self {
        Self(self.0 * U256::from(factor))
    }

    /// `others` must be among these.
    pub(crate) fn without(self, others: Self) -> Self {
        Self(self.0 - others.0)
    }

    /// The nearest floating-point number.
    pub fn to_f64(self) -> f64 {
        self.0.as_f64()
    }
}

impl From<u128> for Population {
    fn from(count: u128) -> Self {
        Self(count.into())
    }
}
