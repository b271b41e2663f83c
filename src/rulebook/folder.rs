//! The files of one game folder, wherever they were read from.

use super::entries::{read_keys, text_of};
use crate::diagnostic::{Code, Problem, quote};
use crate::source::{Source, same_name};
use crate::syntax::Key;
use crate::syntax::yaml::Node;
use crate::value::Notation;
use std::sync::Arc;

/// The version of the file formats that this program reads.
const FORMAT: &str = "1";

const NOTATIONS: [(&str, Notation); 2] = [("fractions", Notation::Fraction), ("decimals", Notation::Decimal)];

/// A game's YAML and rules files.
#[derive(Clone, Debug)]
pub struct Folder {
    pub name: String,
    /// Where it is, for a run's summary.
    pub origin: String,
    /// Each file's own name, and its text.
    pub files: Vec<(String, Arc<Source>)>,
}

/// What `game.yaml` says.
#[derive(Debug, Default)]
pub struct Manifest {
    pub title: Option<String>,
    pub about: Option<String>,
    pub credit: Option<String>,
    pub extends: Option<Key>,
    pub notation: Option<Notation>,
}

impl Folder {
    pub fn holds(file_name: &str) -> bool {
        stem(file_name, &["yaml", "yml", "rules"]).is_some() && !file_name.starts_with(['.', '~'])
    }

    pub fn is_manifest(file_name: &str) -> bool {
        stem(file_name, &["yaml", "yml"]).is_some_and(|stem| same_name(stem, "game"))
    }

    pub fn manifest(&self) -> Result<Manifest, Vec<Problem>> {
        let Some((_, source)) = self.files.iter().find(|(name, _)| Self::is_manifest(name)) else {
            let problem = Code::Missing.says(format!("{} has no game.yaml", self.origin));
            return Err(vec![problem.help("add one, with a line such as `title: My Game`")]);
        };
        let mut problems = Vec::new();
        let node = Node::parse(source).map_err(|problem| vec![problem])?;
        let keys = ["title", "about", "credit", "extends", "format", "numbers"];
        let [title, about, credit, extends, format, numbers] = read_keys(&node, keys, &mut problems)
            .map(|node| node.and_then(|node| text_of(node, &mut problems)));
        if let Some(format) = format.filter(|format| format.text != FORMAT) {
            let problem = Code::BadValue.says(format!(
                "this game has format {}, and this statwright reads format {FORMAT}",
                quote(&format.text)
            ));
            problems.push(problem.at(format.place).help("install a newer statwright"));
        }
        let notation = numbers.and_then(|key| {
            let found = NOTATIONS.iter().find(|(name, _)| key.is(name)).map(|&(_, notation)| notation);
            if found.is_none() {
                let problem =
                    Code::BadValue.says(format!("{} is not a way to write numbers", quote(&key.text)));
                problems.push(problem.at(key.place).suggest(&key.text, NOTATIONS.map(|(name, _)| name)));
            }
            found
        });
        let text = |key: Option<Key>| key.map(|key| key.text);
        let manifest =
            Manifest { title: text(title), about: text(about), credit: text(credit), extends, notation };
        if problems.is_empty() { Ok(manifest) } else { Err(problems) }
    }

    pub fn with_ending<'a>(
        &'a self,
        endings: &'a [&str],
    ) -> impl Iterator<Item = (&'a str, &'a Arc<Source>)> {
        self.files.iter().filter_map(|(name, source)| Some((stem(name, endings)?, source)))
    }
}

fn stem<'a>(file_name: &'a str, endings: &[&str]) -> Option<&'a str> {
    let (stem, ending) = file_name.rsplit_once('.')?;
    endings.iter().any(|wanted| ending.eq_ignore_ascii_case(wanted)).then_some(stem)
}
