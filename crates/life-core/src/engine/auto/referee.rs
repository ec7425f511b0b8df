//! When to change between the baseline engine and the challenger.
//!
//! Those are `sparse` and `hash` on the plane, and `dense` and `sparse` on a bounded grid.
//!
//! The baseline's speed is easy to foretell, so it is timed and then trusted. Whether the
//! challenger is quicker can only be found by trying it. So now and then it gets a *trial*, with a
//! *budget* of time that may be wasted. While it runs it pays for its own time, and earns what the
//! baseline would have taken for the same generations. It stays for as long as it is in credit.
//!
//! Each budget is at least twice the last, and all that are lost add up to a small share of the
//! run.
//!
//! Times are in seconds. The referee reads no clock, so tests can tell it any story.

use std::time::Duration;

/// A guess at the baseline's costs, in seconds.
#[derive(Clone, Copy)]
pub(super) struct Forecast {
    pub generation: f64,
    pub loading: f64,
    /// Whether the pattern looks built, as a gun does, and not random.
    pub looks_built: bool,
}

const SHORTEST_TURN: f64 = 5e-4;
const LONGEST_TURN: f64 = 1.0;
const SMALLEST_BUDGET: f64 = 1e-3;
/// A budget must be this many times what a change of engine takes, or the trial would be over
/// before it began.
const LEAST_BUDGET_PER_CHANGE: f64 = 4.0;
/// The share of the baseline's time so far that trials may lose.
const SHARE_OF_THE_PAST: f64 = 0.1;
/// While much is left to do, more is worth risking: this share of what the baseline would take for
/// the rest, but at most [`LARGEST_EXTRA`] seconds, and at most [`MOST_EXTRA_PER_PAST`] times its
/// time so far.
const SHARE_OF_THE_FUTURE: f64 = 0.02;
const LARGEST_EXTRA: f64 = 1.0;
const MOST_EXTRA_PER_PAST: f64 = 4.0;
/// If a generation takes less than this share of what it did, chaos is dying down, and a trial does
/// better later.
const CALMING: f64 = 0.85;
/// Before the baseline has run this many times as long as it took to load, it cannot be seen
/// whether chaos is calming.
const LEAST_PAST_PER_LOADING: f64 = 8.0;
/// A pattern counts as growing if a generation takes this share of the most that growth along a line
/// would explain. Then the rest of the run is taken to slow down likewise, but at most so many times.
const GROWING: f64 = 0.7;
const MOST_SLOWDOWN: f64 = 8.0;
/// Whatever grows that steadily is often regular, so it is worth this larger share of the future.
const SHARE_OF_A_GROWING_FUTURE: f64 = 0.05;
/// HashLife must see a machine go through its whole cycle, and after that takes next to no time. So
/// if more than [`SHORT_JOB`] is left, a pattern that looks built gets this share of the future, and
/// up to [`FIRST_BUDGET_FOR_A_MACHINE`] however short its past.
const SHARE_OF_A_MACHINES_FUTURE: f64 = 0.3;
const SHORT_JOB: f64 = 0.06;
const FIRST_BUDGET_FOR_A_MACHINE: f64 = 0.025;
/// A challenger that starts the run knows nothing yet, and is slow at first. It may lose this share
/// of what the baseline would take for the first job, but at most [`MOST_OPENING_PER_LOADING`]
/// times what loading the baseline would.
const SHARE_FOR_AN_OPENING: f64 = 0.2;
const MOST_OPENING_PER_LOADING: f64 = 20.0;
/// The challenger can save up this share of its time so far, or else its budget.
const MOST_SAVINGS: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Baseline,
    Challenger,
}

impl Role {
    pub fn other(self) -> Self {
        match self {
            Self::Baseline => Self::Challenger,
            Self::Challenger => Self::Baseline,
        }
    }
}

pub(super) enum Advice {
    Stay,
    StartTrial {
        budget: f64,
    },
    /// The challenger is in debt. If changing back is slow, the caller allows an overdraft instead.
    EndTrial,
}

pub(super) struct Referee {
    /// The engine that is running.
    role: Role,
    baseline: Timing,
    /// The time that the challenger has run, over all its trials.
    challenger_seconds: f64,
    /// The trial that is under way, or else the last.
    trial: Trial,
    /// The whole budget of each trial that has ended, won or lost, and its change back.
    lost: f64,
    /// What the last change of engine took, or else the first loading.
    change_seconds: f64,
    /// For a challenger that starts the run, until its first turn.
    opening: Option<Forecast>,
    looks_built: bool,
}

/// The baseline's speed. It is measured over *samples*, each half as long as all the time before
/// it.
struct Timing {
    seconds: f64,
    /// From the last whole sample.
    seconds_for_a_generation: f64,
    is_calming: bool,
    /// Those of the whole samples.
    generations: f64,
    sample_seconds: f64,
    sample_generations: f64,
}

struct Trial {
    budget: f64,
    /// The budget, and what has been earned, less what has been spent.
    credit: f64,
    /// How far below zero the credit may go, because changing back is itself slow.
    overdraft: f64,
    /// What it has earned since the pattern was last measured.
    unchecked_earnings: f64,
}

impl Referee {
    pub fn new(role: Role, forecast: Forecast, loading: Duration) -> Self {
        let budget = if role == Role::Challenger {
            SMALLEST_BUDGET
        } else {
            0.0
        };
        Self {
            role,
            baseline: Timing {
                seconds: 0.0,
                seconds_for_a_generation: forecast.generation,
                is_calming: false,
                generations: 0.0,
                sample_seconds: 0.0,
                sample_generations: 0.0,
            },
            challenger_seconds: 0.0,
            trial: Trial {
                budget,
                credit: budget,
                overdraft: 0.0,
                unchecked_earnings: 0.0,
            },
            lost: 0.0,
            change_seconds: loading.as_secs_f64(),
            opening: (role == Role::Challenger).then_some(forecast),
            looks_built: forecast.looks_built,
        }
    }

    /// Notes that the next turn is part of a job of `generations`.
    pub fn expect(&mut self, generations: u128) {
        if let Some(forecast) = self.opening.take() {
            let share = SHARE_FOR_AN_OPENING * self.baseline_seconds_for(generations);
            self.trial.budget += share.min(MOST_OPENING_PER_LOADING * forecast.loading);
            self.trial.credit = self.trial.budget;
        }
    }

    pub fn role(&self) -> Role {
        self.role
    }

    /// What `generations` would take the baseline.
    pub fn baseline_seconds_for(&self, generations: u128) -> f64 {
        generations as f64 * self.baseline.seconds_for_a_generation
    }

    /// How long the engine may run before the next advice. `generations_under_way` is the length
    /// of an unfinished HashLife leap, or else 0.
    pub fn turn(&self, generations_under_way: u128) -> Duration {
        let seconds = match self.role {
            Role::Baseline => self.baseline.sample_length() - self.baseline.sample_seconds,
            Role::Challenger => self.balance(generations_under_way).max(SHORTEST_TURN),
        };
        Duration::from_secs_f64(seconds.clamp(0.0, LONGEST_TURN))
    }

    /// What the challenger may still spend. An unfinished step counts as earned already, since it
    /// may be long.
    fn balance(&self, generations_under_way: u128) -> f64 {
        self.trial.credit + self.trial.overdraft + self.baseline_seconds_for(generations_under_way)
    }

    /// Notes a turn of the engine that is running.
    pub fn record(&mut self, generations: u128, time: Duration) {
        let seconds = time.as_secs_f64();
        if self.role == Role::Baseline {
            return self.baseline.record(generations as f64, seconds);
        }
        self.challenger_seconds += seconds;
        let earned = self.baseline_seconds_for(generations);
        self.trial.unchecked_earnings += earned;
        let credit = self.trial.credit + earned - seconds;
        // Old winnings must not keep it on for ever once the pattern has turned chaotic.
        let most = self
            .trial
            .budget
            .max(MOST_SAVINGS * self.challenger_seconds);
        self.trial.credit = credit.min(most);
    }

    /// Notes that the kernel has become so many times as quick. While the baseline runs, it sees that
    /// for itself.
    pub fn note_speed_up(&mut self, factor: f64) {
        if self.role == Role::Challenger {
            self.baseline.seconds_for_a_generation /= factor;
        }
    }

    /// Notes that the pattern has become so many times as large under the challenger, which has then
    /// saved more than it was given credit for. Returns whether it is in credit now.
    pub fn note_growth(&mut self, factor: f64, generations_under_way: u128) -> bool {
        let unchecked = std::mem::take(&mut self.trial.unchecked_earnings);
        self.baseline.seconds_for_a_generation *= factor;
        self.trial.credit += unchecked * (factor - 1.0) / 2.0;
        self.balance(generations_under_way) > 0.0
    }

    pub fn advice(&self, generations_left: u128, generations_under_way: u128) -> Advice {
        if self.role == Role::Challenger {
            let is_in_debt = self.balance(generations_under_way) < 0.0;
            return if is_in_debt {
                Advice::EndTrial
            } else {
                Advice::Stay
            };
        }
        let budget = self.most_to_lose(generations_left) - self.lost;
        let least = SMALLEST_BUDGET
            .max(2.0 * self.trial.budget)
            .max(LEAST_BUDGET_PER_CHANGE * self.change_seconds);
        if budget >= least {
            Advice::StartTrial { budget }
        } else {
            Advice::Stay
        }
    }

    /// What all trials together may have lost by now.
    fn most_to_lose(&self, generations_left: u128) -> f64 {
        let past = self.baseline.seconds;
        let is_too_soon_for_extra =
            self.baseline.is_calming || past < LEAST_PAST_PER_LOADING * self.change_seconds;
        if is_too_soon_for_extra {
            return SHARE_OF_THE_PAST * past;
        }
        let future = self.baseline_seconds_for(generations_left);
        let slowdown = self.baseline.slowdown_over(generations_left as f64);
        let mut most = MOST_EXTRA_PER_PAST * past;
        let share = if self.looks_built && future > SHORT_JOB {
            most = most.max(FIRST_BUDGET_FOR_A_MACHINE);
            SHARE_OF_A_MACHINES_FUTURE
        } else if slowdown.is_some() {
            SHARE_OF_A_GROWING_FUTURE
        } else {
            SHARE_OF_THE_FUTURE
        };
        let extra = (share * future * slowdown.unwrap_or(1.0))
            .min(LARGEST_EXTRA)
            .min(most);
        SHARE_OF_THE_PAST * past + extra
    }

    /// Whether `loading` the baseline again would take far longer than the trial has been allowed
    /// to lose.
    pub fn is_too_soon_to_return(&self, loading: Duration) -> bool {
        loading.as_secs_f64() > 2.0 * self.trial.overdraft.max(self.trial.budget)
    }

    /// Lets the trial go on until it has lost as much as `loading` the baseline would take.
    pub fn allow_overdraft(&mut self, loading: Duration) {
        self.trial.overdraft = loading.as_secs_f64();
    }

    /// Notes that the challenger has taken over. The `change` is paid for out of its budget.
    pub fn start_trial(&mut self, budget: f64, change: Duration) {
        self.role = Role::Challenger;
        self.change_seconds = change.as_secs_f64();
        self.trial = Trial {
            budget,
            credit: budget - self.change_seconds,
            overdraft: 0.0,
            unchecked_earnings: 0.0,
        };
    }

    /// Notes that the baseline has taken over again.
    pub fn end_trial(&mut self, change: Duration) {
        self.role = Role::Baseline;
        self.change_seconds = change.as_secs_f64();
        self.lost += self.trial.budget + self.change_seconds;
    }
}

impl Timing {
    /// If the pattern is growing: how many times slower than now the next `generations` will be.
    fn slowdown_over(&self, generations: f64) -> Option<f64> {
        // Under growth along a line, the latest generation takes twice as long as the mean.
        let mean = (self.seconds - self.sample_seconds) / self.generations;
        let is_growing = self.seconds_for_a_generation > GROWING * 2.0 * mean;
        is_growing.then(|| MOST_SLOWDOWN.min(1.0 + generations / self.generations / 2.0))
    }

    fn sample_length(&self) -> f64 {
        let seconds_before = self.seconds - self.sample_seconds;
        (seconds_before / 2.0).max(SHORTEST_TURN)
    }

    fn record(&mut self, generations: f64, seconds: f64) {
        self.seconds += seconds;
        self.sample_seconds += seconds;
        self.sample_generations += generations;
        if self.sample_seconds < self.sample_length() || self.sample_generations == 0.0 {
            return;
        }
        let measured = self.sample_seconds / self.sample_generations;
        // The first sample has only a guess to be compared with.
        let is_first = self.sample_seconds >= self.seconds;
        self.is_calming = !is_first && measured < CALMING * self.seconds_for_a_generation;
        self.seconds_for_a_generation = measured;
        self.generations += self.sample_generations;
        self.sample_seconds = 0.0;
        self.sample_generations = 0.0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seconds that `generations` take, when `paces` gives what the two engines take for each
    /// of them.
    fn race(generations: u128, paces: impl Fn(u128) -> [f64; 2]) -> f64 {
        race_from(Role::Baseline, forecast(1e-6), generations, paces)
    }

    fn forecast(generation: f64) -> Forecast {
        Forecast {
            generation,
            loading: 100.0 * generation,
            looks_built: false,
        }
    }

    fn race_from(
        role: Role,
        forecast: Forecast,
        generations: u128,
        paces: impl Fn(u128) -> [f64; 2],
    ) -> f64 {
        let change = Duration::from_millis(1);
        let mut referee = Referee::new(role, forecast, change);
        referee.expect(generations);
        let mut now = 0;
        let mut seconds = 0.0;
        while now < generations {
            let pace = paces(now)[referee.role() as usize];
            let turn = referee.turn(0).as_secs_f64().min(0.1);
            let done = ((turn / pace) as u128 + 1).min(generations - now);
            referee.record(done, Duration::from_secs_f64(done as f64 * pace));
            now += done;
            seconds += done as f64 * pace;
            match referee.advice(generations - now, 0) {
                _ if now == generations => break,
                Advice::Stay => continue,
                Advice::StartTrial { budget } => referee.start_trial(budget, change),
                Advice::EndTrial => referee.end_trial(change),
            }
            seconds += change.as_secs_f64();
        }
        seconds
    }

    #[test]
    fn lasting_chaos_loses_little_to_trials() {
        for generations in [1_000, 100_000, 10_000_000] {
            let best = generations as f64 * 1e-5;
            assert!(
                race(generations, |_| [1e-5, 1e-3]) < 1.2 * best,
                "{generations}"
            );
        }
    }

    #[test]
    fn a_pattern_that_settles_is_handed_over() {
        // A second of chaos, and then 10^4 seconds for the baseline or 0.01 for the other.
        let seconds = race(10_000_000_000, |now| {
            if now < 100_000 {
                [1e-5, 1e-3]
            } else {
                [1e-6, 1e-12]
            }
        });
        assert!(seconds < 60.0, "{seconds}");
    }

    #[test]
    fn a_challenger_that_opens_gets_time_to_warm_up() {
        // It takes a second while it is cold, and then half a second, against 1,000 in all.
        let paces = |now| [1e-3, if now < 200 { 5e-3 } else { 5e-7 }];
        let seconds = race_from(Role::Challenger, forecast(1e-3), 1_000_000, paces);
        assert!(seconds < 1.6, "{seconds}");
    }

    #[test]
    fn a_machine_gets_time_to_be_learned() {
        let built = Forecast {
            looks_built: true,
            ..forecast(1e-5)
        };
        // The baseline takes two seconds, and the challenger a tenth of that for its first cycle.
        let seconds = race_from(Role::Baseline, built, 200_000, |now| {
            [1e-5, if now < 20_000 { 2e-5 } else { 1e-9 }]
        });
        assert!(seconds < 0.5, "{seconds}");
        let seconds = race_from(Role::Baseline, built, 200_000, |_| [1e-5, 1e-3]);
        assert!(seconds < 1.5 * 2.0, "{seconds}");
    }

    #[test]
    fn a_wrong_opening_loses_a_share_of_the_run() {
        for generations in [1_000, 100_000] {
            let seconds = race_from(Role::Challenger, forecast(1e-3), generations, |_| {
                [1e-3, 1e-2]
            });
            assert!(seconds < 1.3e-3 * generations as f64, "{seconds}");
        }
    }

    #[test]
    fn a_pattern_that_turns_chaotic_is_handed_back() {
        let seconds = race(10_100_000, |now| {
            if now < 10_000_000 {
                [1e-5, 1e-6]
            } else {
                [1e-5, 1e-3]
            }
        });
        assert!(seconds < 1.5 * 11.0, "{seconds}");
    }
}
