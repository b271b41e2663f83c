//! Insta's file format: a header between two `---` lines, and then the text.

use super::names;
use crate::diagnostic::Problem;
use crate::files::Files;
use crate::limits;
use crate::project::is_script;
use std::path::{Path, PathBuf};

pub struct Stored {
    /// The script that the header names. Another tool's snapshot names none.
    pub script: Option<String>,
    /// With `\n` after each line, whatever an editor or git made of it.
    pub text: String,
}

impl Stored {
    pub fn read(files: &dyn Files, path: &Path) -> Result<Self, Problem> {
        let source = files.read(path, limits::SCRIPT_BYTES)?;
        let lines: Vec<&str> = source.text().trim_end().lines().map(str::trim_end).collect();
        let header_end = lines.iter().skip(1).position(|line| *line == "---").filter(|_| lines[0] == "---");
        let (header, body) = lines.split_at(header_end.map_or(0, |end| end + 2));
        // Insta itself gives its test as the source, and the script as the input file.
        let script = header
            .iter()
            .filter_map(|line| line.strip_prefix("source: ").or_else(|| line.strip_prefix("input_file: ")))
            .map(|path| serde_json::from_str(path).unwrap_or_else(|_| path.to_owned()))
            .find(|path| is_script(path));
        Ok(Self { script, text: body.iter().flat_map(|line| [line, "\n"]).collect() })
    }
}

pub fn contents(script: &str, text: &str) -> String {
    let is_plain = script.chars().all(|c| c.is_ascii_alphanumeric() || "/._-".contains(c));
    // A JSON string is also a YAML one.
    let source = if is_plain { script.to_owned() } else { serde_json::Value::from(script).to_string() };
    format!("---\nsource: {source}\n---\n{text}")
}

pub fn pending(snapshot: &Path) -> PathBuf {
    snapshot.with_added_extension(names::PENDING)
}
