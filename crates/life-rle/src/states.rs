//! From the numbered states of a file's cells to those of the rule that will run them.

use life_core::Rule;

use crate::error::Fault;

#[derive(Clone, Copy, PartialEq)]
pub enum States {
    Two,
    /// Marked cells in states up to this one, for a two-state rule. The odd states are alive.
    Marked(u32),
    /// MCell colours live cells by their age, so every state but 0 is alive.
    Ages,
    /// The states up to this one are kept as they are.
    Many(u32),
}

impl States {
    pub fn of(rule: &Rule) -> Self {
        match rule.states() {
            2 => Self::Two,
            states => Self::Many(u32::from(states) - 1),
        }
    }

    /// `at` is where the state was written.
    pub fn state_for(self, state: u32, at: &str) -> Result<u8, Fault<'_>> {
        match self {
            Self::Ages => Ok((state > 0).into()),
            Self::Two if state <= 1 => Ok(state as u8),
            Self::Two => Err(Fault::new(
                at,
                format!("this is state {state}, which a two-state rule does not have"),
            )),
            Self::Marked(last) if state <= last => Ok((state % 2) as u8),
            Self::Many(last) if state <= last => Ok(state as u8),
            Self::Marked(last) | Self::Many(last) => Err(Fault::new(
                at,
                format!("this is state {state}, and the rule's last is {last}"),
            )),
        }
    }
}
