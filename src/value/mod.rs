//! Exact numbers, rolls and their odds, and the values made of them. Knows no texts, tables or games.

mod arithmetic;
mod decimals;
mod dice;
mod distribution;
mod figure;
mod interned;
mod keeping;
mod mean;
mod number;
mod packed;
mod pool;
mod pool_odds;
mod real;
mod roll;
mod roll_error;
mod roll_reader;
mod roots;
mod spelling;
mod spread;
mod totals;
mod weights;

pub use dice::Dice;
pub use distribution::{Distribution, Outcome};
pub use figure::{Figure, Notation};
pub use interned::odds_of;
pub use number::{ArithmeticError, Number, Rounding};
pub use packed::{Arithmetic, Comparison, Tag, Value};
pub use pool::{Explosion, Keep};
pub use real::Real;
pub use roll::Roll;
pub use roll_error::RollError;
pub use spelling::{NumberError, parse_flag};
pub use spread::{Histogram, Possibility, Spread};
