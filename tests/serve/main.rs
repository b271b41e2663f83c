//! `statwright serve`, asked as its page asks it. `tests/browser` tests the page itself.

#[path = "../support/mod.rs"]
mod support;

mod agreement;
mod client;
mod forms;
mod guards;
mod live;
mod random_sessions;
mod saving;
mod tables;
mod views;
