//! The text of a CSV file, in the encoding that the user names. None is ever guessed.

use crate::diagnostic::{Code, Problem, quote};
use crate::files::decode;
use crate::source::Source;
use encoding_rs::Encoding;
use std::sync::Arc;

/// A byte-order mark overrules `encoding`.
pub fn decode_csv(name: String, bytes: Vec<u8>, encoding: Option<&str>) -> Result<Arc<Source>, Problem> {
    let Some(label) = encoding else {
        let help = "import the workbook itself, as .xlsx or .ods, or name this file's encoding: \
                    in Western Europe and the Americas, Excel's plain CSV needs `--encoding windows-1252`";
        return decode(name, bytes).map_err(|it| if it.place().is_some() { it.help(help) } else { it });
    };
    let encoding = Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        let problem = Code::UnknownName.says(format!("{} is not an encoding", quote(label)));
        problem.help("name one such as windows-1252, windows-1251, macintosh or shift_jis")
    })?;
    match encoding.decode(&bytes) {
        (text, _, false) => Ok(Source::new(name, text)),
        (_, used, true) => Err(Code::File
            .says(format!("{name} is not {} text", used.name()))
            .help("name another encoding, or import the workbook itself")),
    }
}
