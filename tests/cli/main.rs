//! End-to-end tests: each runs the real `life` in a folder of its own.

mod advice;
mod boards;
mod convert;
mod diff;
mod docs;
mod errors;
mod find;
mod help;
mod identify;
mod marks;
mod meaning;
mod output;
mod pictures;
mod play;
mod render;
mod resume;
mod rule_names;
mod run;
mod sandbox;
mod search;
mod serve;
mod sources;
mod states;
mod stored;
mod ulimits;
