//! The outline of one script: its game, its imports, and what it declares.

use crate::diagnostic::{Code, Problem, closest, quote};
use crate::limits;
use crate::source::{Place, Source, Span, name_hash, normal_name, same_name, trim_blanks};
use crate::syntax::Key;
use crate::syntax::script::{Entry, Form, Piece};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

pub struct Script {
    pub source: Arc<Source>,
    pieces: Vec<Piece>,
    /// The name after `use`.
    pub game: Option<Key>,
    pub imports: Vec<Key>,
    declarations: Vec<Position>,
    /// Each declaration's name hash and index, sorted.
    by_name: Vec<(u64, u32)>,
    /// Where each hash starts in `by_name`. Only a script whose names are looked up needs it.
    firsts: OnceLock<FxHashMap<u64, usize>>,
    /// Those that belong to no one creature.
    pub problems: Vec<Problem>,
}

#[derive(Clone, Copy)]
struct Position {
    piece: u32,
    node: u32,
    is_archetype: bool,
    has_parents: bool,
    /// Whether another declaration has its name.
    is_repeated: bool,
}

/// A creature or an archetype.
#[derive(Clone, Copy)]
pub struct Declared<'s> {
    pub entry: Entry<'s>,
    pub is_archetype: bool,
    pub has_parents: bool,
    /// Whether another declaration of its script has its name.
    pub is_repeated: bool,
}

/// What one piece declares, and its other top-level entries.
#[derive(Default)]
struct Outline {
    declarations: Vec<Position>,
    hashes: Vec<u64>,
    others: Vec<u32>,
}

impl Script {
    pub fn parse(source: Arc<Source>) -> Self {
        let (pieces, problems) = Piece::parse_all(&source)
            .map_or_else(|problem| (Vec::new(), vec![problem]), |pieces| (pieces, Vec::new()));
        let outlines: Vec<Outline> = match &pieces[..] {
            [] => Vec::new(),
            [only] => vec![outline((0, only))],
            _ => pieces.par_iter().enumerate().map(outline).collect(),
        };
        let count = outlines.iter().map(|outline| outline.declarations.len()).sum();
        let mut script = Self {
            source,
            pieces: Vec::new(),
            game: None,
            imports: Vec::new(),
            declarations: Vec::with_capacity(count),
            by_name: Vec::with_capacity(count),
            firsts: OnceLock::new(),
            problems,
        };
        for (piece, outline) in pieces.iter().zip(outlines) {
            script.problems.extend(piece.problems_outside_entries().cloned());
            for &node in &outline.others {
                let is_late = !script.declarations.is_empty()
                    || outline.declarations.first().is_some_and(|first| first.node < node);
                script.read_heading(piece.entry(node), is_late);
            }
            script.by_name.extend(outline.hashes.into_iter().zip(script.declarations.len() as u32..));
            script.declarations.extend(outline.declarations);
        }
        script.pieces = pieces;
        script.find_repeated_names();
        if script.game.is_none() && !script.declarations.is_empty() && script.problems.is_empty() {
            let problem = Code::Missing
                .says("this script does not say which game it is for")
                .at(script.declared(0).place());
            script.problems.push(problem.help("start the file with `use` and the name of the game's folder"));
        }
        script
    }

    pub fn len(&self) -> usize {
        self.declarations.len()
    }

    pub fn declared(&self, index: usize) -> Declared<'_> {
        let Position { piece, node, is_archetype, has_parents, is_repeated } = self.declarations[index];
        Declared { entry: self.pieces[piece as usize].entry(node), is_archetype, has_parents, is_repeated }
    }

    pub fn is_archetype(&self, index: usize) -> bool {
        self.declarations[index].is_archetype
    }

    pub fn has_parents(&self, index: usize) -> bool {
        self.declarations[index].has_parents
    }

    /// The declarations of this name, in order.
    pub fn find(&self, name: &str) -> impl Iterator<Item = usize> {
        let hash = name_hash(name);
        let firsts = self.firsts.get_or_init(|| {
            self.by_name
                .iter()
                .map(|&(hash, _)| hash)
                .enumerate()
                .rev()
                .map(|(at, hash)| (hash, at))
                .collect()
        });
        let alike = self.by_name[firsts.get(&hash).copied().unwrap_or(self.by_name.len())..]
            .iter()
            .take_while(move |&&(other, _)| other == hash);
        alike
            .map(|&(_, index)| index as usize)
            .filter(move |&index| same_name(&self.declared(index).name(), name))
    }

    /// Why a declaration cannot be read, whatever the game.
    pub fn mistakes(&self, index: usize) -> Vec<Problem> {
        let declared = self.declared(index);
        let mut problems: Vec<Problem> = declared.entry.problems().cloned().collect();
        let malformed = |message: &str| {
            Code::Syntax
                .says(message)
                .at(declared.entry.place(declared.entry.head()))
                .help("write it as in: creature \"Imp\" extends \"Fiend\" { … }")
        };
        if trim_blanks(&declared.name()).is_empty() {
            problems.push(malformed("this needs a name, in double quotes"));
        } else if problems.is_empty()
            && (!declared.entry.has_block() || declared.entry.form() != Form::Absent)
        {
            problems.push(malformed("expected `extends` and names in quotes, or `{`, after the name"));
        }
        if let Some(other) =
            declared.is_repeated.then(|| self.find(&declared.name()).find(|&other| other != index)).flatten()
        {
            let problem = Code::Duplicate
                .says(format!("{} is declared twice in this file", quote(&declared.name())))
                .at(declared.place());
            problems
                .push(problem.label(self.declared(other).place(), "also here").help("rename one of them"));
        }
        problems
    }

    fn find_repeated_names(&mut self) {
        if self.pieces.len() > 1 {
            self.by_name.par_sort_unstable()
        } else {
            self.by_name.sort_unstable()
        }
        for alike in self.by_name.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1) {
            for &(_, index) in alike {
                self.declarations[index as usize].is_repeated = true;
            }
        }
    }

    /// `use`, `import`, or something that does not belong at the top level.
    fn read_heading(&mut self, entry: Entry, is_late: bool) {
        if self.problems.len() >= limits::PROBLEMS_KEPT {
            return;
        }
        self.problems.extend(entry.problems().cloned());
        let (word, rest) = entry.key().split_once(char::is_whitespace).unwrap_or((entry.key(), ""));
        let written = entry.labels().next().or((entry.form() != Form::Absent).then_some(entry));
        let argument = match (trim_blanks(rest), written) {
            ("", Some(written)) => {
                Some(Key { text: written.value().into_owned(), place: entry.place(written.value_span()) })
            }
            ("", None) | (_, Some(_)) => None,
            (rest, None) => Some(Key::at(entry.place(Span::of(rest, self.source.text())))),
        };
        let syntax = |message: &str| Code::Syntax.says(message).at(entry.place(entry.head()));
        let problem = match (&*normal_name(word), argument.filter(|_| !entry.has_block())) {
            ("use", Some(game)) => match &self.game {
                Some(first) => Code::Duplicate
                    .says("a script is for one game")
                    .at(game.place)
                    .label(first.place.clone(), "and this one names it"),
                None if is_late => {
                    syntax("`use` must come before the creatures").help("move this line to the top")
                }
                None => return self.game = Some(game),
            },
            ("import", Some(file)) => return self.imports.push(file),
            ("use", None) => syntax("`use` needs the name of a game, and nothing else"),
            ("import", None) => syntax("`import` needs the name of a file, in quotes"),
            _ if entry.problems().next().is_some() => return,
            _ => {
                let problem = Code::Syntax
                    .says(format!("{} stands outside any creature", quote(entry.key())))
                    .at(entry.place(entry.key_span()));
                match closest(word, ["creature", "archetype", "use", "import"]) {
                    Some(meant) => {
                        problem.suggest(entry.key(), [meant]).help(format!("did you mean `{meant}`?"))
                    }
                    None => problem.help(
                        "move it inside a creature's braces, or start the line with `#` to make it a comment",
                    ),
                }
            }
        };
        self.problems.push(problem);
    }
}

fn outline((index, piece): (usize, &Piece)) -> Outline {
    let mut outline = Outline::default();
    for entry in piece.entries() {
        let word = entry.key().split(char::is_whitespace).next().unwrap_or_default();
        let is_archetype = word.eq_ignore_ascii_case("archetype");
        if is_archetype || word.eq_ignore_ascii_case("creature") {
            let mut labels = entry.labels();
            outline.hashes.push(name_hash(&labels.next().map(Entry::value).unwrap_or_default()));
            let has_parents = labels.next().is_some();
            outline.declarations.push(Position {
                piece: index as u32,
                node: entry.index(),
                is_archetype,
                has_parents,
                is_repeated: false,
            });
        } else {
            outline.others.push(entry.index());
        }
    }
    outline
}

impl<'s> Declared<'s> {
    pub fn name(self) -> Cow<'s, str> {
        self.entry.labels().next().map(Entry::value).unwrap_or_default()
    }

    pub fn name_span(self) -> Span {
        self.entry.labels().next().map_or(self.entry.key_span(), Entry::value_span)
    }

    pub fn place(self) -> Place {
        self.entry.place(self.name_span())
    }

    /// The whole declaration, as it is written.
    pub fn text(self) -> &'s str {
        self.entry.source().slice(self.entry.span())
    }

    /// The names after `extends`.
    pub fn parents(self) -> impl Iterator<Item = Entry<'s>> {
        self.entry.labels().skip(1)
    }
}
