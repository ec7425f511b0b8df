//! The page's files and the library of patterns, all built in.

use axum::extract::{Path, Query};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Json, Router};
use life_app::draw::picture::{self, Layout, Style};
use life_app::{draw, library};

const HTML: &str = "text/html; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";
const THUMBNAIL_PIXELS: u32 = 112;

macro_rules! files {
    ($($kind:expr => $($name:literal)+;)+) => {
        [$($((concat!("/", $name), $kind, include_str!(concat!("../../web/", $name))),)+)+]
    };
}

const FILES: &[(&str, &str, &str)] = &files! {
    HTML => "index.html";
    "text/css; charset=utf-8" => "style.css";
    "image/svg+xml" => "icon.svg";
    SCRIPT => "app.js" "board.js" "chart.js" "clipboard.js" "connection.js" "dom.js" "earlier.js"
        "files.js" "gestures.js" "keys.js" "library.js" "links.js" "notices.js" "panels.js"
        "settings.js" "storage.js" "tools.js" "transport.js" "work.js";
};

/// The page gets the library through its socket. The two routes for it stay for other programs.
pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let library = Router::new()
        .route("/patterns", get(search))
        .route("/thumbnails/{id}", get(thumbnail));
    FILES.iter().fold(library, |routes, &(path, kind, text)| {
        let path = if kind == HTML { "/" } else { path };
        routes.route(path, get(([(header::CONTENT_TYPE, kind)], text)))
    })
}

#[derive(serde::Deserialize)]
struct Search {
    #[serde(default)]
    query: String,
}

#[derive(serde::Serialize)]
struct Found {
    id: &'static str,
    name: &'static str,
    kind: &'static str,
    author: Option<&'static str>,
    story: &'static str,
}

async fn search(Query(Search { query }): Query<Search>) -> Json<Vec<Found>> {
    let found = |entry: &'static library::Entry| Found {
        id: entry.id,
        name: entry.name(),
        kind: entry.kind(),
        author: entry.document().author(),
        story: entry.story(),
    };
    Json(library::search(&query).into_iter().map(found).collect())
}

async fn thumbnail(Path(id): Path<String>) -> Result<impl IntoResponse, StatusCode> {
    let entry = library::find(&id).ok_or(StatusCode::NOT_FOUND)?;
    let pattern = entry.pattern();
    let mut file = Vec::new();
    Layout::new(
        draw::with_margin(pattern.bounds()),
        entry.rule(),
        &Style::sized(THUMBNAIL_PIXELS),
    )
    .and_then(|layout| picture::write_png(&entry.universe(), &layout, &mut file))
    .map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
    Ok(([(header::CONTENT_TYPE, "image/png")], file))
}
