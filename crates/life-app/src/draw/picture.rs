//! A pattern as pixels, and as a PNG file.

use std::io::Write;

pub use csscolorparser::Color;
use life_core::{Rect, Rule, Universe};

use super::colours;
use super::hexagons::Hexagons;
use crate::{Error, Result};

const MAX_PIXELS: u128 = 100_000_000;
pub const DEFAULT_SIZE: u32 = 800;
const DEFAULT_BACKGROUND: &str = "#0f172a";
const LARGEST_DEFAULT_CELL: u128 = 20;
/// Smaller cells would be mostly grid.
const SMALLEST_CELL_WITH_LINES: u128 = 6;

/// The palette runs from the background at 0 to live cells at this index. The grid's colour
/// follows.
const ALIVE: u8 = 62;
/// The faintest shade, so that a lone glider shows at any scale.
const FAINTEST: f32 = 0.3;

pub struct Style {
    pub scale: Scale,
    /// Whether there are lines between the cells. By default there are when the cells are large
    /// enough.
    pub grid_lines: Option<bool>,
    pub colour: Option<Color>,
    /// By default it is the rule's own where states are shown, or else `DEFAULT_BACKGROUND`.
    pub background: Option<Color>,
    /// By default it is close to the background.
    pub line_colour: Option<Color>,
    pub is_hexagonal: bool,
}

#[derive(Clone, Copy)]
pub enum Scale {
    /// The most pixels along the longer side. A larger pattern is shaded by density.
    Fit(u32),
    /// The pixels along the side of a cell.
    Cell(u32),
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
    pub shows_states: bool,
    is_hexagonal: bool,
}

impl Layout {
    pub fn new(view: Rect, rule: &Rule, style: &Style) -> Result<Self> {
        let shear = |rows: u128| if style.is_hexagonal { rows / 2 } else { 0 };
        let longest = (view.width() + shear(view.height())).max(view.height());
        let (zoom, scale) = match style.scale {
            Scale::Cell(pixels) => (0, pixels.into()),
            Scale::Fit(pixels) if longest > u128::from(pixels) => {
                let cells_in_a_pixel = longest.div_ceil(pixels.into()).next_power_of_two();
                (cells_in_a_pixel.ilog2() as u8, 1)
            }
            // One pixel is left for the last line of the grid.
            Scale::Fit(pixels) => (
                0,
                (u128::from(pixels - 1) / longest).clamp(1, LARGEST_DEFAULT_CELL),
            ),
        };
        let has_lines = match style.grid_lines {
            Some(is_wanted) => is_wanted && scale >= 2,
            None => scale >= SMALLEST_CELL_WITH_LINES,
        };
        let squares = [view.width(), view.height()].map(|cells| cells.div_ceil(1 << zoom));
        let [width, height] = [squares[0] + shear(squares[1]), squares[1]]
            .map(|squares| squares.saturating_mul(scale));
        if width.saturating_mul(height) > MAX_PIXELS {
            return Err(Error::TooManyPixels { width, height });
        }
        let squares = squares.map(|count| count as usize);
        let by_state = style.palette_by_state(rule).filter(|_| zoom == 0);
        Ok(Self {
            view,
            zoom,
            squares,
            scale: scale as usize,
            // 256 states leave no colour for lines.
            has_lines: has_lines && (by_state.is_none() || rule.states() < 256),
            shows_states: by_state.is_some(),
            palette: by_state.unwrap_or_else(|| style.palette()),
            ink: colours::ink(style.colour).to_rgba8(),
            is_hexagonal: style.is_hexagonal,
        })
    }

    /// The width and height in pixels.
    pub fn size(&self) -> [usize; 2] {
        let side = |squares| squares * self.scale + usize::from(self.has_lines);
        self.hexagons()
            .map_or(self.squares.map(side), Hexagons::size)
    }

    pub(super) fn hexagons(&self) -> Option<Hexagons> {
        self.is_hexagonal.then_some(Hexagons {
            columns: self.squares[0],
            rows: self.squares[1],
            scale: self.scale,
        })
    }

    fn line_index(&self) -> u8 {
        (self.palette.len() - 1) as u8
    }

    pub fn line_colour(&self) -> [u8; 4] {
        self.palette[usize::from(self.line_index())]
    }

    /// The palette index of each square, row by row.
    pub fn shades(&self, universe: &Universe) -> Vec<u8> {
        let pattern = super::cells_to_show(universe, self.shows_states);
        if self.shows_states {
            pattern.states(self.view)
        } else {
            levels(&pattern.shades(self.view, self.zoom), ALIVE)
        }
    }

    /// The palette index of each pixel, row by row.
    pub fn pixels(&self, universe: &Universe) -> Vec<u8> {
        if let Some(hexagons) = self.hexagons() {
            return hexagons.pixels(
                &self.shades(universe),
                self.has_lines.then(|| self.line_index()),
            );
        }
        let [width, height] = self.size();
        let line = usize::from(self.has_lines);
        let mut pixels = vec![self.line_index(); width * height];
        let bands = pixels.chunks_exact_mut(width * self.scale);
        for (band, shades) in bands.zip(self.shades(universe).chunks(self.squares[0])) {
            for row in band.chunks_exact_mut(width).skip(line) {
                row.chunks_exact_mut(self.scale)
                    .zip(shades)
                    .for_each(|(square, &shade)| square[line..].fill(shade));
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

impl Default for Style {
    fn default() -> Self {
        Self::sized(DEFAULT_SIZE)
    }
}

impl Style {
    pub fn sized(size: u32) -> Self {
        Self {
            scale: Scale::Fit(size),
            grid_lines: None,
            colour: None,
            background: None,
            line_colour: None,
            is_hexagonal: false,
        }
    }

    /// A rule's own colours are made for its own background, so that takes the default's place.
    fn palette_by_state(&self, rule: &Rule) -> Option<Vec<[u8; 4]>> {
        let solid = |[red, green, blue]: [u8; 3]| [red, green, blue, u8::MAX];
        let live = colours::of_live_states(rule, self.colour)?;
        let own_background = rule.colour_of(0).map(|colour| solid(colour).into());
        let background = self.background.or(own_background);
        let plain = Self {
            background,
            ..*self
        }
        .palette();
        let states = std::iter::once(plain[0]).chain(live.into_iter().map(solid));
        Some(states.chain(plain.last().copied()).take(256).collect())
    }

    fn palette(&self) -> Vec<[u8; 4]> {
        let default = || DEFAULT_BACKGROUND.parse().expect("it is valid");
        let ink = colours::ink(self.colour);
        let mut background = self.background.unwrap_or_else(default);
        // An unseen background must not tint what is blended with it.
        if background.a == 0.0 {
            background = Color { a: 0.0, ..ink };
        }
        let blend = |share| background.interpolate_rgb(&ink, share);
        let shades = (0..=ALIVE).map(|shade| blend(f32::from(shade) / f32::from(ALIVE)));
        shades
            .chain([self.line_colour.unwrap_or(blend(0.1))])
            .map(|colour| colour.to_rgba8())
            .collect()
    }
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
    writer.write_image_data(&layout.pixels(universe))?;
    Ok(writer.finish()?)
}
