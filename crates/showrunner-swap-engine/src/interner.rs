//! Numbers equal rows alike, in order of first sight.

use crate::narrow;

const EMPTY: u32 = u32::MAX;

/// Rows of one width in one allocation. A `HashMap` would keep each key apart, at several times
/// the memory, and counting is limited by how many rows fit.
pub(crate) struct Interner {
    width: usize,
    words: Vec<u32>,
    len: usize,
    /// Open addressing, at most half full.
    slots: Vec<u32>,
}

impl Interner {
    pub(crate) fn new(width: usize) -> Self {
        Self { width, words: Vec::new(), len: 0, slots: vec![EMPTY; 64] }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn row(&self, id: u32) -> &[u32] {
        &self.words[id as usize * self.width..][..self.width]
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[u32]> {
        self.words.chunks_exact(self.width)
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<u32>() * (self.words.capacity() + self.slots.capacity())
    }

    /// Forgets every row, and makes room for about `expected` new ones.
    pub(crate) fn reset(&mut self, expected: usize) {
        self.words.clear();
        self.len = 0;
        self.empty_slots((2 * expected).next_power_of_two().max(64));
    }

    pub(crate) fn intern(&mut self, row: &[u32]) -> u32 {
        let mut slot = self.first_slot(row);
        while self.slots[slot] != EMPTY {
            if self.row(self.slots[slot]).iter().zip(row).all(|(a, b)| a == b) {
                return self.slots[slot];
            }
            slot = self.next_slot(slot);
        }
        let id = narrow(self.len);
        self.slots[slot] = id;
        self.words.extend_from_slice(row);
        self.len += 1;
        if 2 * self.len > self.slots.len() {
            self.grow();
        }
        id
    }

    fn grow(&mut self) {
        self.empty_slots(2 * self.slots.len());
        for id in 0..narrow(self.len) {
            let mut slot = self.first_slot(self.row(id));
            while self.slots[slot] != EMPTY {
                slot = self.next_slot(slot);
            }
            self.slots[slot] = id;
        }
    }

    fn empty_slots(&mut self, count: usize) {
        self.slots.clear();
        self.slots.resize(count, EMPTY);
    }

    fn first_slot(&self, row: &[u32]) -> usize {
        const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
        let mix = |hash: u64, &word| (hash.rotate_left(23) ^ u64::from(word)).wrapping_mul(GOLDEN);
        (row.iter().fold(0, mix) >> 32) as usize & (self.slots.len() - 1)
    }

    fn next_slot(&self, slot: usize) -> usize {
        (slot + 1) & (self.slots.len() - 1)
    }
}
