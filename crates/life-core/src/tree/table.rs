use std::hash::BuildHasher;

use hashbrown::DefaultHashBuilder;
use hashbrown::hash_table::{Entry, HashTable};

use super::{EMPTY, Id};

/// Numbers the distinct arrays of `N` words that it is given. All zeros is number 0.
pub(super) struct Table<const N: usize> {
    items: Vec<[u32; N]>,
    ids: HashTable<Id>,
    hasher: DefaultHashBuilder,
}

impl<const N: usize> Default for Table<N> {
    fn default() -> Self {
        Self { items: vec![[0; N]], ids: HashTable::new(), hasher: DefaultHashBuilder::default() }
    }
}

impl<const N: usize> Table<N> {
    #[inline]
    pub fn get(&self, id: Id) -> &[u32; N] {
        &self.items[id as usize]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.items[..]) + self.ids.allocation_size()
    }

    pub fn intern(&mut self, item: &[u32; N]) -> Id {
        if *item == [0; N] {
            return EMPTY;
        }
        let Self { items, ids, hasher } = self;
        let rehash = |&id: &Id| hasher.hash_one(items[id as usize]);
        match ids.entry(hasher.hash_one(item), |&id| items[id as usize] == *item, rehash) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                let id = Id::try_from(items.len()).expect("memory runs out before ids do");
                items.push(*item);
                *entry.insert(id).get()
            }
        }
    }
}
