//! One tab's WebSocket.
//!
//! The page sends an action as JSON text, or a file as bytes: its name, a zero byte and its content. Each reply
//! is bytes too: a line of JSON, and then a picture or a file. The next frame is not sent until the page says
//! that it is ready, so a slow page skips generations and never falls behind.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use serde_json::{Value, json};
use tokio::task::block_in_place;

use super::action::Action;
use super::tab::Tab;
use super::{MOST_TABS, Server};

pub const MOST_FILE_BYTES: usize = 64_000_000;
const ROOM_FOR_A_NAME: usize = 4096;

pub struct Reply {
    pub head: Value,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn message(kind: &str, text: impl std::fmt::Display) -> Self {
        Self { head: json!({ "kind": kind, "text": format!("{text:#}") }), body: Vec::new() }
    }

    async fn send(self, socket: &mut WebSocket) -> Result<()> {
        Ok(socket.send([self.head.to_string().as_bytes(), b"\n", &self.body].concat().into()).await?)
    }
}

pub async fn upgrade(State(server): State<Arc<Server>>, request: WebSocketUpgrade) -> Response {
    let most = MOST_FILE_BYTES + ROOM_FOR_A_NAME;
    request.max_message_size(most).max_frame_size(most).on_upgrade(async move |mut socket| {
        let outcome = match server.seats.try_acquire() {
            Ok(_seat) => converse(&server, &mut socket).await,
            Err(_) => Err(anyhow::anyhow!("{MOST_TABS} tabs are open already; close one, and reload this")),
        };
        if let Err(error) = outcome {
            // If this fails too, there is nobody to tell.
            let _ = Reply::message("farewell", error).send(&mut socket).await;
        }
    })
}

/// Returning drops the game, which stops its work and frees its cells.
async fn converse(server: &Server, socket: &mut WebSocket) -> Result<()> {
    let mut tab = block_in_place(|| Tab::new(&server.settings))?;
    loop {
        let patience = tab.patience().unwrap_or(Duration::MAX);
        let message = match tokio::time::timeout(patience, socket.recv()).await {
            Ok(None) => return Ok(()),
            Ok(Some(message)) => Some(message?),
            Err(_) => None,
        };
        let replies = block_in_place(|| {
            let answer = match message {
                Some(Message::Text(text)) => Action::parse(&text).and_then(|action| tab.act(action)),
                Some(Message::Binary(bytes)) => tab.open(&bytes),
                _ => Ok(None),
            };
            let answer = answer.unwrap_or_else(|error| Some(Reply::message("error", error)));
            answer.into_iter().chain(tab.tick()).collect::<Vec<_>>()
        });
        for reply in replies {
            reply.send(socket).await?;
        }
    }
}
