//! What a run is, and how it ends.
//!
//! A *run* is the board from its last edit on, so the answer is the same in each of its generations.
//! It is looked for once without being asked, to tell the user when the run has settled.

use std::num::NonZeroUsize;
use std::time::Duration;

use web_time::Instant;

use super::Game;
use super::answer::{Answer, Question};
use super::task::{Handle, Task};

/// Nobody watches a screen for longer.
const TIME_IF_ASKED: Duration = Duration::from_secs(20);
const TIME_UNASKED: Duration = Duration::from_secs(2);
const MOST_CELLS_UNASKED: f64 = 1e5;
/// Drawing on a running board starts a new run in every generation.
const PAUSE_IN_EDITING: Duration = Duration::from_millis(300);

/// What is known of the present run.
pub(super) struct Knowledge {
    run_began: Instant,
    inquiry: Option<Handle>,
    /// The time that the last inquiry was given, if there has been one.
    time_given: Option<Duration>,
    is_asked: bool,
    answer: Option<Answer>,
}

impl Default for Knowledge {
    fn default() -> Self {
        Self {
            run_began: Instant::now(),
            inquiry: None,
            time_given: None,
            is_asked: false,
            answer: None,
        }
    }
}

impl Knowledge {
    pub fn is_inquiring(&self) -> bool {
        self.inquiry.is_some()
    }
}

impl Game {
    /// Asks what the run is. The [answer](Self::answer) stays until the board is changed.
    pub fn identify(&mut self) {
        self.knowledge.is_asked = true;
        self.has_news = true;
        let answer = self.knowledge.answer.as_ref();
        if !self.knowledge.is_inquiring() && !answer.is_some_and(|known| known.is_final) {
            self.inquire(TIME_IF_ASKED);
        }
    }

    pub fn is_identifying(&self) -> bool {
        self.knowledge.is_asked && self.knowledge.is_inquiring()
    }

    pub fn stop_identifying(&mut self) {
        if self.is_identifying() {
            self.knowledge.inquiry = None;
            self.knowledge.is_asked = false;
        }
    }

    pub fn answer(&self) -> Option<&Answer> {
        let Knowledge {
            answer, is_asked, ..
        } = &self.knowledge;
        answer.as_ref().filter(|_| *is_asked)
    }

    /// Such as `settled at generation 1103`, once the run has got that far.
    pub fn ending(&self) -> Option<String> {
        let answer = self.knowledge.answer.as_ref();
        match answer.and_then(|answer| Some((answer.settles_at.as_ref()?.0, answer.dies_out))) {
            Some((end, _)) if end > self.universe().generation() => None,
            // Where empty space flashes, a board with no cells is soon full again.
            Some((end, true)) if !self.universe().rule().alternates() => {
                Some(format!("died out at generation {end}"))
            }
            Some((end, _)) => Some(format!("settled at generation {end}")),
            None => {
                let is_over = self.cells().bounds().is_none() && !self.is_blank();
                (is_over && !self.universe().rule().has_live_background(1))
                    .then(|| "died out".into())
            }
        }
    }

    pub(super) fn inquire_if_due(&mut self) {
        let start = self.timeline.last_edit();
        let is_due = self.knowledge.time_given.is_none()
            && (!self.is_running() || self.knowledge.run_began.elapsed() >= PAUSE_IN_EDITING)
            && start.generation() < self.universe().generation()
            && start.pattern().population().to_f64() <= MOST_CELLS_UNASKED;
        if is_due {
            self.inquire(TIME_UNASKED);
        }
    }

    pub(super) fn learn(&mut self, answer: Answer) {
        // The user has asked since this inquiry began.
        let deserves_more =
            self.knowledge.is_asked && self.knowledge.time_given < Some(TIME_IF_ASKED);
        if deserves_more && !answer.is_final {
            return self.inquire(TIME_IF_ASKED);
        }
        self.knowledge.inquiry = None;
        self.knowledge.answer = Some(answer);
        self.has_news = true;
    }

    fn inquire(&mut self, time: Duration) {
        let start = self.timeline.last_edit().clone();
        // The other cores are left to the stepping.
        let options = self.options.clone().threads(NonZeroUsize::MIN);
        let (task, handle) = Task::inquiry(Question { start, time }, &options);
        self.new_tasks.push_back(task);
        self.knowledge.inquiry = Some(handle);
        self.knowledge.time_given = Some(time);
        self.knowledge.answer = None;
    }
}
