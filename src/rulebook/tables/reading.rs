//! What a text means in the tables: a type, a table, a row or a value, or else why it means none.

use super::{TableId, Tables};
use crate::diagnostic::{Code, Problem, quote};
use crate::rulebook::Type;
use crate::source::Place;
use crate::syntax::formula::Name;
use crate::syntax::unreadable_roll;
use crate::value::{Number, Roll, Value, parse_flag};

/// A built-in type, or the rows of a table.
pub fn resolve_type(tables: &Tables, name: &Name, place: Place, problems: &mut Vec<Problem>) -> Type {
    Type::built_in(&name.text).or_else(|| tables.names.get(&name.text).map(Type::Row)).unwrap_or_else(|| {
        let known = Type::BUILT_IN.iter().map(|(name, _)| (*name).to_owned()).chain(tables.formula_names());
        let problem = Code::UnknownName.says(format!("{} is neither a type nor a table", quote(&name.text)));
        problems.push(problem.at(place).suggest(&name.text, known));
        Type::Unknown
    })
}

impl Tables {
    pub(in crate::rulebook) fn resolve(
        &self,
        name: &Name,
        place: Place,
        problems: &mut Vec<Problem>,
    ) -> Option<TableId> {
        let table = self.names.get(&name.text);
        if table.is_none() {
            let problem = Code::UnknownName.says(format!("{} is not a table", quote(&name.text)));
            problems.push(problem.at(place).suggest(&name.text, self.formula_names()));
        }
        table
    }

    pub(in crate::rulebook) fn formula_names(&self) -> impl Iterator<Item = String> {
        self.declared().map(|table| self.tables[table].name.replace(' ', "_"))
    }

    /// Reads a number, flag, roll or row as scripts and cells write it.
    #[inline(always)]
    pub fn value(&self, ty: Type, text: &str) -> Option<Value> {
        match (ty, text.as_bytes()) {
            (Type::Integer | Type::Number, [digit @ b'0'..=b'9']) => {
                Some(Value::whole((digit - b'0').into()))
            }
            (Type::Integer, _) => text.parse::<Number>().ok().and_then(Number::whole).map(Value::whole),
            (Type::Number, _) => text.parse::<Number>().ok().map(Value::from),
            (Type::Flag, _) => parse_flag(text).map(Value::flag),
            (Type::Dice, _) => text.parse::<Roll>().ok().map(Value::from),
            (Type::Row(table), _) => self.find(table, text).map(Value::from),
            _ => Some(Value::FAILED),
        }
    }

    /// The same, or why the text is no such value.
    pub fn read(&self, ty: Type, text: &str, place: impl FnOnce() -> Place) -> Result<Value, Box<Problem>> {
        self.value(ty, text).ok_or_else(|| Box::new(self.unreadable(ty, text, place())))
    }

    #[cold]
    fn unreadable(&self, ty: Type, text: &str, place: Place) -> Problem {
        let bad =
            |what: &str| Code::BadValue.says(format!("{} is not {what}", quote(text))).at(place.clone());
        match (ty, text.parse::<Number>()) {
            _ if text.is_empty() => Code::Missing.says("a value is missing after the colon").at(place),
            (Type::Row(table), _) => self.unknown_row(table, text, place),
            (Type::Flag, _) => bad("yes or no").help("write `yes` or `no`"),
            (Type::Dice, _) if let Err(why) = text.parse::<Roll>() => unreadable_roll(text, why).at(place),
            (_, Ok(_)) => bad("a whole number").help("only whole numbers are allowed here"),
            (_, Err(why)) => bad("a number").help(why.to_string()),
        }
    }

    pub fn unknown_row(&self, table: TableId, name: &str, place: Place) -> Problem {
        let problem =
            Code::UnknownName.says(format!("{} is not one of the {}", quote(name), self.tables[table].name));
        problem.at(place).suggest(name, self.row_names(table))
    }
}
