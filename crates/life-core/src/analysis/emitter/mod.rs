//! Proving that a pattern is a gun, a puffer or a rake, or several of those.
//!
//! The *machine* is all of the pattern that comes back after a period, perhaps moved; that includes
//! the regular part of what it has put out. The proof has three steps:
//!
//! 1. The machine, run alone for a period, gives itself and some *output*, which is ash.
//! 2. The rest of the pattern is ash too, and perhaps more machines.
//! 3. None of that ash ever disturbs the machine, or the output of a later period
//!    ([`clearance`]). Any other machine stays on the far side of a line ([`spread`]).
//!
//! The period and the move are [`guess`]ed. A wrong guess can only make the proof fail.

mod clearance;
mod code;
mod contact;
mod division;
mod guess;
mod machine;
mod prover;
mod spread;

use machine::Machine;
use prover::{Attempt, Prover};

use super::cells::Point;
use super::evolution::Evolution;
use super::rhythm::Rhythm;
use super::species_memo::SpeciesMemo;
use super::{Census, ash};
use crate::engine::Budget;
use crate::model::{Pattern, Stop, Universe};

/// If the first debris has not settled, the last try is made again at this many times the age.
const LATER: u128 = 3;
const LAST_ATTEMPTS: usize = 3;

/// A pattern that repeats for ever, and puts out the same objects each time.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Emitter {
    /// What it is called.
    pub kind: EmitterKind,
    /// The generations after which it is the same again.
    pub period: u128,
    /// Its move to the right in one period.
    pub dx: i128,
    /// Its move down in one period.
    pub dy: i128,
    /// What it puts out in one period.
    pub emits: Census,
    /// Catagolue's name for it, which starts with `yl`. It is made from how the population changes,
    /// and holds no cells.
    pub apgcode: String,
    /// Its cells, with as little of its output as it needs.
    pub pattern: Pattern,
}

/// The kinds of [`Emitter`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[non_exhaustive]
pub enum EmitterKind {
    /// It stays in place.
    #[display("gun")]
    Gun,
    /// It moves, and leaves something that does not.
    #[display("puffer")]
    Puffer,
    /// It moves, and puts out only spaceships.
    #[display("rake")]
    Rake,
}

/// What a pattern is proved to be made of.
#[derive(Default)]
pub(super) struct Proof {
    /// In the order of their codes.
    pub emitters: Vec<Emitter>,
    /// Those, and the ash that they did not put out.
    pub census: Census,
}

/// `now` has grown with this `rhythm`. If `is_last_try`, it may be run further.
pub(super) fn prove(
    evolution: &mut Evolution,
    now: &Universe,
    rhythm: Rhythm,
    is_last_try: bool,
    memo: &mut SpeciesMemo,
) -> Result<Option<Proof>, Stop> {
    if !now.topology.is_plane() {
        return Ok(None);
    }
    let mut now = now.clone();
    let attempts = if is_last_try { LAST_ATTEMPTS } else { 1 };
    for attempts_left in (0..attempts).rev() {
        let mut prover = Prover::new(evolution, memo, rhythm);
        let parts = match prover.explain(&now, rhythm.rate())? {
            Attempt::Proved(parts) => parts,
            Attempt::NoMachine => break,
            Attempt::TooEarly => {
                let first = evolution.start.generation;
                let later = first + LATER * (now.generation - first);
                let later_cells = LATER as f64 * now.pattern.population().to_f64();
                if attempts_left == 0
                    || later >= evolution.last
                    || later_cells > evolution.most_cells
                {
                    break;
                }
                now = evolution.run(&now, later)?;
                continue;
            }
        };
        let (mut machines, mut rest) = (Vec::new(), parts.rest);
        for whole in parts.machines {
            let parts = prover.divide(whole)?;
            machines.extend(parts.machines);
            rest.extend(parts.rest);
        }
        let mut proof = Proof {
            emitters: Vec::new(),
            census: ash::census_of(&rest),
        };
        for machine in &machines {
            let emitter = describe(machine, evolution.budget)?;
            *proof.census.entry(emitter.apgcode.clone()).or_default() += 1;
            proof.emitters.push(emitter);
        }
        proof
            .emitters
            .sort_by_key(|one| (one.apgcode.clone(), one.dx, one.dy));
        return Ok(Some(proof));
    }
    Ok(None)
}

fn describe(machine: &Machine, budget: &mut Budget) -> Result<Emitter, Stop> {
    let Machine { pace, output, .. } = machine;
    let all_fly = output.iter().all(|one| one.species.shift != Point::ZERO);
    let bare = machine.without_trail(budget)?;
    let (dx, dy) = pace.shift.wide();
    Ok(Emitter {
        kind: match pace.shift {
            Point::ZERO => EmitterKind::Gun,
            _ if all_fly => EmitterKind::Rake,
            _ => EmitterKind::Puffer,
        },
        period: pace.period as u128,
        dx,
        dy,
        emits: ash::census_of(output),
        apgcode: code::of(&bare, machine.population_period(), budget)?,
        pattern: bare.without_marks().pattern,
    })
}
