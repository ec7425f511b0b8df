//! A tab's game in a web worker. `site/worker.js` owns the loop, and passes it the page's messages.

use std::collections::VecDeque;
use std::task::Poll;

use life_app::game::{self, Task};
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
        let Some(universe) = self
            .inquiry
            .as_ref()
            .and_then(Task::question)
            .filter(|_| is_new)
        else {
            return Ok(None);
        };
        let mut file = Vec::new();
        Document::from(universe.clone()).write(Format::Macrocell, &mut file)?;
        Ok(Some(file))
    }

    /// Whether the answer to the last question is still wanted.
    #[wasm_bindgen(js_name = awaitsAnswer)]
    pub fn awaits_answer(&self) -> bool {
        self.inquiry
            .as_ref()
            .is_some_and(|task| !task.is_cancelled())
    }

    /// Takes the answer to the last question.
    pub fn answer(&mut self, words: String) {
        if let Some(task) = self.inquiry.take() {
            self.tab.game.finish(task.answered(words));
        }
    }
}

/// What the pattern in `file` is, in words.
#[wasm_bindgen]
pub fn inquire(file: &[u8], memory: u32) -> Result<String, JsError> {
    let universe = Reader::default().read(file)?.universe()?;
    Ok(game::inquire(&universe, &options(memory), || false))
}

fn options(memory: u32) -> Options {
    Options::default().memory(memory.into())
}
