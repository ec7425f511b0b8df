//! A drawing that fits the terminal, above a line that describes it.

use life_core::{Pattern, Rect, Universe};

/// The codes that set a terminal's colours.
const FOREGROUND: u8 = 38;
const BACKGROUND: u8 = 48;

/// The room for a drawing, in characters.
#[derive(Clone, Copy)]
pub struct Screen {
    pub columns: u16,
    pub lines: u16,
}

/// The shape of a character, in cells or in squares of cells.
#[derive(Clone, Copy)]
enum Glyphs {
    /// Two characters for each cell, which makes it square.
    Wide,
    HalfBlocks,
    Braille,
}

impl Glyphs {
    /// The pixels across and down that fit a screen.
    fn capacity(self, screen: Screen) -> [u128; 2] {
        let columns = u128::from(screen.columns.max(1));
        let lines = u128::from(screen.lines.max(1));
        match self {
            Self::Wide => [columns / 2, lines],
            Self::HalfBlocks => [columns, 2 * lines],
            Self::Braille => [2 * columns, 4 * lines],
        }
    }

    /// The pixels across and down in one glyph.
    fn size(self) -> [usize; 2] {
        match self {
            Self::Wide => [1, 1],
            Self::HalfBlocks => [1, 2],
            Self::Braille => [2, 4],
        }
    }

    fn push(self, text: &mut String, is_lit: impl Fn(usize, usize) -> bool) {
        match self {
            Self::Wide => text.push_str(if is_lit(0, 0) { "██" } else { "· " }),
            Self::HalfBlocks => text.push(half_blocks(is_lit(0, 0), is_lit(0, 1))),
            Self::Braille => text.push(braille(is_lit)),
        }
    }
}

pub fn half_blocks(upper: bool, lower: bool) -> char {
    [' ', '▀', '▄', '█'][usize::from(upper) + 2 * usize::from(lower)]
}

/// The character with those of its two columns and four rows of dots that are lit.
pub fn braille(is_lit: impl Fn(usize, usize) -> bool) -> char {
    let dots = [
        (0, 0),
        (0, 1),
        (0, 2),
        (1, 0),
        (1, 1),
        (1, 2),
        (0, 3),
        (1, 3),
    ];
    let bits: u32 = (0..)
        .zip(dots)
        .map(|(bit, (x, y))| u32::from(is_lit(x, y)) << bit)
        .sum();
    char::from_u32(0x2800 + bits).expect("all 256 are characters")
}

/// `pattern`, as large as fits.
pub fn thumbnail(pattern: &Pattern, screen: Screen) -> String {
    let Some(view) = pattern.bounds() else {
        return String::new();
    };
    let (glyphs, zoom) = largest_that_fits(view, screen);
    picture(pattern, view, glyphs, zoom, None)
}

/// `view`, as large as fits, above a caption that takes one more line.
pub fn draw(universe: &Universe, view: Option<Rect>, screen: Screen, has_colour: bool) -> String {
    let mut caption = super::caption(universe);
    let Some(view) = view else {
        return caption + "\n";
    };
    let (glyphs, zoom) = largest_that_fits(view, screen);
    if zoom > 0 {
        caption += &format!(" (a dot is {0}x{0} cells)", 1u128 << zoom);
    }
    let colours =
        super::colours::of_live_states(universe.rule(), None).filter(|_| has_colour && zoom == 0);
    let cells = super::cells_to_show(universe, colours.is_some());
    picture(&cells, view, glyphs, zoom, colours) + &caption + "\n"
}

fn largest_that_fits(view: Rect, screen: Screen) -> (Glyphs, u8) {
    let fits = |&(glyphs, zoom): &(Glyphs, u8)| {
        let [across, down] = glyphs.capacity(screen);
        view.width().div_ceil(1 << zoom) <= across && view.height().div_ceil(1 << zoom) <= down
    };
    let mut scales = [(Glyphs::Wide, 0), (Glyphs::HalfBlocks, 0)]
        .into_iter()
        .chain((0..).map(|zoom| (Glyphs::Braille, zoom)));
    scales
        .find(fits)
        .expect("at some zoom, the view is one dot")
}

/// `colours` are those of the live states, and need a `zoom` of 0.
fn picture(
    pattern: &Pattern,
    view: Rect,
    glyphs: Glyphs,
    zoom: u8,
    colours: Option<Vec<[u8; 3]>>,
) -> String {
    let states = match colours {
        Some(_) => pattern.states(view),
        None => pattern
            .shades(view, zoom)
            .iter()
            .map(|&shade| u8::from(shade > 0.0))
            .collect(),
    };
    let rows: Vec<&[u8]> = states
        .chunks(view.width().div_ceil(1 << zoom) as usize)
        .collect();
    let [across, down] = glyphs.size();
    let mut text = String::new();
    for band in rows.chunks(down) {
        for left in (0..band[0].len()).step_by(across) {
            let state_at = |x: usize, y: usize| {
                band.get(y)
                    .and_then(|row| row.get(left + x))
                    .copied()
                    .unwrap_or(0)
            };
            let lit = (0..across * down).map(|dot| state_at(dot % across, dot / across));
            // A glyph has one colour, so the lowest of its states gives that.
            let lowest = lit.filter(|&state| state > 0).min();
            let (Some(colours), Some(lowest)) = (&colours, lowest) else {
                glyphs.push(&mut text, |x, y| state_at(x, y) > 0);
                continue;
            };
            let paint = |layer: u8, state: u8| {
                let [red, green, blue] = colours[usize::from(state - 1)];
                format!("\x1b[{layer};2;{red};{green};{blue}m")
            };
            if let (Glyphs::HalfBlocks, upper @ 1.., lower @ 1..) =
                (glyphs, state_at(0, 0), state_at(0, 1))
            {
                text += &format!("{}{}▀", paint(FOREGROUND, upper), paint(BACKGROUND, lower));
            } else {
                text += &paint(FOREGROUND, lowest);
                glyphs.push(&mut text, |x, y| state_at(x, y) > 0);
            }
            text += "\x1b[0m";
        }
        text.push('\n');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(cells: &[(i128, i128)], [columns, lines]: [u16; 2]) -> String {
        let universe = Universe::from(Pattern::from_cells(cells.iter().copied()).unwrap());
        draw(
            &universe,
            universe.pattern().bounds(),
            Screen { columns, lines },
            true,
        )
    }

    #[test]
    fn a_glider_shrinks_with_the_screen() {
        let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
        let caption = "generation 0, population 5, size 3x3 at 0,0\n";
        assert_eq!(
            drawn(&glider, [6, 3]),
            format!("· ██· \n· · ██\n██████\n{caption}")
        );
        assert_eq!(drawn(&glider, [5, 3]), format!(" ▀▄\n▀▀▀\n{caption}"));
        assert_eq!(drawn(&glider, [2, 1]), format!("⠬⠆\n{caption}"));
    }

    #[test]
    fn lone_cells_stay_visible_at_any_scale() {
        let text = drawn(&[(0, 0), ((1 << 100) - 1, 0)], [4, 1]);
        assert!(
            text.starts_with("⠁⠀⠀⠈\n") && text.contains(&format!("a dot is {}x", 1u128 << 97)),
            "{text}"
        );
    }

    #[test]
    fn an_empty_pattern_is_only_a_caption() {
        assert_eq!(drawn(&[], [80, 20]), "generation 0, population 0\n");
    }
}
