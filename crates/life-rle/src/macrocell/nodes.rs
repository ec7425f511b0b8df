//! The nodes of a file, as one plane of its cells: those that are alive, or one bit of their
//! states.

use life_core::{Node, NodeBuilder, Pattern};
use nom::Parser;
use nom::character::complete::u32;
use nom::combinator::consumed;

use super::CENTRE;
use crate::error::Fault;
use crate::parsers::{self, expect};
use crate::states::States;

/// The level of an 8×8 block.
const BLOCK_LEVEL: u8 = 3;

/// What one line defined.
#[derive(Clone, Copy, Default)]
struct Entry {
    level: u8,
    is_used: bool,
    /// Below a block's level, its rows as a block would have them. From there on, its number in the
    /// builder.
    value: u32,
}

pub struct Nodes {
    builder: NodeBuilder,
    /// By the file's numbers, so the first is the empty square.
    entries: Vec<Entry>,
    /// Which bit of each state less one is kept, or else whether the cell is alive.
    bit: Option<u32>,
}

impl Nodes {
    pub fn new(bit: Option<u32>, memory: u64) -> Self {
        let empty = Entry {
            is_used: true,
            ..Entry::default()
        };
        Self {
            builder: NodeBuilder::new(memory),
            entries: vec![empty],
            bit,
        }
    }

    pub fn read<'a>(&mut self, line: &'a str, states: States) -> Result<(), Fault<'a>> {
        let (level, node) = if line.starts_with(['.', '*', '$']) {
            let rows = read_block(line)?;
            (
                BLOCK_LEVEL,
                Node::Block(if self.bit.is_none() { rows } else { [0; 8] }),
            )
        } else {
            match self.read_quad(line, states)? {
                (level, values) if level > BLOCK_LEVEL => (
                    level,
                    Node::Quad {
                        level,
                        children: values,
                    },
                ),
                (BLOCK_LEVEL, values) => (
                    BLOCK_LEVEL,
                    Node::Block(join_rows(BLOCK_LEVEL, values).to_le_bytes()),
                ),
                (level, values) => {
                    self.entries.push(Entry {
                        level,
                        is_used: false,
                        value: join_rows(level, values) as u32,
                    });
                    return Ok(());
                }
            }
        };
        let value = self
            .builder
            .add(node)
            .map_err(|error| Fault::new(line, error))?;
        self.entries.push(Entry {
            level,
            is_used: false,
            value,
        });
        Ok(())
    }

    /// A node's level, and the values of its children. At level 1 those are cells.
    fn read_quad<'a>(
        &mut self,
        line: &'a str,
        states: States,
    ) -> Result<(u8, [u32; 4]), Fault<'a>> {
        let (mut rest, level) =
            expect("a node's level, or a leaf of `.`, `*` and `$`", u32).parse(line)?;
        let level = match u8::try_from(level) {
            Ok(0) => return Err(Fault::new(line, "a node's level is at least 1")),
            Ok(level @ ..=Node::MAX_LEVEL) => level,
            _ => {
                return Err(Fault::new(
                    line,
                    format!(
                        "the tree is nested too deep; the limit is level {}",
                        Node::MAX_LEVEL
                    ),
                ));
            }
        };
        let mut values = [0; 4];
        for value in &mut values {
            let (at, number);
            (rest, (at, number)) = expect("a node number", consumed(u32)).parse(rest)?;
            *value = match self.entries.get_mut(number as usize) {
                _ if level == 1 => match (states.state_for(number, at)?, self.bit) {
                    (0, _) => 0,
                    (_, None) => 1,
                    (state, Some(bit)) => u32::from(state - 1) >> bit & 1,
                },
                None => {
                    return Err(Fault::new(
                        at,
                        format!("node {number} is not defined above this line"),
                    ));
                }
                Some(child) if number != 0 && child.level != level - 1 => {
                    return Err(Fault::new(
                        at,
                        format!(
                            "node {number} has level {}, and not {}",
                            child.level,
                            level - 1
                        ),
                    ));
                }
                Some(child) => {
                    child.is_used = true;
                    child.value
                }
            };
        }
        parsers::end_of_line(rest).map(|()| (level, values))
    }

    /// A file that stops early is still a tree, but its finished parts have no parent. If it stops
    /// within a line, the last node may have lost a child.
    pub fn is_unfinished(&self, has_line_end: bool) -> bool {
        let (root, earlier) = self
            .entries
            .split_last()
            .expect("the empty square is always there");
        earlier
            .iter()
            .any(|node| !node.is_used && (node.level >= root.level || !has_line_end))
    }

    pub fn build(mut self) -> Result<Pattern, life_core::Error> {
        let root = self.entries[self.entries.len() - 1];
        if root.level < BLOCK_LEVEL {
            let margin = 4 - (1 << root.level) / 2;
            self.builder.add(Node::Block(
                (u64::from(root.value) << (9 * margin)).to_le_bytes(),
            ))?;
        }
        self.builder.build(CENTRE.0, CENTRE.1)
    }
}

/// The rows of a square of `level`, from those of its quarters.
fn join_rows(level: u8, quarters: [u32; 4]) -> u64 {
    let half = 1 << (level - 1);
    quarters
        .into_iter()
        .zip([0, half, 8 * half, 9 * half])
        .map(|(rows, shift)| u64::from(rows) << shift)
        .sum()
}

fn read_block(line: &str) -> Result<[u8; 8], Fault<'_>> {
    let (mut rows, mut x, mut y) = ([0; 8], 0, 0);
    for (at, byte) in line.bytes().enumerate() {
        match byte {
            b'.' | b'*' if x < 8 && y < 8 => {
                rows[y] |= u8::from(byte == b'*') << x;
                x += 1;
            }
            b'$' => (x, y) = (0, y + 1),
            b'.' | b'*' => return Err(Fault::new(&line[at..], "a leaf has only 8x8 cells")),
            _ => return Err(Fault::unexpected(&line[at..], "`.`, `*` or `$`")),
        }
    }
    Ok(rows)
}
