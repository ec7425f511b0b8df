//! The cells on the card, in bands of rows that each fit a storage binding.

use std::ops::Range;

use wgpu::{BindGroup, Buffer, BufferUsages, CommandEncoder};

use super::card::Card;
use super::layout::{self, HALO, Unit};
use super::plan::Plan;
use super::shader::Shader;
use crate::engine::rows;
use crate::model::{Error, Pattern, Rect};

/// Cells go to and from the card in pieces of this size. wgpu stages them in a heap that is 256 MB
/// on many cards.
const MOST_TRANSFER_BYTES: usize = 16 << 20;

pub(super) struct Grid {
    pub plan: Plan,
    pub bands: Vec<Band>,
    /// Which buffer of each band is current.
    pub side: usize,
    /// A buffer cannot be copied to itself, so halos go through this.
    transit: Buffer,
}

pub(super) struct Band {
    pub rows: Range<usize>,
    /// Each has the rows and a halo. The group of the same index reads it and writes the other.
    buffers: [Buffer; 2],
    pub groups: [BindGroup; 2],
}

impl Grid {
    /// An empty grid. The kernels that measure it add to `totals`.
    pub fn new(plan: Plan, card: &Card, shader: &Shader, totals: &Buffer) -> Result<Self, Error> {
        let band = |top: usize| {
            let rows = top..plan.height().min(top + plan.band_height);
            let bytes = (rows.len() + 2 * HALO) * plan.row_bytes();
            let buffer = || card.buffer(bytes, BufferUsages::STORAGE);
            let buffers = [buffer()?, buffer()?];
            let extent = card.buffer(16, BufferUsages::UNIFORM)?;
            let words = [rows.start as u32, rows.len() as u32];
            card.queue
                .write_buffer(&extent, 0, bytemuck::cast_slice(&words));
            let group = |side: usize| {
                shader.bind(card, [&extent, &buffers[side], &buffers[1 - side], totals])
            };
            Ok(Band {
                rows,
                groups: [0, 1].map(group),
                buffers,
            })
        };
        let tops = (0..plan.height()).step_by(plan.band_height);
        Ok(Self {
            bands: tops.map(band).collect::<Result<_, Error>>()?,
            side: 0,
            transit: card.buffer(HALO * plan.row_bytes(), BufferUsages::empty())?,
            plan,
        })
    }

    /// The band that has a row, and where in its buffers the row is.
    fn find(&self, row: usize) -> (&Band, usize) {
        let band = &self.bands[row / self.plan.band_height];
        (band, row - band.rows.start + HALO)
    }

    fn bytes_in(&self, rows: usize) -> u64 {
        (rows * self.plan.row_bytes()) as u64
    }

    /// The rows from `first` on that are in one band, and are sent or fetched together.
    fn piece_from(&self, first: usize) -> Range<usize> {
        let most_rows = (MOST_TRANSFER_BYTES / self.plan.row_bytes()).max(1);
        let (band, _) = self.find(first);
        first..band.rows.end.min(first + most_rows)
    }

    /// Where in a piece the units of one of its rows are, without the two that lie beyond the edges.
    fn units_of(&self, row: usize) -> Range<usize> {
        let first = row * self.plan.stride() + 1;
        first..first + self.plan.units()
    }

    pub fn upload(&self, card: &Card, pattern: &Pattern) -> Result<(), Error> {
        let area = self.plan.area;
        let mut piece = 0..0;
        while piece.end < self.plan.height() {
            piece = self.piece_from(piece.end);
            let [top, bottom] = [piece.start, piece.end].map(|row| area.y() + row as i128);
            let part = Rect::from_edges(area.x(), top, area.right(), bottom);
            let mut units = vec![Unit::default(); piece.len() * self.plan.stride()];
            rows::for_each(pattern, part, |row, bits| {
                layout::scatter(bits, &mut units[self.units_of(row)])
            });
            let (band, place) = self.find(piece.start);
            card.queue.write_buffer(
                &band.buffers[self.side],
                self.bytes_in(place),
                bytemuck::cast_slice(&units),
            );
            // Waiting frees the copy that is on its way.
            card.submit(|_| {});
            card.wait()?;
        }
        Ok(())
    }

    /// After a fault, rows are left empty and [`Card::check`] fails.
    pub fn download(&self, card: &Card) -> Pattern {
        let mut units: Vec<Unit> = Vec::new();
        let mut piece = 0..0;
        rows::pattern_of(self.plan.area, |row, bits| {
            if row == piece.end {
                piece = self.piece_from(row);
                let (band, place) = self.find(row);
                let bytes = self.bytes_in(place)..self.bytes_in(place + piece.len());
                units = card
                    .read(&band.buffers[self.side], bytes)
                    .unwrap_or_default();
            }
            let Some(units) = units.get(self.units_of(row - piece.start)) else {
                return false;
            };
            layout::gather(units, self.plan.width(), bits);
            true
        })
    }

    /// Fills a band's halo from the rows that are seen there. Past a dead edge it stays empty.
    pub fn fetch_halo(&self, band: &Band, encoder: &mut CommandEncoder) {
        let height = self.plan.height() as isize;
        let below = HALO + band.rows.len();
        for halo in [0..HALO, below..below + HALO] {
            let mut place = halo.start;
            while place < halo.end {
                let seen = (band.rows.start + place) as isize - HALO as isize;
                let (source, first) = self.find(seen.rem_euclid(height) as usize);
                let rows = (HALO + source.rows.len() - first).min(halo.end - place);
                if self.plan.wraps || (0..height).contains(&seen) {
                    let [from, to] = [source, band].map(|band| &band.buffers[self.side]);
                    let size = self.bytes_in(rows);
                    encoder.copy_buffer_to_buffer(
                        from,
                        self.bytes_in(first),
                        &self.transit,
                        0,
                        size,
                    );
                    encoder.copy_buffer_to_buffer(&self.transit, 0, to, self.bytes_in(place), size);
                }
                place += rows;
            }
        }
    }
}
