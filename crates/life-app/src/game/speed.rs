use std::fmt;
use std::time::Duration;

/// The shortest delay that the speed keys give. Past it, the steps grow.
const FRAME: Duration = Duration::from_micros(15_625 * 2);
const SLOWEST: Duration = Duration::from_secs(1);
const LARGEST_EXPONENT: u8 = 100;

/// A step of 2^`exponent` generations after each `delay`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speed {
    pub delay: Duration,
    exponent: u8,
}

impl Default for Speed {
    fn default() -> Self {
        Self::every(SLOWEST / 8)
    }
}

impl Speed {
    pub fn every(delay: Duration) -> Self {
        Self { delay, exponent: 0 }
    }

    /// One generation a second, made faster `level` times.
    pub fn at_level(level: u8) -> Self {
        (0..level).fold(Self::every(SLOWEST), |speed, _| speed.faster())
    }

    pub fn generations(self) -> u128 {
        1 << self.exponent
    }

    pub fn faster(self) -> Self {
        if self.delay > FRAME {
            return Self::every(FRAME.max(self.delay / 2));
        }
        Self {
            exponent: LARGEST_EXPONENT.min(self.exponent + 1),
            ..self
        }
    }

    pub fn slower(self) -> Self {
        match self.exponent.checked_sub(1) {
            Some(exponent) => Self { exponent, ..self },
            None => Self::every(
                self.delay
                    .saturating_mul(2)
                    .clamp(FRAME, SLOWEST.max(self.delay)),
            ),
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exponent {
            0 if self.delay > SLOWEST => {
                let delay = humantime::format_duration(self.delay);
                write!(formatter, "1 gen in {delay}")
            }
            0 if self.delay.is_zero() => formatter.write_str("full speed"),
            0 => {
                let rate = (10.0 / self.delay.as_secs_f64()).round() / 10.0;
                write!(formatter, "{rate} gen/s")
            }
            1..=10 => write!(formatter, "steps of {}", self.generations()),
            exponent => write!(formatter, "steps of 2^{exponent}"),
        }
    }
}
