//! The `x = 3, y = 3, rule = B3/S23` line.

use nom::Parser;
use nom::character::complete::{alpha1, char, digit1};
use nom::combinator::opt;

use crate::error::{Fault, Parsed};
use crate::parsers::{self, expect, is_rle_header, key};
use crate::text;

#[derive(Default)]
pub struct Header<'a> {
    width: Option<Side>,
    height: Option<Side>,
    /// LifeViewer's `h` and `v`.
    left: Option<i128>,
    top: Option<i128>,
    pub rule: Option<&'a str>,
}

/// Some programs write a negative number here, which says nothing of the size.
type Side = Option<u128>;

impl<'a> Header<'a> {
    /// The stated size. It never clips the cells, since real files get it wrong.
    pub fn size(&self) -> Option<[u128; 2]> {
        Some([self.width??, self.height??])
    }

    pub fn position(&self) -> Option<[i128; 2]> {
        self.left
            .or(self.top)
            .map(|_| [self.left, self.top].map(Option::unwrap_or_default))
    }

    /// Whether `line`, which comes before any cells, is the header or goes on with it.
    pub fn takes(&self, line: &str) -> bool {
        // Without this, a header that lacks its `=` would be read as cells, since x and y are live
        // ones.
        let lone_x = text::after(line, "x").is_some_and(|rest| rest.starts_with(text::is_space));
        key(line).is_ok() || lone_x && self.width.is_none()
    }

    /// Reads the keys of `line`, and returns what is left of it: a body that was pasted onto the
    /// same line.
    pub fn read(&mut self, line: &'a str) -> Result<&'a str, Fault<'a>> {
        let mut rest = line;
        loop {
            let (value, (name, _)) =
                (expect("x, y or rule", alpha1), expect("`=`", char('='))).parse(rest)?;
            let is_repeated;
            (rest, is_repeated) = match name.to_ascii_lowercase().as_str() {
                "x" => {
                    side(value).map(|(rest, side)| (rest, self.width.replace(side).is_some()))?
                }
                "y" => {
                    side(value).map(|(rest, side)| (rest, self.height.replace(side).is_some()))?
                }
                "h" => {
                    offset(value).map(|(rest, left)| (rest, self.left.replace(left).is_some()))?
                }
                "v" => offset(value).map(|(rest, top)| (rest, self.top.replace(top).is_some()))?,
                "rule" => {
                    rule(value).map(|(rest, rule)| (rest, self.rule.replace(rule).is_some()))?
                }
                _ => {
                    return Err(Fault::new(
                        name,
                        format!("unknown header key {name:.20?}; expected x, y or rule"),
                    ));
                }
            };
            if is_repeated {
                return Err(Fault::new(name, format!("the header gives {name} twice")));
            }
            rest = rest.trim_start_matches(|symbol| symbol == ',' || text::is_space(symbol));
            if rest.is_empty() || rest.starts_with('#') || key(rest).is_err() && has_cells(rest) {
                return Ok(rest);
            }
        }
    }
}

/// The first header line, unless a whole pattern comes before it.
pub fn find_header(whole: &str) -> Option<&str> {
    let is_two_state = |symbol| matches!(symbol, 'b' | 'o' | 'B' | 'O' | '$' | '0'..='9');
    let mut has_body = false;
    for line in text::filled_lines(whole).filter(|line| !line.starts_with('#')) {
        if is_rle_header(line) {
            return Some(line);
        }
        let (cells, rest) = line.split_at(
            line.find(|symbol| !is_two_state(symbol))
                .unwrap_or(line.len()),
        );
        // A title such as "Boo!" has no count and no second row.
        has_body |= cells.contains(['b', 'o', 'B', 'O'])
            && cells.contains(|symbol: char| !symbol.is_alphabetic());
        if has_body && rest.starts_with('!') {
            return None;
        }
        has_body &= rest.is_empty();
    }
    None
}

fn side(input: &str) -> Parsed<'_, Side> {
    let (rest, (minus, digits)) = expect("a size", (opt(char('-')), digit1)).parse(input)?;
    Ok((
        rest,
        minus.is_none().then(|| digits.parse().unwrap_or(u128::MAX)),
    ))
}

fn offset(input: &str) -> Parsed<'_, i128> {
    expect("a coordinate", parsers::coordinate).parse(input)
}

fn has_cells(text: &str) -> bool {
    text.contains(['$', '!'])
}

/// A rule may hold commas and spaces, so it runs to the next key, a comment or the cells.
fn rule(input: &str) -> Parsed<'_, &str> {
    let input = text::trim_start(input);
    // `N#` is a neighbourhood of Larger than Life.
    let is_comment = |&(at, _): &(usize, &str)| !input[..at].to_ascii_uppercase().ends_with(",N");
    let comment = input.match_indices('#').take(2).find(is_comment);
    let mut rule = &input[..comment.map_or(input.len(), |(at, _)| at)];
    if has_cells(rule) {
        rule = rule.split(text::is_space).next().unwrap_or(rule);
    }
    let next_key = rule
        .match_indices(',')
        .find(|&(at, _)| key(text::trim_start(&rule[at + 1..])).is_ok());
    let rule =
        text::trim_end(&rule[..next_key.map_or(rule.len(), |(at, _)| at)]).trim_end_matches(',');
    Ok((&input[rule.len()..], rule))
}
