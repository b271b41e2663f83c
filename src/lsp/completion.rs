//! The choices that an editor offers at the cursor.

use super::documents::Cursor;
use super::hover::summary;
use super::positions::range;
use crate::analysis::vocabulary::{Meaning, Term};
use crate::rulebook::{Game, Role};
use lsp_types::{CompletionItem, CompletionItemKind as Kind, Documentation, TextEdit};
use rustc_hash::FxHashSet;

pub fn items(cursor: &Cursor) -> Vec<CompletionItem> {
    let (word, mut seen) = (&cursor.vocabulary.word, FxHashSet::default());
    let rest = word.source.text()[word.span.end as usize..].trim_start_matches([' ', '\t']);
    let (has_sequel, replaced) = (rest.starts_with([':', '{', '"']), range(word));
    let item = |(index, term): (usize, &Term)| {
        let doc = cursor.game.map(|game| term.meaning.doc(game)).filter(|doc| !doc.is_empty());
        let text = [&*term.name, if has_sequel { "" } else { term.sequel }].concat();
        CompletionItem {
            label: term.name.clone(),
            kind: Some(kind(cursor.game, &term.meaning)),
            detail: cursor.game.and_then(|game| summary(game, &term.meaning)),
            documentation: doc.map(|doc| Documentation::String(doc.to_owned())),
            // Rows stay in the order of their table.
            sort_text: Some(format!("{index:07}")),
            text_edit: Some(TextEdit::new(replaced, text).into()),
            ..CompletionItem::default()
        }
    };
    let terms = cursor.vocabulary.terms.iter().filter(|term| !term.is_unlikely && seen.insert(&term.name));
    terms.enumerate().map(item).collect()
}

fn kind(game: Option<&Game>, meaning: &Meaning) -> Kind {
    match meaning {
        Meaning::Definition(named) => match game.map(|game| &game.definitions[named.definition].role) {
            Some(Role::Function(_)) => Kind::FUNCTION,
            Some(Role::Input { .. }) => Kind::PROPERTY,
            _ => Kind::VARIABLE,
        },
        Meaning::Key(..) | Meaning::Column(..) => Kind::FIELD,
        Meaning::Part(_) => Kind::STRUCT,
        Meaning::Table(_) => Kind::ENUM,
        Meaning::Row(_) => Kind::ENUM_MEMBER,
        Meaning::Ruling(_) => Kind::CONSTANT,
        Meaning::Check(_) => Kind::EVENT,
        Meaning::Declared(_) => Kind::CLASS,
        Meaning::Local(_) => Kind::VARIABLE,
        Meaning::File(_) => Kind::FILE,
        Meaning::Function => Kind::FUNCTION,
        Meaning::Word => Kind::KEYWORD,
    }
}
