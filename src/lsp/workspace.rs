//! The files that the editor has open, and what the library makes of them.

use super::positions::{offset, path, range, uri};
use crate::analysis::vocabulary::{Surroundings, Vocabulary};
use crate::limits;
use crate::project::{Buffers, Disk, Editing, Files, Scripts, absolute, file_name, unpack_built_in};
use crate::rulebook::{Folder, Game};
use crate::source::{Place, Source};
use crate::syntax::format::Language;
use lsp_types::{Location, TextDocumentPositionParams, Uri};
use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempDir;

pub struct Workspace {
    /// Each open file's URI as the editor spells it, and its version.
    pub open: BTreeMap<PathBuf, (Uri, i32)>,
    pub editing: Editing,
    buffers: Buffers<'static>,
    /// Copies of the built-in games, which are written when the editor is first sent to one.
    built_in: OnceCell<Option<TempDir>>,
}

/// What a request at a position is about.
pub struct Cursor<'w> {
    pub path: PathBuf,
    pub offset: usize,
    pub game: Option<&'w Game>,
    pub vocabulary: Vocabulary,
}

impl Workspace {
    pub fn new() -> Self {
        Self {
            open: BTreeMap::new(),
            editing: Editing::new(),
            buffers: Buffers::over(&Disk),
            built_in: OnceCell::new(),
        }
    }

    pub fn set(&mut self, uri: Uri, version: i32, text: String) {
        let is_ours = |path: &PathBuf| Scripts::is_script(path) || Folder::holds(&file_name(path));
        if let Some(path) = Self::path_of(&uri).filter(is_ours) {
            self.buffers.set(&path, text);
            self.open.insert(path, (uri, version));
        }
    }

    pub fn close(&mut self, uri: &Uri) {
        if let Some(path) = Self::path_of(uri) {
            self.buffers.remove(&path);
            self.open.remove(&path);
        }
    }

    pub fn refresh(&mut self) {
        self.editing.refresh(&self.buffers, self.open.keys().map(PathBuf::as_path));
    }

    /// An open file's path and text.
    pub fn document(&self, uri: &Uri) -> Option<(PathBuf, Arc<Source>)> {
        let path = Self::path_of(uri).filter(|path| self.open.contains_key(path))?;
        let source = match self.editing.script_at(&path) {
            Some(script) => Arc::clone(&self.editing.project.scripts.shelf.scripts[script].source),
            None => self.buffers.read(&path, limits::YAML_BYTES).ok()?,
        };
        Some((path, source))
    }

    pub fn cursor(&self, at: &TextDocumentPositionParams) -> Option<Cursor<'_>> {
        let (path, source) = self.document(&at.text_document.uri)?;
        let (offset, game) = (offset(&source, at.position), self.editing.known_game_of(&path));
        let shelf = &self.editing.project.scripts.shelf;
        let own = self.editing.script_at(&path);
        let scripts =
            own.into_iter().flat_map(|own| [own].into_iter().chain(shelf.imports[own].iter().copied()));
        let mut neighbours = self.buffers.list(path.parent()?);
        neighbours.retain(|name| Scripts::is_script(Path::new(name)) && !path.ends_with(name));
        let surroundings = Surroundings {
            source: &source,
            game,
            scripts: scripts.map(|script| &shelf.scripts[script]).collect(),
            games: self.editing.games_for(&self.buffers, &path),
            neighbours,
        };
        let vocabulary = surroundings.vocabulary(Language::of(&path), offset)?;
        Some(Cursor { path, offset, game, vocabulary })
    }

    pub fn uri_of(&self, path: &Path) -> Option<Uri> {
        self.open.get(path).map(|(uri, _)| uri.clone()).or_else(|| uri(path))
    }

    pub fn location(&self, place: &Place) -> Option<Location> {
        let mut path = file_of(place);
        if Path::new(place.file()).is_relative() && !self.open.contains_key(&path) && !path.exists() {
            let unpack = || tempfile::tempdir().ok().filter(|folder| unpack_built_in(folder.path()).is_ok());
            path = self.built_in.get_or_init(unpack).as_ref()?.path().join(place.file());
        }
        Some(Location::new(self.uri_of(&path)?, range(place)))
    }

    fn path_of(uri: &Uri) -> Option<PathBuf> {
        path(uri).map(|path| absolute(&path))
    }
}

pub fn file_of(place: &Place) -> PathBuf {
    absolute(Path::new(place.file()))
}
