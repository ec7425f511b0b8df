//! The game in a browser.
//!
//! The page is static. Each tab opens a WebSocket ([`socket`]) to a game of its own. Nothing here
//! touches the disk.

mod guard;
mod key;
mod socket;

use std::io::{self, IsTerminal, Write};
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Router, middleware};
use key::Key;
use life_app::tab::Settings;
pub use socket::MOST_TABS;
use socket::Server;
use tokio::net::TcpListener;

use crate::process::interrupt::{self, Deferral};
use crate::process::report::Reporter;

const HEARTBEAT: Duration = Duration::from_millis(100);

/// Serves until Ctrl-C. A private start goes only to the address that is printed.
pub fn serve(
    port: u16,
    settings: Settings,
    is_start_private: bool,
    reporter: Reporter,
) -> Result<()> {
    let _deferral = Deferral::new();
    let runtime = tokio::runtime::Runtime::new()?;
    let listener = match runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, port))) {
        Err(error) if error.kind() == io::ErrorKind::AddrInUse => {
            bail!(
                "port {port} is in use; choose another with --port, or any free one with --port 0"
            )
        }
        outcome => outcome.with_context(|| format!("cannot listen on port {port}"))?,
    };
    let key = is_start_private.then(Key::random).transpose()?;
    let query = key
        .as_ref()
        .map_or(String::new(), |key| format!("?key={key}"));
    writeln!(io::stdout(), "http://{}/{query}", listener.local_addr()?)?;
    if io::stdout().is_terminal() {
        reporter.note("open that address in a browser, and press Ctrl-C here to stop");
    }

    let routes = Router::new()
        .route("/", get(|| page_file(Path("index.html".into()))))
        .route("/{name}", get(page_file))
        .route("/socket", get(socket::upgrade))
        .layer(middleware::from_fn(guard::guard))
        .with_state(Arc::new(Server::new(settings, key)));
    // Otherwise the end of each frame waits some 40 ms to be sent. If this fails, that is all that
    // is lost.
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    runtime.spawn(axum::serve(listener, routes).into_future());
    loop {
        std::thread::sleep(HEARTBEAT);
        if let Err(interrupted) = interrupt::check() {
            // A tab may be deep in reading a file, and nothing is lost by not waiting for it.
            runtime.shutdown_background();
            return Err(interrupted.into());
        }
    }
}

async fn page_file(Path(name): Path<String>) -> Result<impl IntoResponse, StatusCode> {
    let (media_type, content) = life_web::file(&name).ok_or(StatusCode::NOT_FOUND)?;
    Ok(([(header::CONTENT_TYPE, media_type)], content))
}
