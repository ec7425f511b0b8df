//! Keeping the sources from other users of the machine.
//!
//! Any of them can connect to the port, but only the user who started the server sees the address
//! that it prints. So that address has a random key, and only a tab that shows it gets the sources.

use anyhow::{Result, anyhow};
use subtle::ConstantTimeEq;

#[derive(derive_more::Display)]
pub struct Key(String);

impl Key {
    pub fn random() -> Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes)
            .map_err(|error| anyhow!("cannot make a key for the address: {error}"))?;
        Ok(Self(format!("{:032x}", u128::from_le_bytes(bytes))))
    }

    /// The time that this takes does not tell how much of a guess is right.
    pub fn matches(&self, guess: &str) -> bool {
        self.0.as_bytes().ct_eq(guess.as_bytes()).into()
    }
}
