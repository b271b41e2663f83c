//! A file's outline: its creatures, its declarations or its rows.

use super::capabilities::Capabilities;
use super::documents::Documents;
use super::positions::range;
use crate::creature::Declared;
use crate::source::Place;
use crate::syntax::format::Language;
use crate::syntax::rules::{Category, Content, Declaration};
use crate::syntax::yaml::{self, Node};
use lsp_types::{
    DocumentSymbol, DocumentSymbolResponse, Location, SymbolInformation, SymbolKind as Kind, Url,
};

/// As a tree or, for an editor that takes none, as a list.
pub fn outline(documents: &Documents, uri: &Url, editor: &Capabilities) -> Option<DocumentSymbolResponse> {
    let mut symbols = symbols(documents, uri)?;
    suit_kinds(&mut symbols, editor);
    if editor.nests_symbols {
        return Some(symbols.into());
    }
    let mut list = Vec::new();
    flatten(symbols, None, uri, &mut list);
    Some(list.into())
}

fn suit_kinds(symbols: &mut [DocumentSymbol], editor: &Capabilities) {
    for symbol in symbols {
        symbol.kind = editor.symbol_kind(symbol.kind);
        suit_kinds(symbol.children.as_deref_mut().unwrap_or_default(), editor);
    }
}

#[expect(deprecated, reason = "the protocol's type has a deprecated field, and no default")]
fn flatten(
    symbols: Vec<DocumentSymbol>,
    container: Option<&str>,
    uri: &Url,
    list: &mut Vec<SymbolInformation>,
) {
    for DocumentSymbol { name, kind, range, children, .. } in symbols {
        let (location, container_name) = (Location::new(uri.clone(), range), container.map(str::to_owned));
        list.push(SymbolInformation {
            name: name.clone(),
            kind,
            tags: None,
            deprecated: None,
            location,
            container_name,
        });
        flatten(children.unwrap_or_default(), Some(&name), uri, list);
    }
}

fn symbols(documents: &Documents, uri: &Url) -> Option<Vec<DocumentSymbol>> {
    let ((path, source), project) = (documents.document(uri)?, documents.project());
    Some(match Language::of(&path) {
        Some(Language::Script) => {
            let script = &project.scripts.script_set.scripts[project.script_at(&path)?];
            (0..script.len()).map(|index| creature(script.declared(index))).collect()
        }
        Some(Language::Rules) => Declaration::parse_all(&source).0.iter().map(declaration).collect(),
        None => {
            documents.workspace.last_sound_game_at(&path)?;
            let yaml::Content::Map(rows) = Node::parse(&source).ok()?.content else { return None };
            rows.iter().map(|(key, _)| symbol(&key.text, Kind::ENUM_MEMBER, &key.place, &key.place)).collect()
        }
    })
}

fn creature(declared: Declared) -> DocumentSymbol {
    let kind = if declared.is_archetype { Kind::INTERFACE } else { Kind::CLASS };
    let parents: Vec<_> = declared.parents().map(|parent| parent.value()).collect();
    DocumentSymbol {
        detail: declared.has_parents.then(|| format!("extends {}", parents.join(", "))),
        ..symbol(&declared.name(), kind, &declared.entry.place(declared.entry.span()), &declared.place())
    }
}

fn declaration(declared: &Declaration) -> DocumentSymbol {
    let kind = match declared.category {
        Category::Table => Kind::ENUM,
        Category::Input => Kind::PROPERTY,
        Category::Definition => Kind::VARIABLE,
        Category::Check => Kind::EVENT,
        Category::Part => Kind::STRUCT,
        Category::Matchup
        | Category::Layout
        | Category::Beginning
        | Category::PriceList
        | Category::Builder
        | Category::Grant => Kind::NAMESPACE,
    };
    let children = match &declared.content {
        Some(Content::Part { body, .. } | Content::Matchup { body, .. }) => {
            Some(body.iter().map(declaration).collect())
        }
        Some(Content::Table(columns)) => Some(
            columns
                .iter()
                .map(|it| symbol(&it.name.text, Kind::FIELD, &it.place, &it.at(it.name.span)))
                .collect(),
        ),
        _ => None,
    };
    DocumentSymbol { children, ..symbol(&declared.name.text, kind, &declared.place, &declared.name_place()) }
}

#[expect(deprecated, reason = "the protocol's type has a deprecated field, and no default")]
fn symbol(name: &str, kind: Kind, whole: &Place, head: &Place) -> DocumentSymbol {
    DocumentSymbol {
        // Editors refuse a whole outline for one blank name.
        name: if name.trim().is_empty() { "(no name)" } else { name }.to_owned(),
        detail: None,
        kind,
        tags: None,
        deprecated: None,
        range: range(whole),
        selection_range: range(head),
        children: None,
    }
}
