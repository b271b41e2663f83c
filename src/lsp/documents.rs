//! The files that the editor has open, and what the workspace makes of them.

use super::positions::{offset, path, range, uri};
use crate::analysis::vocabulary::{Surroundings, Vocabulary};
use crate::files::{Disk, absolute, file_name, folder_of, relative, write};
use crate::limits;
use crate::project::{Project, RuleOptions, is_script};
use crate::rulebook::{Folder, Game};
use crate::source::{Place, Source};
use crate::syntax::format::Language;
use crate::workspace::{Roots, Workspace};
use lsp_types::{Location, TextDocumentPositionParams, Url};
use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempDir;

pub struct Documents {
    /// Each open file's URI as the editor spells it, and its version.
    pub open: BTreeMap<PathBuf, (Url, i32)>,
    pub workspace: Workspace,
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

impl Documents {
    pub fn new() -> Self {
        let workspace = Workspace::open(Arc::new(Disk), Roots::Buffers, RuleOptions::default());
        Self { open: BTreeMap::new(), workspace, built_in: OnceCell::new() }
    }

    pub fn project(&self) -> &Project {
        self.workspace.project()
    }

    pub fn set(&mut self, uri: Url, version: i32, text: &str) {
        if let Some(path) = path(&uri).filter(|path| is_script(path) || Folder::holds(&file_name(path))) {
            self.workspace.set_buffer(&path, text);
            self.open.insert(path, (uri, version));
        }
    }

    pub fn close(&mut self, uri: &Url) {
        if let Some(path) = path(uri) {
            self.workspace.close_buffer(&path);
            self.open.remove(&path);
        }
    }

    /// An open file's path and text.
    pub fn document(&self, uri: &Url) -> Option<(PathBuf, Arc<Source>)> {
        let (path, project) = (path(uri).filter(|path| self.open.contains_key(path))?, self.project());
        let source = match project.text_at(&path) {
            Some(source) => Arc::clone(source),
            None => project.files.read(&relative(&path), limits::YAML_BYTES).ok()?,
        };
        Some((path, source))
    }

    pub fn cursor(&self, at: &TextDocumentPositionParams) -> Option<Cursor<'_>> {
        let ((path, source), project) = (self.document(&at.text_document.uri)?, self.project());
        let (offset, game) = (offset(&source, at.position), self.workspace.last_sound_game_at(&path));
        let script_set = &project.scripts.script_set;
        let own = project.script_at(&path);
        let scripts =
            own.into_iter().flat_map(|own| [own].into_iter().chain(script_set.imports[own].iter().copied()));
        let beside = project.files.list(folder_of(&path)).unwrap_or_default();
        let neighbours =
            beside.iter().map(|it| &it.name).filter(|name| is_script(name) && !path.ends_with(name));
        let surroundings = Surroundings {
            source: &source,
            game,
            scripts: scripts.map(|script| &*script_set.scripts[script]).collect(),
            games: project.games_for(&path),
            neighbours: neighbours.cloned().collect(),
        };
        let vocabulary = surroundings.vocabulary(Language::of(&path), offset)?;
        Some(Cursor { path, offset, game, vocabulary })
    }

    pub fn uri_of(&self, path: &Path) -> Option<Url> {
        self.open.get(path).map(|(uri, _)| uri.clone()).or_else(|| uri(path))
    }

    pub fn location(&self, place: &Place) -> Option<Location> {
        let mut path = file_of(place);
        if Path::new(place.file()).is_relative() && self.project().files.kind(&path).is_none() {
            let unpack =
                || tempfile::tempdir().ok().filter(|folder| write::unpack_built_in(folder.path()).is_ok());
            path = self.built_in.get_or_init(unpack).as_ref()?.path().join(place.file());
        }
        Some(Location::new(self.uri_of(&path)?, range(place)))
    }
}

pub fn file_of(place: &Place) -> PathBuf {
    absolute(Path::new(place.file()))
}
