//! `@TABLE`: variables, and transitions of which the first that matches wins.

use std::collections::{BTreeMap, HashMap};

use life_core::table::{Transition, TransitionFunction, Transitions};

use super::symmetries::Neighbourhood;
use super::{number_of_states, setting, state, statements};
use crate::error::Fault;
use crate::text;

const SETTINGS: [&str; 3] = ["n_states", "neighborhood", "symmetries"];

struct Parser<'a> {
    table: Transitions,
    /// The index of each in the table. Those of the plain states come first.
    variables: HashMap<&'a str, u32>,
}

pub fn read(body: &str, memory: u64) -> Result<TransitionFunction, Fault<'_>> {
    let [states, neighbourhood, symmetries] = SETTINGS.map(|key| only_setting(body, key));
    let (states, neighbourhood, symmetries) =
        (states?, Neighbourhood::named(neighbourhood?)?, symmetries?);
    let states = number_of_states(states)?;
    let mut parser = Parser {
        table: Transitions {
            states,
            inputs: neighbourhood.cells,
            variables: (0..states).map(|state| vec![state as u8]).collect(),
            list: Vec::new(),
            orders: neighbourhood.orders(symmetries)?,
            permutes: symmetries.eq_ignore_ascii_case("permute"),
        },
        variables: HashMap::new(),
    };
    for line in statements(body) {
        match text::after(line, "var").filter(|rest| rest.starts_with(text::is_space)) {
            Some(definition) => parser.define(definition)?,
            None if SETTINGS.iter().any(|key| setting(line, key).is_some()) => {}
            None => parser.add_transition(line)?,
        }
    }
    Ok(TransitionFunction::of_transitions(parser.table, memory))
}

fn only_setting<'a>(body: &'a str, key: &str) -> Result<&'a str, Fault<'a>> {
    let mut values = statements(body).filter_map(|line| setting(line, key));
    let first = values.next();
    let first = first.ok_or_else(|| Fault::new(body, format!("the table does not give {key}")))?;
    match values.find(|other| *other != first) {
        Some(other) => Err(Fault::new(other, format!("the table gives {key} twice"))),
        None => Ok(first),
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_between = |symbol| text::is_space(symbol) || ",={}".contains(symbol);
    line.split(is_between).filter(|word| !word.is_empty())
}

impl<'a> Parser<'a> {
    fn define(&mut self, definition: &'a str) -> Result<(), Fault<'a>> {
        let mut words = words(definition);
        let name = words.next();
        let mut states = Vec::new();
        let mut is_listed = [false; 256];
        for word in words {
            for &state in self.states_of(self.variable(word)?) {
                if !std::mem::replace(&mut is_listed[usize::from(state)], true) {
                    states.push(state);
                }
            }
        }
        let name = name.filter(|_| !states.is_empty());
        let name =
            name.ok_or_else(|| Fault::new(definition, "expected a variable, such as a={0,1}"))?;
        // Names that differ only in these would be taken for one, now or once they are saved.
        let is_garbled =
            |symbol: char| symbol.is_control() || symbol == char::REPLACEMENT_CHARACTER;
        if name.contains(is_garbled) {
            let cause = "a variable's name must be printable text, in UTF-8";
            return Err(Fault::new(name, cause));
        }
        self.variables
            .insert(name, self.table.variables.len() as u32);
        self.table.variables.push(states);
        Ok(())
    }

    fn variable(&self, word: &'a str) -> Result<u32, Fault<'a>> {
        match self.variables.get(word) {
            Some(&index) => Ok(index),
            None => Ok(state(word, self.table.states)?.into()),
        }
    }

    fn states_of(&self, variable: u32) -> &[u8] {
        &self.table.variables[variable as usize]
    }

    /// The inputs, and then the next state.
    fn items_of(&self, line: &'a str) -> Result<Vec<&'a str>, Fault<'a>> {
        let count = self.table.inputs.len() + 1;
        let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let mut items: Vec<&str> = words(line).take(count + 1).collect();
        if let Some(&digits) = items.first()
            && digits.len() == count
            && is_digits(digits)
            && self.table.states <= 10
        {
            items = (0..count).map(|at| &digits[at..=at]).collect();
        }
        // Words that can be no item are a comment.
        if items
            .get(count)
            .is_some_and(|word| !is_digits(word) && !self.variables.contains_key(word))
        {
            items.pop();
        }
        if items.len() != count {
            let cause = format!(
                "a transition has {count} items: the cell, its neighbours and its next state"
            );
            return Err(Fault::new(line, cause));
        }
        Ok(items)
    }

    fn add_transition(&mut self, line: &'a str) -> Result<(), Fault<'a>> {
        let items = self.items_of(line)?;
        let variables: Vec<u32> = items
            .iter()
            .map(|item| self.variable(item))
            .collect::<Result<_, _>>()?;
        let (&next, inputs) = variables.split_last().expect("there are items");
        let has_a_choice = |variable| self.states_of(variable).len() > 1;
        if has_a_choice(next) && !inputs.contains(&next) {
            return Err(Fault::new(
                items[inputs.len()],
                "a variable that is the next state must be an input too",
            ));
        }
        // A variable that comes twice has one value. As in Golly, they are taken in order of name.
        let is_bound = |&(_, variable): &(_, u32)| {
            has_a_choice(variable)
                && variables.iter().filter(|&&other| other == variable).count() > 1
        };
        let named = items.iter().zip(variables.iter().copied());
        let bound: BTreeMap<_, _> = named.filter(is_bound).collect();
        self.table.list.push(Transition {
            inputs: std::array::from_fn(|at| inputs.get(at).copied().unwrap_or(0)),
            next,
            bound: bound.into_values().collect(),
        });
        Ok(())
    }
}
