//! Whether one empty cell comes alive, under a rule of any kind.

use std::sync::Arc;

use super::{Mechanism, RangeRule, Rule, TransitionFunction, TruthTable};

pub(crate) enum Births {
    /// For even and for odd generations.
    Tables([TruthTable; 2]),
    Counts(Arc<RangeRule>),
    Function(TransitionFunction),
}

impl Births {
    pub fn under(rule: &Rule) -> Self {
        match rule.mechanism() {
            Mechanism::Bits | Mechanism::Decay => Self::Tables(rule.tables()),
            Mechanism::Range(rule) => Self::Counts(Arc::clone(rule)),
            Mechanism::History | Mechanism::Diagram => {
                Self::Function(rule.diagram().expect("it has more states"))
            }
        }
    }

    /// `neighbours` are the x, y and state of each cell within the rule's range of the empty one.
    pub fn happens_at(
        &self,
        [x, y]: [i64; 2],
        generation: usize,
        neighbours: impl Iterator<Item = ([i64; 2], u8)>,
    ) -> bool {
        let around = neighbours.map(|([at_x, at_y], state)| ([at_x - x, at_y - y], state));
        let reading_order = |[dx, dy]: [i64; 2]| (3 * (dy + 1) + dx + 1) as usize;
        match self {
            Self::Tables(tables) => {
                let alive = around.filter(|&(_, state)| state == 1);
                let cells = alive.map(|(offset, _)| 256 >> reading_order(offset)).sum();
                tables[generation % 2].get(cells)
            }
            Self::Counts(rule) => {
                let is_upside_down = rule.is_triangular() && (x + y) % 2 != 0;
                let flip = if is_upside_down { -1 } else { 1 };
                let alive = around.filter(|&(_, state)| state == 1);
                let weights = alive.map(|([dx, dy], _)| rule.weight(dx as i32, flip * dy as i32));
                u32::try_from(weights.sum::<i32>())
                    .is_ok_and(|count| rule.birth.iter().any(|counts| counts.contains(&count)))
            }
            Self::Function(function) => {
                let (mut cells, mut next) = ([0; 9], [0]);
                around.for_each(|(offset, state)| cells[reading_order(offset)] = state);
                function.step(&cells, 3, 4..5, &mut next);
                next != [0]
            }
        }
    }
}
