//! The shipped games against their rule texts.

mod advice;
mod building_creatures;
mod editing;
mod monster_guide;
mod stat_blocks;
#[path = "../support/mod.rs"]
mod support;
mod worked_cases;
