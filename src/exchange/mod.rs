//! Creatures and tables to and from other programs' files, and into templates. Each function goes from data to bytes, or back.

mod creatures;
mod encoding;
mod grid;
pub mod render;
mod row;
pub mod tables;
mod workbook;

pub use creatures::{SheetFormat, export_creatures, import_workbook};
pub use encoding::decode_csv;
pub use workbook::Workbook;
