//! From a spreadsheet to a published book: `import`, `list`, `show`'s formats, `book`, and a new game.

mod book;
mod fifth_edition;
mod formats;
mod import;
mod inputs;
mod list;
mod new_game;
mod players;
mod render;
mod round_trip;
#[path = "../support/mod.rs"]
mod support;
mod tables;
mod workbooks;
