//! When to change between the steady engine and the thrifty one.
//!
//! Whether the thrifty engine is quicker can only be found by trying it. So now and then it gets a *stake* of
//! time. It spends that as it runs, and earns what the steady engine would have taken for the same generations.
//! It stays for as long as it is in credit. Each stake is twice the last, and all that are lost add up to a small
//! share of the run.
//!
//! Times are in seconds. The referee reads no clock, so tests can tell it any story.

use std::time::Duration;

const SHORTEST_TURN: f64 = 5e-4;
const SMALLEST_STAKE: f64 = 1e-3;
/// The share of the steady engine's time so far that trials may lose.
const SHARE_OF_THE_PAST: f64 = 0.1;
/// While much is left to do, more is worth risking: this share of what is left, up to [`LARGEST_BET`], and up to
/// [`BET_TO_PAST`] times the time so far.
const SHARE_OF_THE_FUTURE: f64 = 0.02;
const LARGEST_BET: f64 = 1.0;
const BET_TO_PAST: f64 = 4.0;
/// If a turn's pace is below this share of the last's, chaos is dying down, and a trial does better later.
const CALMING: f64 = 0.85;
/// A large pattern must run this many times as long as it took to load, before that can be seen.
const PAST_TO_LOADING: f64 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Steady,
    Thrifty,
}

pub(super) struct Referee {
    role: Role,
    /// What a generation last took the steady engine.
    pace: f64,
    is_calming: bool,
    /// The generations and the time that the next pace is measured over.
    lap: (f64, f64),
    /// The time that each role has run.
    times: [f64; 2],
    /// What the last change of engine took.
    change_time: f64,
    stake: f64,
    credit: f64,
    /// The debt that has been allowed because going back is itself slow.
    overdraft: f64,
    lost: f64,
}

impl Referee {
    /// `pace` is a guess at what a generation takes the steady engine.
    pub fn new(role: Role, pace: f64, loading: Duration) -> Self {
        let stake = if role == Role::Thrifty { SMALLEST_STAKE } else { 0.0 };
        Self {
            role,
            pace,
            is_calming: false,
            lap: (0.0, 0.0),
            times: [0.0; 2],
            change_time: loading.as_secs_f64(),
            stake,
            credit: stake,
            overdraft: 0.0,
            lost: 0.0,
        }
    }

    pub fn role(&self) -> Role {
        self.role
    }

    /// What `generations` will take, if the steady engine is the one that runs.
    pub fn steady_seconds_for(&self, generations: u128) -> f64 {
        if self.role == Role::Steady { generations as f64 * self.pace } else { 0.0 }
    }

    /// How long the engine may run before the next decision.
    pub fn turn(&self, generations_under_way: u128) -> Duration {
        let seconds = match self.role {
            Role::Steady => self.lap_time() - self.lap.1,
            Role::Thrifty => self.balance(generations_under_way).max(SHORTEST_TURN),
        };
        Duration::from_secs_f64(seconds.clamp(0.0, 1.0))
    }

    fn lap_time(&self) -> f64 {
        ((self.times[0] - self.lap.1) / 2.0).max(SHORTEST_TURN)
    }

    fn balance(&self, generations_under_way: u128) -> f64 {
        self.credit + self.overdraft + generations_under_way as f64 * self.pace
    }

    pub fn record(&mut self, generations: u128, time: Duration) {
        let (generations, time) = (generations as f64, time.as_secs_f64());
        self.times[self.role as usize] += time;
        if self.role == Role::Thrifty {
            // Old winnings must not keep it on for ever once the pattern has turned chaotic.
            let most = self.stake.max(self.times[1] / 4.0);
            self.credit = (self.credit + generations * self.pace - time).min(most);
            return;
        }
        self.lap = (self.lap.0 + generations, self.lap.1 + time);
        if self.lap.1 >= self.lap_time() && self.lap.0 > 0.0 {
            let pace = self.lap.1 / self.lap.0;
            self.is_calming = pace < CALMING * self.pace && self.lap.1 < self.times[0];
            (self.pace, self.lap) = (pace, (0.0, 0.0));
        }
    }

    pub fn wants_change(&mut self, generations_left: u128, generations_under_way: u128) -> bool {
        if self.role == Role::Thrifty {
            return self.balance(generations_under_way) < 0.0;
        }
        let (past, future) = (self.times[0], generations_left as f64 * self.pace);
        let bet = (SHARE_OF_THE_FUTURE * future).min(LARGEST_BET).min(BET_TO_PAST * past);
        let is_too_soon = self.is_calming || past < PAST_TO_LOADING * self.change_time;
        let allowance = SHARE_OF_THE_PAST * past + if is_too_soon { 0.0 } else { bet } - self.lost;
        let is_affordable = allowance >= SMALLEST_STAKE.max(2.0 * self.stake).max(4.0 * self.change_time);
        if is_affordable {
            self.stake = allowance;
        }
        is_affordable
    }

    /// Whether to stay thrifty until as much has been lost as `loading` the steady engine would take.
    pub fn postpone_return(&mut self, loading: Duration) -> bool {
        let is_too_soon = loading.as_secs_f64() > 2.0 * self.overdraft.max(self.stake);
        if is_too_soon {
            self.overdraft = loading.as_secs_f64();
        }
        is_too_soon
    }

    /// Notes that the other engine has taken over, which took `time`.
    pub fn change(&mut self, time: Duration) {
        self.change_time = time.as_secs_f64();
        if self.role == Role::Steady {
            (self.role, self.credit, self.overdraft) = (Role::Thrifty, self.stake - self.change_time, 0.0);
        } else {
            self.role = Role::Steady;
            self.lost += self.stake + self.change_time;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seconds that `generations` take, when `paces` gives what the two engines take for each of them.
    fn race(generations: u128, paces: impl Fn(u128) -> [f64; 2]) -> f64 {
        let change = Duration::from_millis(1);
        let (mut referee, mut now, mut seconds) = (Referee::new(Role::Steady, 1e-6, change), 0, 0.0);
        while now < generations {
            let pace = paces(now)[referee.role() as usize];
            let done = ((referee.turn(0).as_secs_f64().min(0.1) / pace) as u128 + 1).min(generations - now);
            referee.record(done, Duration::from_secs_f64(done as f64 * pace));
            (now, seconds) = (now + done, seconds + done as f64 * pace);
            if now < generations && referee.wants_change(generations - now, 0) {
                referee.change(change);
                seconds += change.as_secs_f64();
            }
        }
        seconds
    }

    #[test]
    fn lasting_chaos_loses_little_to_trials() {
        for generations in [1_000, 100_000, 10_000_000] {
            let best = generations as f64 * 1e-5;
            assert!(race(generations, |_| [1e-5, 1e-3]) < 1.2 * best, "{generations}");
        }
    }

    #[test]
    fn a_pattern_that_settles_is_handed_over() {
        // A second of chaos, and then 10^4 seconds for the steady engine or 0.01 for the other.
        let seconds = race(10_000_000_000, |now| if now < 100_000 { [1e-5, 1e-3] } else { [1e-6, 1e-12] });
        assert!(seconds < 60.0, "{seconds}");
    }

    #[test]
    fn a_pattern_that_turns_chaotic_is_handed_back() {
        let seconds = race(10_100_000, |now| if now < 10_000_000 { [1e-5, 1e-6] } else { [1e-5, 1e-3] });
        assert!(seconds < 1.5 * 11.0, "{seconds}");
    }
}
