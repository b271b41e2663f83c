//! Exact numbers, dice, and the values made of them. Knows no texts, tables or games.

mod dice;
mod figure;
mod number;
mod packed;
mod spelling;

pub use dice::Dice;
pub use figure::Figure;
pub use number::{ArithmeticError, Number};
pub use packed::{Arithmetic, Comparison, Kind, Value};
pub use spelling::{NumberError, parse_flag};
