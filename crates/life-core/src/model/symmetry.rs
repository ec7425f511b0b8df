//! [`Symmetry`]: the sixteen ways in which a pattern on the square grid can match itself.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::model::rule::Isometry;
use crate::model::{Error, Rect};

/// A group of turns and reflections with its place on the grid, by apgsearch's name.
///
/// `C` has only turns, and `D` has mirrors too: along the axes with `+`, and diagonal with `x`. The
/// last digit is the number of cells around the centre, or across the mirror. The default is `C1`,
/// which is no symmetry.
///
/// ```
/// let symmetry: life_core::Symmetry = "d4_+4".parse()?;
/// assert_eq!(symmetry.to_string(), "D4_+4");
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symmetry {
    group: Group,
    /// How many of its box's sides are even, of those that matter.
    even_sides: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Group {
    #[default]
    None,
    HalfTurn,
    QuarterTurn,
    Mirror,
    Diagonal,
    TwoMirrors,
    TwoDiagonals,
    All,
}

const NAMES: [(&str, Group, u8); 16] = [
    ("C1", Group::None, 0),
    ("C2_1", Group::HalfTurn, 0),
    ("C2_2", Group::HalfTurn, 1),
    ("C2_4", Group::HalfTurn, 2),
    ("C4_1", Group::QuarterTurn, 0),
    ("C4_4", Group::QuarterTurn, 2),
    ("D2_+1", Group::Mirror, 0),
    ("D2_+2", Group::Mirror, 1),
    ("D2_x", Group::Diagonal, 0),
    ("D4_+1", Group::TwoMirrors, 0),
    ("D4_+2", Group::TwoMirrors, 1),
    ("D4_+4", Group::TwoMirrors, 2),
    ("D4_x1", Group::TwoDiagonals, 0),
    ("D4_x4", Group::TwoDiagonals, 2),
    ("D8_1", Group::All, 0),
    ("D8_4", Group::All, 2),
];

const HALF_TURN: Isometry = Isometry::square(false, 2);
const QUARTER_TURN: Isometry = Isometry::square(false, 1);
const LEFT_TO_RIGHT: Isometry = Isometry::square(true, 0);
const OTHER_DIAGONAL: Isometry = Isometry::square(true, 1);
const UPSIDE_DOWN: Isometry = Isometry::square(true, 2);
/// It swaps x and y.
const MAIN_DIAGONAL: Isometry = Isometry::square(true, 3);

impl Symmetry {
    /// All sixteen, from `C1`.
    pub fn all() -> impl Iterator<Item = Self> {
        let unnamed = |(_, group, even_sides)| Self { group, even_sides };
        NAMES.into_iter().map(unnamed)
    }

    /// Its group, and how many of its box's sides are even.
    pub(super) fn parts(self) -> (Group, u8) {
        (self.group, self.even_sides)
    }

    /// That of a pattern which fills `bounds`, and is its own image under just the isometries that
    /// it `has`.
    pub(crate) fn of(bounds: Rect, has: impl Fn(Isometry) -> bool) -> Self {
        let [even_width, even_height] =
            [bounds.width(), bounds.height()].map(|side| u8::from(side.is_multiple_of(2)));
        let both = even_width + even_height;
        let has_mirror = has(LEFT_TO_RIGHT) || has(UPSIDE_DOWN);
        let has_diagonal = has(MAIN_DIAGONAL) || has(OTHER_DIAGONAL);
        let (group, even_sides) = match (has(HALF_TURN), has_mirror, has_diagonal) {
            (_, true, true) => (Group::All, both),
            (true, true, false) => (Group::TwoMirrors, both),
            (true, false, true) => (Group::TwoDiagonals, both),
            (true, false, false) if has(QUARTER_TURN) => (Group::QuarterTurn, both),
            (true, false, false) => (Group::HalfTurn, both),
            (false, true, false) if has(UPSIDE_DOWN) => (Group::Mirror, even_height),
            (false, true, false) => (Group::Mirror, even_width),
            (false, false, true) => (Group::Diagonal, 0),
            (false, false, false) => (Group::None, 0),
        };
        Self { group, even_sides }
    }

    /// The size of a soup whose part that is copied is about `width` by `height`.
    pub(crate) fn soup_size(self, width: u64, height: u64) -> Result<[u64; 2], Error> {
        let odd_width = u64::from(self.even_sides < 2);
        let odd_height = u64::from(self.even_sides < 1);
        let doubled = [(2 * width, odd_width), (2 * height, odd_height)];
        let [two_widths, two_heights] = doubled.map(|(side, odd)| side.saturating_sub(odd));
        match self.group {
            Group::None => Ok([width, height]),
            Group::HalfTurn => Ok([width + (width + odd_width) % 2, two_heights]),
            Group::Mirror => Ok([width, two_heights]),
            Group::TwoMirrors => Ok([two_widths, two_heights]),
            _ if width != height => Err(Error::Unsupported(
                "a soup with a quarter turn or a diagonal mirror must be square",
            )),
            Group::Diagonal => Ok([width, height]),
            _ => Ok([two_widths, two_heights]),
        }
    }

    /// The columns of row `y` that are drawn at random. Every other cell of the soup is the image
    /// of just one such.
    pub(crate) fn free_columns(self, [width, height]: [usize; 2], y: usize) -> Range<usize> {
        let half = width.div_ceil(2);
        match self.group {
            Group::None => 0..width,
            Group::Diagonal => y..width,
            _ if y >= height.div_ceil(2) => 0..0,
            Group::HalfTurn if y == height / 2 => 0..half,
            Group::HalfTurn | Group::Mirror => 0..width,
            Group::QuarterTurn if y == height / 2 => half - 1..half,
            Group::QuarterTurn | Group::TwoMirrors => 0..half,
            Group::TwoDiagonals => y..width - y,
            Group::All => y..half,
        }
    }

    /// The ways in which a pattern of at most this width and height can have the symmetry. Each is
    /// the largest box that has the right centre, with all the turns and reflections about that
    /// centre which leave the pattern as it is.
    pub fn ways_within(self, [width, height]: [u32; 2]) -> Vec<([u32; 2], Vec<Isometry>)> {
        let fit = |side: u32, is_even: bool| {
            side.saturating_sub((side.is_multiple_of(2) != is_even).into())
        };
        let is_even = self.even_sides > 0;
        let side = width.min(height);
        let own = self.generators();
        let ways: Vec<([u32; 2], &[Isometry])> = match self.group {
            Group::None => vec![([width, height], own)],
            Group::Mirror => vec![
                ([fit(width, is_even), height], &[LEFT_TO_RIGHT]),
                ([width, fit(height, is_even)], &[UPSIDE_DOWN]),
            ],
            Group::Diagonal => vec![
                ([side; 2], &[MAIN_DIAGONAL]),
                ([side; 2], &[OTHER_DIAGONAL]),
            ],
            Group::HalfTurn | Group::TwoMirrors if self.even_sides == 1 => vec![
                ([fit(width, true), fit(height, false)], own),
                ([fit(width, false), fit(height, true)], own),
            ],
            Group::HalfTurn | Group::TwoMirrors => {
                vec![([fit(width, is_even), fit(height, is_even)], own)]
            }
            _ => vec![([fit(side, is_even); 2], own)],
        };
        ways.into_iter()
            .map(|(size, generators)| (size, generated_by(generators)))
            .collect()
    }

    /// Adding its image under each of these in turn gives a pattern this symmetry.
    pub(crate) fn generators(self) -> &'static [Isometry] {
        match self.group {
            Group::None => &[],
            Group::HalfTurn => &[HALF_TURN],
            Group::QuarterTurn => &[QUARTER_TURN, HALF_TURN],
            Group::Mirror => &[UPSIDE_DOWN],
            Group::Diagonal => &[MAIN_DIAGONAL],
            Group::TwoMirrors => &[LEFT_TO_RIGHT, UPSIDE_DOWN],
            Group::TwoDiagonals => &[MAIN_DIAGONAL, OTHER_DIAGONAL],
            Group::All => &[MAIN_DIAGONAL, LEFT_TO_RIGHT, UPSIDE_DOWN],
        }
    }
}

/// The whole group, from the identity.
fn generated_by(generators: &[Isometry]) -> Vec<Isometry> {
    // Each isometry of the square takes this cell to a place of its own.
    const PROBE: [i64; 2] = [1, 2];
    let mut orbit = vec![PROBE];
    for generator in generators {
        let images: Vec<_> = orbit.iter().map(|&cell| generator.apply(cell)).collect();
        orbit.extend(images);
    }
    Isometry::of_the_square()
        .filter(|isometry| orbit.contains(&isometry.apply(PROBE)))
        .collect()
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let named = NAMES
            .iter()
            .find(|(name, ..)| name.eq_ignore_ascii_case(text));
        let &(_, group, even_sides) =
            named.ok_or_else(|| Error::InvalidSymmetry(NAMES.map(|(name, ..)| name).join(", ")))?;
        Ok(Self { group, even_sides })
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_own = |&&(_, group, even_sides): &&_| *self == Self { group, even_sides };
        formatter.write_str(NAMES.iter().find(is_own).expect("each has a name").0)
    }
}
