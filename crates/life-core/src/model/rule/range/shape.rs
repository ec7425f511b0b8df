//! The neighbourhoods of Larger than Life, as a weight for each cell.

use std::fmt;

/// The letters that name a shape with no more said.
const LETTERS: &str = "mnc2bd+x*#ha3lg";

#[derive(Clone)]
pub(super) struct Shape {
    /// In lower case.
    letter: char,
    /// For `@` and `w`: the digits, and the weights that they give, in reading order.
    digits: String,
    weights: Vec<i8>,
    /// For those two, `h` or `l` if the grid is hexagonal or triangular.
    lattice: Option<char>,
}

impl Shape {
    /// `text` is in lower case, and follows the `N`.
    pub fn parse(text: &str, range: u16) -> Result<Self, String> {
        let mut symbols = text.chars();
        let letter = symbols.next().unwrap_or_default();
        let rest = symbols.as_str();
        let digits = rest.strip_suffix(['h', 'l']).unwrap_or(rest);
        let cells = (2 * usize::from(range) + 1).pow(2);
        let weights = match letter {
            '@' => bitmap(&hexadecimal(digits)?, cells)?,
            'w' => weights(&hexadecimal(digits)?, cells)?,
            _ if rest.is_empty() && LETTERS.contains(letter) => Vec::new(),
            _ => {
                let letters = LETTERS.to_uppercase();
                return Err(format!(
                    "after N comes one of {letters}, or @ or W with digits"
                ));
            }
        };
        let longest = match letter {
            'g' => 50,
            'l' => 250,
            _ => 500,
        };
        if !(1..=longest).contains(&range) {
            return Err(format!("the range must be from 1 to {longest}"));
        }
        Ok(Self {
            letter,
            digits: digits.into(),
            weights,
            lattice: rest[digits.len()..].chars().next(),
        })
    }

    pub fn is_moore(&self) -> bool {
        self.letter == 'm'
    }

    pub fn is_hexagonal(&self) -> bool {
        "ha3".contains(self.letter) || self.lattice == Some('h')
    }

    /// Whether it is upside down on every other cell.
    pub fn is_triangular(&self) -> bool {
        self.letter == 'l' || self.lattice == Some('l')
    }

    /// How far it reaches sideways.
    pub fn reach(&self, range: u16) -> u16 {
        if self.letter == 'l' { 2 * range } else { range }
    }

    /// What the cell itself counts for.
    pub fn own_weight(&self, range: i32, counts_itself: bool) -> i32 {
        match self.letter {
            'w' => self.weight(range, 0, 0),
            // As in Golly.
            'g' => self.weight(range, 0, 0) + i32::from(counts_itself),
            _ => counts_itself.into(),
        }
    }

    /// For a cell whose x + y is even.
    pub fn weight(&self, range: i32, x: i32, y: i32) -> i32 {
        let (across, down) = (x.abs(), y.abs());
        if down > range || across > range && self.letter != 'l' {
            return 0;
        }
        let is_neighbour = match self.letter {
            'n' => across + down <= range,
            'c' => x * x + y * y <= range * range + range,
            '2' => x * x + y * y <= range * range,
            'b' => (x + y) % 2 != 0,
            'd' => (x + y) % 2 == 0,
            '+' => x == 0 || y == 0,
            'x' => across == down,
            '*' => x == 0 || y == 0 || across == down,
            '#' => across == 1 || down == 1,
            'h' => (x - y).abs() <= range,
            'a' => x == 0 || y == 0 || x == y,
            '3' => x == 0 && y < 0 || y == 0 && x < 0 || x == y && x > 0,
            'l' => across + down <= 2 * range + i32::from(y < 0),
            'g' => return (range + 1 - across) * (range + 1 - down),
            '@' | 'w' => {
                return self.weights[((y + range) * (2 * range + 1) + x + range) as usize].into();
            }
            _ => true,
        };
        is_neighbour.into()
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lattice = self.lattice.map(|letter| letter.to_ascii_uppercase());
        let lattice = String::from_iter(lattice);
        write!(
            formatter,
            "{}{}{lattice}",
            self.letter.to_ascii_uppercase(),
            self.digits
        )
    }
}

fn hexadecimal(digits: &str) -> Result<Vec<u8>, String> {
    let value = |digit: char| digit.to_digit(16).map(|value| value as u8);
    let values: Option<Vec<u8>> = digits.chars().map(value).collect();
    values.ok_or("a neighbourhood's digits are 0 to 9 and a to f".into())
}

/// A digit is four cells, and the centre is left out.
fn bitmap(digits: &[u8], cells: usize) -> Result<Vec<i8>, String> {
    if digits.len() != cells / 4 {
        return Err(format!("at this range, N@ takes {} digits", cells / 4));
    }
    let bits = |&digit: &u8| [3, 2, 1, 0].map(|bit| (digit >> bit & 1) as i8);
    let mut weights: Vec<i8> = digits.iter().flat_map(bits).collect();
    weights.insert(cells / 2, 0);
    Ok(weights)
}

/// A weight is one digit or two, and its highest bit is its sign.
fn weights(digits: &[u8], cells: usize) -> Result<Vec<i8>, String> {
    if digits.len() != cells && digits.len() != 2 * cells {
        return Err(format!(
            "at this range, NW takes {cells} or {} digits",
            2 * cells
        ));
    }
    let weight = |digits: &[u8]| {
        let sign = 1 << (4 * digits.len() - 1);
        let value = digits.iter().fold(0, |value, digit| value << 4 | digit);
        let size = (value & (sign - 1)) as i8;
        if value & sign == 0 { size } else { -size }
    };
    Ok(digits.chunks(digits.len() / cells).map(weight).collect())
}
