//! One tab's WebSocket, which carries the actions and replies of [`life_app::tab`].

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Query, State};
use axum::response::Response;
use life_app::tab::{MOST_FILE_BYTES, Reply, Settings, Tab};
use life_rle::Document;
use tokio::sync::Semaphore;
use tokio::task::block_in_place;

use super::key::Key;
use crate::process::game_threads::GameThreads;

pub const MOST_TABS: usize = 8;
const ROOM_FOR_AN_ACTION: usize = 8192;
const NO_KEY: &str =
    "life serve was given a pattern or a rule. To see it, open the address that it printed.";

pub struct Server {
    settings: Settings,
    /// What a tab must show to get the start, if that is private.
    key: Option<Key>,
    free_tabs: Semaphore,
}

impl Server {
    pub fn new(settings: Settings, key: Option<Key>) -> Self {
        Self {
            settings,
            key,
            free_tabs: Semaphore::new(MOST_TABS),
        }
    }
}

#[derive(serde::Deserialize)]
pub struct Credentials {
    #[serde(default)]
    key: String,
}

pub async fn upgrade(
    State(server): State<Arc<Server>>,
    Query(shown): Query<Credentials>,
    request: WebSocketUpgrade,
) -> Response {
    let most = MOST_FILE_BYTES + ROOM_FOR_AN_ACTION;
    request
        .max_message_size(most)
        .max_frame_size(most)
        .on_upgrade(async move |mut socket| {
            let outcome = match server.free_tabs.try_acquire() {
                Ok(_permit) => converse(&server, &shown, &mut socket).await,
                Err(_) => Err(anyhow!(
                    "{MOST_TABS} tabs are open already; close one, and this one will start"
                )),
            };
            if let Err(error) = outcome {
                let farewell = Reply::farewell(format!("{error:#}"));
                // If this fails too, there is nobody to tell.
                let _ = socket.send(farewell.into_bytes().into()).await;
            }
        })
}

/// Returning drops the game, which cancels its tasks and frees its cells.
async fn converse(server: &Server, shown: &Credentials, socket: &mut WebSocket) -> Result<()> {
    // The page sends nothing until it hears this, so a tab that has to wait loses nothing.
    socket.send(Message::text("open")).await?;
    let mut settings = server.settings.clone();
    // A tab without the key still plays: it may be a link, or have been left open since the last
    // server.
    if server
        .key
        .as_ref()
        .is_some_and(|key| !key.matches(&shown.key))
    {
        settings.start = Document::default();
        socket.send(Reply::note(NO_KEY).into_bytes().into()).await?;
    }
    let mut tab = block_in_place(|| Tab::new(settings))?;
    let threads = GameThreads::new()?;
    loop {
        let wait = tab.time_to_next_tick().unwrap_or(Duration::MAX);
        let message = match tokio::time::timeout(wait, socket.recv()).await {
            Ok(None) => return Ok(()),
            Ok(Some(message)) => Some(message?),
            Err(_) => None,
        };
        for reply in block_in_place(|| answer(&mut tab, &threads, message))? {
            socket.send(reply.into_bytes().into()).await?;
        }
    }
}

fn answer(tab: &mut Tab, threads: &GameThreads, message: Option<Message>) -> Result<Vec<Reply>> {
    match message {
        Some(Message::Text(text)) => tab.receive(text.as_bytes()),
        Some(Message::Binary(bytes)) => tab.receive(&bytes),
        _ => {}
    }
    threads.collect(&mut tab.game);
    tab.tick();
    // The next step runs while this frame is drawn.
    threads.dispatch(&mut tab.game)?;
    Ok(tab.take_replies())
}
