//! The array that several threads write their boards into.

use std::sync::Mutex;

/// Threads seldom meet in a piece of this many bytes, and its lock costs little beside it.
const PIECE: usize = 1 << 14;

pub(super) struct Frames<'a> {
    pieces: Vec<Mutex<&'a mut [u8]>>,
}

impl<'a> Frames<'a> {
    pub fn new(bytes: &'a mut [u8]) -> Self {
        Self {
            pieces: bytes.chunks_mut(PIECE).map(Mutex::new).collect(),
        }
    }

    pub fn write(&self, mut offset: usize, mut states: &[u8]) {
        while !states.is_empty() {
            let mut piece = self.pieces[offset / PIECE]
                .lock()
                .expect("no writer panics");
            let start = offset % PIECE;
            let (now, later) = states.split_at(states.len().min(PIECE - start));
            piece[start..][..now.len()].copy_from_slice(now);
            offset += now.len();
            states = later;
        }
    }
}
