//! A set of states: a row of whole words for each zone, and in it a bit for each order.
//! With five tiles there are 120 orders:
//!
//! ```text
//! word     0         1           2         3           4
//! orders   0 to 63   64 to 119   0 to 63   64 to 119   0 to 63 ...
//!          '------ zone 0 -----' '------ zone 1 -----' '-- zone 2
//! ```

use crate::layouts::Layouts;
use crate::orders::Order;
use judgekit::memory::Table;

/// For each byte, the places of its bits and then zeros, and how many bits it has.
static BITS: [([Order; 8], u8); 256] = {
    let (mut table, mut index) = ([([0; 8], 0); 256], 0);
    while index < 256 * 8 {
        let (byte, place) = (index / 8, index % 8);
        if (byte >> place) & 1 == 1 {
            table[byte].0[table[byte].1 as usize] = place as Order;
            table[byte].1 += 1;
        }
        index += 1;
    }
    table
};

pub struct StateSet {
    pub row_length: usize,
    words: Table<u64>,
}

impl StateSet {
    pub fn empty(layouts: &Layouts) -> Self {
        let row_length = layouts.orders.count.div_ceil(64);
        let length = layouts.zones.len() * row_length;
        Self { row_length, words: Table::zeroed(length, length).expect("memory for a table") }
    }

    #[inline(always)]
    pub fn bit(&self, zone: usize, order: Order) -> usize {
        zone * self.row_length * 64 + usize::from(order)
    }

    #[inline(always)]
    pub fn prefetch(&self, bit: usize) {
        self.words.prefetch(bit / 64);
    }

    #[inline(always)]
    pub fn has(&self, bit: usize) -> bool {
        (self.words[bit / 64] >> (bit % 64)) & 1 == 1
    }

    pub fn contains(&self, zone: usize, order: Order) -> bool {
        self.has(self.bit(zone, order))
    }

    pub fn row(&self, zone: usize) -> &[u64] {
        &self.words[zone * self.row_length..][..self.row_length]
    }

    pub fn row_mut(&mut self, zone: usize) -> &mut [u64] {
        &mut self.words[zone * self.row_length..][..self.row_length]
    }
}

pub fn insert(row: &mut [u64], order: Order) {
    row[usize::from(order) / 64] |= 1 << (order % 64);
}

pub fn insert_all(row: &mut [u64], others: &[u64]) {
    row.iter_mut().zip(others).for_each(|(word, other)| *word |= other);
}

/// Lists a row's orders at the start of `room`. It goes a byte at a time, because a loop over the
/// bits would end where the processor cannot guess.
pub fn list_orders<'a>(row: &[u64], room: &'a mut [Order]) -> &'a [Order] {
    let mut length = 0;
    for (index, word) in row.iter().enumerate().filter(|&(_, &word)| word != 0) {
        for (offset, byte) in word.to_le_bytes().into_iter().enumerate() {
            let (first, (places, count)) =
                ((64 * index + 8 * offset) as Order, BITS[usize::from(byte)]);
            room[length..length + 8].copy_from_slice(&places.map(|place| first + place));
            length += usize::from(count);
        }
    }
    &room[..length]
}
