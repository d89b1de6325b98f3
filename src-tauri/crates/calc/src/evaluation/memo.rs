//! Work that the formulas of one calculation would otherwise repeat.

use std::{cell::RefCell, hash::Hash};

use rustc_hash::FxHashMap;

/// How many values one memo holds at most.
const BUDGET: usize = 1 << 21;

/// Forgets everything when it is full: what matters comes back at once.
pub struct Memo<K, V>(RefCell<(FxHashMap<K, V>, usize)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::new((FxHashMap::default(), 0)))
    }
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    pub fn get(&self, key: &K) -> Option<V> {
        self.0.borrow().0.get(key).cloned()
    }

    /// `size` is how many values it holds.
    pub fn keep(&self, key: K, value: V, size: usize) {
        if self.0.borrow().1 + size > BUDGET {
            self.clear();
        }
        let (entries, total) = &mut *self.0.borrow_mut();
        entries.insert(key, value);
        *total += size + 4;
    }

    pub fn clear(&self) {
        self.0.take();
    }
}
