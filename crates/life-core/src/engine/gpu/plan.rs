//! How a grid is cut up for a card: into bands, and each band into strips for its threads.

use super::card::Card;
use super::layout::{COLUMNS, HALO, Unit};
use crate::model::topology::Edges;
use crate::model::{Error, Rect, check_memory};

/// The threads in a workgroup.
pub(super) const THREADS: usize = 64;
/// Even a slow card steps a band long before a desktop's watchdog fires. A card idles at the end of
/// each band, so one with memory of its own, which is far quicker, gets larger ones.
const MOST_BAND_BYTES: u64 = 128 << 20;
const MOST_DISCRETE_BAND_BYTES: u64 = 1 << 30;
/// A thread also steps a halo for its strip, so strips are as tall as leaves the card this many
/// threads.
const THREADS_TO_FILL_A_CARD: usize = 1 << 15;
const SHORTEST_STRIP: usize = 16;
const TALLEST_STRIP: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub area: Rect,
    pub wraps: bool,
    /// The last band may have fewer rows.
    pub band_height: usize,
}

impl Plan {
    /// A card without memory of its own may take `memory` bytes of the processor's.
    pub fn new(area: Rect, edges: Edges, card: &Card, memory: u64) -> Result<Self, Error> {
        let whole = Self {
            area,
            wraps: edges == Edges::PLAIN_TORUS,
            band_height: area.height() as usize,
        };
        let bytes = 2 * whole.row_bytes() as u128 * (whole.height() + 2 * HALO) as u128;
        if !card.is_discrete {
            check_memory("this grid, at two bits a cell,", bytes, memory)?;
        }

        let limits = card.device.limits();
        let band_bytes = if card.is_discrete {
            MOST_DISCRETE_BAND_BYTES
        } else {
            MOST_BAND_BYTES
        };
        let band_bytes = band_bytes
            .min(limits.max_storage_buffer_binding_size)
            .min(limits.max_buffer_size);
        let most_threads = limits.max_compute_workgroups_per_dimension as usize * THREADS;
        let most_rows = (band_bytes as usize / whole.row_bytes())
            .min(most_threads)
            .saturating_sub(2 * HALO);
        if most_rows == 0 || whole.units() > most_threads {
            return Err(Error::Gpu(
                "this grid is too wide for the card; use the dense engine".into(),
            ));
        }
        let bands = whole.height().div_ceil(most_rows);
        Ok(Self {
            band_height: whole.height().div_ceil(bands),
            ..whole
        })
    }

    pub fn width(&self) -> usize {
        self.area.width() as usize
    }

    pub fn height(&self) -> usize {
        self.area.height() as usize
    }

    /// The units that hold the cells of a row.
    pub fn units(&self) -> usize {
        self.width().div_ceil(COLUMNS)
    }

    /// The units from one row to the next.
    pub fn stride(&self) -> usize {
        self.units() + 2
    }

    pub fn row_bytes(&self) -> usize {
        self.stride() * size_of::<Unit>()
    }

    pub fn is_one_band(&self) -> bool {
        self.band_height == self.height()
    }

    /// The rows that one thread steps.
    pub fn strip_height(&self) -> usize {
        let rows = self.units() * self.band_height / THREADS_TO_FILL_A_CARD;
        rows.clamp(SHORTEST_STRIP, TALLEST_STRIP)
            .next_multiple_of(2)
    }

    /// One for each unit of each strip, in a band of so many rows.
    pub fn threads_for(&self, rows: usize) -> usize {
        self.units() * rows.div_ceil(self.strip_height())
    }
}
