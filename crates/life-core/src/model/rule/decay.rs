//! The diagram of a Generations rule.

use super::diagram::Diagram;
use super::two_state::TwoState;

pub(super) fn generations(rule: &TwoState, states: u16) -> Diagram {
    let (inputs, bits): (Vec<_>, Vec<_>) = rule.neighbours().chain([TwoState::ITSELF]).unzip();
    let next = |cells: &[u8]| {
        let centre = cells[cells.len() - 1];
        let alive = cells.iter().zip(&bits).filter(|&(&state, _)| state == 1);
        let lives = rule.table.get(alive.map(|(_, bit)| bit).sum());
        match centre {
            0 | 1 if lives => 1,
            0 => 0,
            _ => ((u16::from(centre) + 1) % states) as u8,
        }
    };
    Diagram::from_fn(states, &inputs, |state| u8::from(state == 1), next)
}
