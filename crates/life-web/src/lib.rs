//! The page: its files, for `life serve`, and in WebAssembly the worker that takes a server's place.

#[cfg(target_family = "wasm")]
pub mod worker;

/// The HTML, CSS and JavaScript of the page, which need no build step.
#[cfg(not(target_family = "wasm"))]
#[derive(rust_embed::Embed)]
#[folder = "page"]
struct Files;

/// The media type and the content of the page's file of this name.
#[cfg(not(target_family = "wasm"))]
pub fn file(name: &str) -> Option<(String, Vec<u8>)> {
    let file = Files::get(name)?;
    let media_type = format!("{}; charset=utf-8", file.metadata.mimetype());
    Some((media_type, file.data.into()))
}
