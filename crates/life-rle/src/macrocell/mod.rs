//! Macrocell: a quadtree with one node on each line, so that equal squares are written once.

mod nodes;
mod read;

use std::io::{self, Write};

use life_core::{Node, Rule, Universe};
pub use read::read;

use crate::signatures::MACROCELL;
use crate::{Document, rule_comment, rule_string};

/// The first cell of the root's south-east quarter. The format is off by one in y.
const CENTRE: (i128, i128) = (0, 1);

/// lifelib has its own numbers for the states of the rules that it knows, and a tag that says whose
/// numbers a file has.
const NUMBERING: &str = "CLL state-numbering";

fn has_two_numberings(rule: &Rule) -> bool {
    rule.states() > 2 && rule.as_table().is_none()
}

pub fn write(
    document: &Document,
    universe: &Universe,
    memory: u64,
    output: &mut impl Write,
) -> io::Result<()> {
    writeln!(output, "{MACROCELL} (life)")?;
    if has_two_numberings(universe.rule()) {
        writeln!(output, "#{NUMBERING} golly")?;
    }
    rule_comment::write_rule_file(universe, '#', output)?;
    writeln!(output, "#R {}", rule_string::of(universe))?;
    if universe.generation() > 0 {
        writeln!(output, "#G {}", universe.generation())?;
    }
    document.write_text(["#N ", "#O ", "#C "], output)?;
    if !universe.rule().is_plain() {
        let write_node =
            |level, [a, b, c, d]: [u32; 4]| writeln!(output, "{level} {a} {b} {c} {d}");
        return universe
            .pattern()
            .try_for_each_state_node(memory, CENTRE.0, CENTRE.1, write_node);
    }
    let mut line = Vec::new();
    universe
        .pattern()
        .try_for_each_node_within(memory, CENTRE.0, CENTRE.1, |node| {
            line.clear();
            match node {
                Node::Block(rows) => {
                    for &row in &rows[..rows
                        .iter()
                        .rposition(|&row| row != 0)
                        .map_or(0, |last| last + 1)]
                    {
                        line.extend(
                            (0..8 - row.leading_zeros())
                                .map(|column| b".*"[usize::from(row >> column & 1)]),
                        );
                        line.push(b'$');
                    }
                }
                Node::Quad { level, children } => {
                    line.extend(itoa::Buffer::new().format(level).bytes());
                    for child in children {
                        line.push(b' ');
                        line.extend(itoa::Buffer::new().format(child).bytes());
                    }
                }
            }
            line.push(b'\n');
            output.write_all(&line)
        })
}
