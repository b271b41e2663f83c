//! Workbooks: `.xlsx` and `.ods` in, `.xlsx` out. The only user of calamine and rust_xlsxwriter.

mod floats;
mod read;
mod survey;
mod write;

pub use read::Workbook;
pub use write::{sheet_names, xlsx};
