//! Numbers for the squares of space that are in use, so that their cells can be kept in vectors.

use hashbrown::HashMap;

/// A square's column and row.
pub(super) type Key = (i128, i128);

/// The slot that stands in for all missing squares. It is always empty.
pub(super) const MISSING: usize = 0;

pub(super) struct Slots {
    /// The square in each slot, or `None` while it is spare.
    keys: Vec<Option<Key>>,
    by_key: HashMap<Key, usize>,
    spare: Vec<usize>,
}

impl Slots {
    pub fn new() -> Self {
        Self {
            keys: vec![None],
            by_key: HashMap::new(),
            spare: Vec::new(),
        }
    }

    /// How many there are, with the spare ones.
    pub fn count(&self) -> usize {
        self.keys.len()
    }

    pub fn key_of(&self, slot: usize) -> Option<Key> {
        self.keys[slot]
    }

    pub fn in_use(&self) -> impl Iterator<Item = (usize, Key)> {
        let keys = self.keys.iter().enumerate();
        keys.filter_map(|(slot, key)| Some((slot, (*key)?)))
    }

    pub fn find(&self, key: Key) -> usize {
        self.by_key.get(&key).copied().unwrap_or(MISSING)
    }

    /// Gives a missing square a spare slot, or else the next new one.
    pub fn add(&mut self, key: Key) -> usize {
        let slot = self.spare.pop().unwrap_or_else(|| {
            self.keys.push(None);
            self.keys.len() - 1
        });
        self.keys[slot] = Some(key);
        self.by_key.insert(key, slot);
        slot
    }

    pub fn remove(&mut self, key: Key) {
        let slot = self.by_key.remove(&key).expect("it is in use");
        self.keys[slot] = None;
        self.spare.push(slot);
    }
}
