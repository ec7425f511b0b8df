//! A tab's game in a web worker. `site/worker.js` owns the loop, and passes it the page's messages.

use std::collections::VecDeque;
use std::task::Poll;
use std::time::Duration;

use life_app::game::{Answer, Question, Task};
use life_app::tab::{Reply, Settings, Tab};
use life_core::Options;
use life_rle::{Document, Format, Reader};
use wasm_bindgen::prelude::*;

/// One tab's game, with the tasks that it has under way.
#[wasm_bindgen]
pub struct Session {
    tab: Tab,
    steps: VecDeque<Task>,
    /// It runs in a worker of its own, since only killing that could stop it.
    inquiry: Option<Task>,
    has_new_inquiry: bool,
    replies: VecDeque<Reply>,
}

#[wasm_bindgen]
impl Session {
    /// A blank board, whose cells may take `memory` bytes.
    #[wasm_bindgen(constructor)]
    pub fn new(memory: u32) -> Result<Self, JsError> {
        let settings = Settings {
            start: Document::default(),
            options: options(memory),
            memory: memory.into(),
        };
        Ok(Self {
            tab: Tab::new(settings)?,
            steps: VecDeque::new(),
            inquiry: None,
            has_new_inquiry: false,
            replies: VecDeque::new(),
        })
    }

    /// Carries out one of the page's messages.
    pub fn receive(&mut self, message: &[u8]) {
        self.tab.receive(message);
    }

    /// Does a slice of work. Returns the milliseconds until it should be called again, if ever.
    pub fn work(&mut self) -> Option<f64> {
        self.tick();
        if let Some(Poll::Ready(outcome)) = self.steps.front_mut().map(Task::poll) {
            self.steps.pop_front();
            self.tab.game.finish(outcome);
            self.tick();
        }
        self.replies.extend(self.tab.take_replies());
        if self.steps.is_empty() {
            self.tab
                .time_to_next_tick()
                .map(|wait| 1000.0 * wait.as_secs_f64())
        } else {
            Some(0.0)
        }
    }

    fn tick(&mut self) {
        self.tab.tick();
        while let Some(task) = self.tab.game.take_task() {
            if task.is_inquiry() {
                self.inquiry = Some(task);
                self.has_new_inquiry = true;
            } else {
                self.steps.push_back(task);
            }
        }
    }

    /// The next message for the page.
    #[wasm_bindgen(js_name = takeReply)]
    pub fn take_reply(&mut self) -> Option<Vec<u8>> {
        self.replies.pop_front().map(Reply::into_bytes)
    }

    /// A pattern file to give to [`inquire`], in place of any earlier one.
    #[wasm_bindgen(js_name = takeQuestion)]
    pub fn take_question(&mut self) -> Result<Option<Vec<u8>>, JsError> {
        let is_new = std::mem::take(&mut self.has_new_inquiry);
        let Some(question) = self
            .inquiry
            .as_ref()
            .and_then(Task::question)
            .filter(|_| is_new)
        else {
            return Ok(None);
        };
        let mut file = Vec::new();
        Document::from(question.start.clone()).write(Format::Macrocell, &mut file)?;
        Ok(Some(file))
    }

    /// The seconds that the last question may take.
    #[wasm_bindgen(js_name = secondsToAnswer)]
    pub fn seconds_to_answer(&self) -> f64 {
        let question = self.inquiry.as_ref().and_then(Task::question);
        question.map_or(0.0, |question| question.time.as_secs_f64())
    }

    /// Whether the answer to the last question is still wanted.
    #[wasm_bindgen(js_name = awaitsAnswer)]
    pub fn awaits_answer(&self) -> bool {
        self.inquiry
            .as_ref()
            .is_some_and(|task| !task.is_cancelled())
    }

    /// Takes the answer to the last question, as [`inquire`] gave it. There is none if that crashed.
    pub fn answer(&mut self, json: Option<String>) {
        let answer = json.and_then(|json| serde_json::from_str(&json).ok());
        let answer = answer.unwrap_or_else(|| Answer::failure("there is not enough memory"));
        if let Some(task) = self.inquiry.take() {
            self.tab.game.finish(task.answered(answer));
        }
    }
}

/// What the pattern in `file` is, for [`Session::answer`].
#[wasm_bindgen]
pub fn inquire(file: &[u8], seconds: f64, memory: u32) -> Result<String, JsError> {
    let question = Question {
        start: Reader::default().read(file)?.universe()?,
        time: Duration::from_secs_f64(seconds),
    };
    Ok(serde_json::to_string(
        &question.answer(&options(memory), || false),
    )?)
}

fn options(memory: u32) -> Options {
    Options::default().memory(memory.into())
}
