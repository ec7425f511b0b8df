//! `@TREE`: a decision diagram, with one node on each line.

use life_core::table::TransitionFunction;

use super::{number_of_states, setting, state, statements};
use crate::error::Fault;
use crate::text;

const FOUR: &[[i8; 2]] = &[[0, -1], [-1, 0], [1, 0], [0, 1], [0, 0]];
const EIGHT: &[[i8; 2]] = &[
    [-1, -1],
    [1, -1],
    [-1, 1],
    [1, 1],
    [0, -1],
    [-1, 0],
    [1, 0],
    [0, 1],
    [0, 0],
];

pub fn read(body: &str) -> Result<TransitionFunction, Fault<'_>> {
    let value = |key: &str| {
        let value = statements(body).find_map(|line| setting(line, key));
        value.ok_or_else(|| Fault::new(body, format!("the tree does not give {key}")))
    };
    let states = number_of_states(value("num_states")?)?;
    let inputs = match value("num_neighbors")? {
        "4" => FOUR,
        "8" => EIGHT,
        other => return Err(Fault::new(other, "num_neighbors must be 4 or 8")),
    };
    let count = value("num_nodes")?;

    // Each has the number of the input that it asks about.
    let mut nodes: Vec<(usize, Vec<u32>)> = Vec::new();
    for line in statements(body).filter(|line| text::after(line, "num_").is_none()) {
        let mut words = line.split_whitespace();
        let depth = words.next().and_then(|depth| depth.parse::<usize>().ok());
        let depth = depth
            .filter(|depth| (1..=inputs.len()).contains(depth))
            .ok_or_else(|| {
                Fault::new(
                    line,
                    format!("a node starts with its depth, from 1 to {}", inputs.len()),
                )
            })?;
        let input = inputs.len() - depth;
        let child = |word| {
            if depth == 1 {
                return state(word, states).map(u32::from);
            }
            let is_below = |&number: &u32| {
                nodes
                    .get(number as usize)
                    .is_some_and(|node| node.0 == input + 1)
            };
            let cause = || format!("this is no earlier node of depth {}", depth - 1);
            word.parse()
                .ok()
                .filter(is_below)
                .ok_or_else(|| Fault::new(word, cause()))
        };
        let children: Vec<u32> = words.map(child).collect::<Result<_, _>>()?;
        if children.len() != usize::from(states) {
            return Err(Fault::new(
                line,
                format!("a node has its depth and then {states} children"),
            ));
        }
        nodes.push((input, children));
    }
    if count.parse() != Ok(nodes.len()) {
        let cause = format!(
            "there are {} nodes, so the file may be cut off",
            nodes.len()
        );
        return Err(Fault::new(count, cause));
    }
    if nodes.last().is_none_or(|root| root.0 != 0) {
        let cause = format!("the last node must have depth {}", inputs.len());
        return Err(Fault::new(statements(body).last().unwrap_or(body), cause));
    }
    TransitionFunction::of_tree(states, inputs, &nodes).map_err(|error| Fault::new(body, error))
}
