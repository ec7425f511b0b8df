//! A pattern as pixels, and as a PNG file.

use std::io::Write;

pub use csscolorparser::Color;
use life_core::{Rect, Rule, Universe};
use life_rle::bitmap;

use super::hexagons::Hexagons;
use super::{caption, colours};
use crate::{Error, Result};

const MAX_PIXELS: u128 = 100_000_000;
const DEFAULT_SIZE: u32 = 800;
const LARGEST_DEFAULT_CELL: u128 = 20;
/// Smaller cells would be mostly grid.
const SMALLEST_CELL_WITH_LINES: u128 = 6;

/// A palette by density runs from the background at 0 to the most crowded square at this index.
const DENSEST: u8 = 58;
/// The faintest shade, so that a lone glider shows at any scale.
const FAINTEST: f32 = 0.3;

#[derive(Default)]
pub struct Style {
    pub scale: Scale,
    /// Whether there are lines between the cells. By default there are when the cells are large
    /// enough.
    pub grid_lines: Option<bool>,
    pub colour: Option<Color>,
    /// By default it is the rule's own where states are shown, or else dark blue. It is white for
    /// cells that would be lost on that blue.
    pub background: Option<Color>,
    /// By default it is close to the background.
    pub line_colour: Option<Color>,
    pub is_hexagonal: bool,
    /// Whether the generation is written below the cells.
    pub has_caption: bool,
}

#[derive(Clone, Copy, Default)]
pub enum Scale {
    /// It fits 800 pixels, with cells of at most 20.
    #[default]
    Modest,
    /// The most pixels along the longer side. A larger pattern is shaded by density.
    Fit(u32),
    /// The pixels along the side of a cell.
    Cell(u32),
}

impl Scale {
    pub fn chosen(size: Option<u32>, cell_size: Option<u32>) -> Self {
        let chosen = cell_size.map(Self::Cell).or(size.map(Self::Fit));
        chosen.unwrap_or_default()
    }
}

/// Where cells lie in a picture, and their colours.
pub struct Layout {
    view: Rect,
    /// A square of the picture stands for 2^`zoom` cells each way.
    zoom: u8,
    /// The squares across and down.
    pub squares: [usize; 2],
    /// The pixels along a square's side, with the line on its left or top.
    pub scale: usize,
    pub has_lines: bool,
    /// Red, green, blue and opacity. If there are lines, the last is theirs.
    pub palette: Vec<[u8; 4]>,
    /// The colour of a live cell.
    pub ink: [u8; 4],
    /// Whether the palette is by state, and not by density.
    shows_states: bool,
    is_hexagonal: bool,
    /// The rows of pixels below the cells, if there is a caption.
    pub caption_rows: usize,
    /// The palette index of each shade of its letters.
    caption_shades: Vec<u8>,
}

impl Layout {
    pub fn new(view: Rect, rule: &Rule, style: &Style) -> Result<Self> {
        let shear = |rows: u128| if style.is_hexagonal { rows / 2 } else { 0 };
        let (zoom, scale) =
            style.zoom_and_scale([view.width() + shear(view.height()), view.height()]);
        let has_lines = match style.grid_lines {
            Some(is_wanted) => is_wanted && scale >= 2,
            None => scale >= SMALLEST_CELL_WITH_LINES,
        };
        let squares = [view.width(), view.height()].map(|cells| cells.div_ceil(1 << zoom));
        let [width, height] = [squares[0] + shear(squares[1]), squares[1]]
            .map(|squares| squares.saturating_mul(scale));
        let caption_rows = style.caption_rows(width.max(height));
        let height = height.saturating_add(caption_rows);
        if width.saturating_mul(height) > MAX_PIXELS {
            return Err(Error::TooManyPixels { width, height });
        }

        let background = style.background_under(rule);
        let ink = colours::ink(style.colour.or(colours::ink_for(background)));
        let blend = |share: f32| background.interpolate_rgb(&ink, share).to_rgba8();
        let by_state = style.colours_of_states(rule, background);
        let shows_states = by_state.is_some() || zoom == 0;
        let mut palette = vec![background.to_rgba8()];
        match by_state {
            Some(colours) => palette.extend(colours),
            None if zoom == 0 => palette.push(blend(1.0)),
            None => {
                palette.extend((1..=DENSEST).map(|at| blend(f32::from(at) / f32::from(DENSEST))))
            }
        }
        // With nearly 256 states, a caption has to do with the first, and then there are no lines.
        let mut caption_shades = vec![0];
        for shade in (1..=caption::SHADES).filter(|_| style.has_caption) {
            let share = f32::from(shade) / f32::from(caption::SHADES);
            if palette.len() < 255 {
                caption_shades.push(palette.len() as u8);
                palette.push(blend(share));
            } else {
                caption_shades.push(u8::from(share >= 0.5));
            }
        }
        let has_lines = has_lines && palette.len() < 256;
        if has_lines {
            palette.push(style.line_colour.map_or(blend(0.1), |line| line.to_rgba8()));
        }
        Ok(Self {
            view,
            zoom,
            squares: squares.map(|count| count as usize),
            scale: scale as usize,
            has_lines,
            shows_states,
            palette,
            ink: ink.to_rgba8(),
            is_hexagonal: style.is_hexagonal,
            caption_rows: caption_rows as usize,
            caption_shades,
        })
    }

    /// The width and height in pixels, with any caption.
    pub fn size(&self) -> [usize; 2] {
        let side = |squares| squares * self.scale + usize::from(self.has_lines);
        let [width, height] = self
            .hexagons()
            .map_or(self.squares.map(side), Hexagons::size);
        [width, height + self.caption_rows]
    }

    pub(super) fn hexagons(&self) -> Option<Hexagons> {
        self.is_hexagonal.then_some(Hexagons {
            columns: self.squares[0],
            rows: self.squares[1],
            scale: self.scale,
        })
    }

    /// Whether each pixel is a cell of two states, and is dark if that is alive.
    fn is_a_board(&self) -> bool {
        let is_to_scale = self.scale == 1 && self.zoom == 0 && !self.is_hexagonal;
        let has_colours = matches!(
            self.palette[..],
            [dead, live] if !colours::is_dark_on_paper(dead) && colours::is_dark_on_paper(live)
        );
        is_to_scale && has_colours && self.caption_rows == 0
    }

    fn line_index(&self) -> u8 {
        (self.palette.len() - 1) as u8
    }

    pub fn line_colour(&self) -> [u8; 4] {
        self.palette[usize::from(self.line_index())]
    }

    /// The palette index of each square, row by row.
    pub fn shades(&self, universe: &Universe) -> Vec<u8> {
        let cells = universe.true_pattern();
        if self.shows_states {
            super::states_to_show(&cells, universe.rule(), self.view, self.zoom)
        } else {
            levels(&cells.shades(self.view, self.zoom), DENSEST)
        }
    }

    /// The palette index of each pixel, row by row.
    pub fn pixels(&self, universe: &Universe) -> Vec<u8> {
        let shades = self.shades(universe);
        let mut pixels = match self.hexagons() {
            Some(hexagons) => hexagons.pixels(&shades, self.has_lines.then(|| self.line_index())),
            None if self.scale == 1 => shades,
            None => self.enlarged(&shades),
        };
        if self.caption_rows > 0 {
            let text = caption::text_for(universe.generation());
            let shades = caption::draw(&text, [self.size()[0], self.caption_rows]).into_iter();
            pixels.extend(shades.map(|shade| self.caption_shades[usize::from(shade)]));
        }
        pixels
    }

    fn enlarged(&self, shades: &[u8]) -> Vec<u8> {
        let [width, height] = self.size();
        let line = usize::from(self.has_lines);
        let mut pixels = vec![self.line_index(); width * (height - self.caption_rows)];
        let bands = pixels.chunks_exact_mut(width * self.scale);
        for (band, shades) in bands.zip(shades.chunks(self.squares[0])) {
            let (first, others) = band[line * width..].split_at_mut(width);
            for (square, &shade) in first.chunks_exact_mut(self.scale).zip(shades) {
                square[line..].fill(shade);
            }
            for row in others.chunks_exact_mut(width) {
                row.copy_from_slice(first);
            }
        }
        pixels
    }

    /// Red, green and blue for each index.
    fn colours(&self) -> Vec<u8> {
        self.palette
            .iter()
            .flat_map(|colour| &colour[..3])
            .copied()
            .collect()
    }
}

impl Style {
    /// For so many cells across and down: the cells along a square's side as a power of 2, and its
    /// pixels.
    fn zoom_and_scale(&self, [columns, rows]: [u128; 2]) -> (u8, u128) {
        let (pixels, largest_cell) = match self.scale {
            Scale::Cell(pixels) => return (0, pixels.into()),
            Scale::Fit(pixels) => (pixels.into(), u128::MAX),
            Scale::Modest => (DEFAULT_SIZE.into(), LARGEST_DEFAULT_CELL),
        };
        let height = u128::saturating_sub(pixels, self.caption_rows(pixels)).max(1);
        let cells_in_a_pixel = columns.div_ceil(pixels).max(rows.div_ceil(height));
        // One pixel is left for the last line of the grid.
        let cell = ((pixels - 1) / columns).min((height - 1) / rows);
        let zoom = cells_in_a_pixel.next_power_of_two().ilog2() as u8;
        (zoom, cell.clamp(1, largest_cell))
    }

    fn caption_rows(&self, longer_side: u128) -> u128 {
        if self.has_caption {
            caption::rows_for(longer_side)
        } else {
            0
        }
    }

    /// A rule's own colours are made for its own background, so that takes the default's place.
    fn background_under(&self, rule: &Rule) -> Color {
        let own = match colours::of_live_states(rule, None) {
            Some(_) => colours::background_of(rule),
            None => colours::DEFAULT_BACKGROUND,
        };
        let is_default = own == colours::DEFAULT_BACKGROUND;
        let own = match self.colour {
            Some(ink) if is_default && colours::is_nearly_black(ink.to_rgba8()) => [u8::MAX; 3],
            _ => own,
        };
        match self.background {
            // An unseen background must not tint what is blended with it.
            Some(Color { a: 0.0, .. }) => Color {
                a: 0.0,
                ..colours::ink(self.colour)
            },
            chosen => chosen.unwrap_or(solid(own).into()),
        }
    }

    /// From state 1 on. A colour that was chosen is never changed.
    fn colours_of_states(&self, rule: &Rule, background: Color) -> Option<Vec<[u8; 4]>> {
        let [red, green, blue, opacity] = background.to_rgba8();
        let mut states = colours::of_live_states(rule, self.colour)?;
        let chosen = usize::from(self.colour.is_some());
        for state in states.iter_mut().skip(chosen).filter(|_| opacity > 0) {
            *state = colours::visible_on([red, green, blue], *state);
        }
        Some(states.into_iter().map(solid).collect())
    }
}

fn solid([red, green, blue]: [u8; 3]) -> [u8; 4] {
    [red, green, blue, u8::MAX]
}

/// Densities as levels from 0 for no cell at all to `brightest` for the most crowded square.
pub fn levels(densities: &[f32], brightest: u8) -> Vec<u8> {
    // Numbers that are not negative sort as their bits do, and comparing those is many times
    // quicker.
    let bits = densities.iter().map(|density| density.to_bits());
    let most = f32::from_bits(bits.max().unwrap_or(0));
    let level = |density: f32| {
        f32::from(brightest) * (FAINTEST + (1.0 - FAINTEST) * (density / most).sqrt()) + 0.5
    };
    densities
        .iter()
        .map(|&density| {
            if density > 0.0 {
                level(density) as u8
            } else {
                0
            }
        })
        .collect()
}

pub fn write_png(universe: &Universe, layout: &Layout, output: &mut dyn Write) -> Result<()> {
    let [width, height] = layout.size();
    let mut encoder = png::Encoder::new(output, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(layout.colours());
    let opacities = layout.palette.iter().map(|colour| colour[3]);
    encoder.set_trns(opacities.collect::<Vec<_>>());
    let mut writer = encoder.write_header()?;
    if !layout.is_a_board() {
        writer.write_chunk(png::chunk::ChunkType(bitmap::NOT_A_BOARD), &[])?;
    }
    writer.write_image_data(&layout.pixels(universe))?;
    Ok(writer.finish()?)
}
