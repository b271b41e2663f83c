//! The choices that an editor offers at the cursor.

use super::documents::Cursor;
use super::hover::summary;
use super::positions::range;
use crate::analysis::vocabulary::Term;
use crate::rulebook::{Game, Role, Symbol};
use lsp_types::{CompletionItem, CompletionItemKind as Kind, Documentation, TextEdit};
use rustc_hash::FxHashSet;

pub fn items(cursor: &Cursor) -> Vec<CompletionItem> {
    let (word, mut seen) = (&cursor.vocabulary.word, FxHashSet::default());
    let rest = word.source.text()[word.span.end as usize..].trim_start_matches([' ', '\t']);
    let (has_sequel, replaced) = (rest.starts_with([':', '{', '"']), range(word));
    let item = |(index, term): (usize, &Term)| {
        let doc = cursor.game.map(|game| term.symbol.doc(game)).filter(|doc| !doc.is_empty());
        let text = [&*term.name, if has_sequel { "" } else { term.sequel }].concat();
        CompletionItem {
            label: term.name.clone(),
            kind: Some(kind(cursor.game, &term.symbol)),
            detail: cursor.game.and_then(|game| summary(game, &term.symbol)),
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

fn kind(game: Option<&Game>, symbol: &Symbol) -> Kind {
    match symbol {
        Symbol::Definition(named) => match game.map(|game| &game.definitions[named.definition].role) {
            Some(Role::Function(_)) => Kind::FUNCTION,
            Some(Role::Input { .. }) => Kind::PROPERTY,
            _ => Kind::VARIABLE,
        },
        Symbol::Key(..) | Symbol::Column(..) => Kind::FIELD,
        Symbol::Part(_) => Kind::STRUCT,
        Symbol::Table(_) => Kind::ENUM,
        Symbol::Row(_) => Kind::ENUM_MEMBER,
        Symbol::Ruling(_) => Kind::CONSTANT,
        Symbol::Check(_) => Kind::EVENT,
        Symbol::Declared(_) => Kind::CLASS,
        Symbol::Local(_) => Kind::VARIABLE,
        Symbol::File(_) => Kind::FILE,
        Symbol::Function(_) => Kind::FUNCTION,
        Symbol::Word => Kind::KEYWORD,
    }
}
