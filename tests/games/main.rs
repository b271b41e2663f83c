//! The shipped games against their rule texts.

mod building_creatures;
mod editing;
mod monster_guide;
#[path = "../support/mod.rs"]
mod support;
mod worked_cases;
