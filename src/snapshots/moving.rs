//! Takes snapshots along when their scripts come to use another game.

use super::{Snapshots, names};
use crate::diagnostic::Problem;
use crate::limits;
use rustc_hash::FxHashSet;
use std::path::PathBuf;

impl Snapshots<'_> {
    /// The files to write, and those with no text to remove, for these scripts' snapshots to be the new game's.
    pub fn moved_to_game(
        &self,
        scripts: &[usize],
        old_game: &str,
        new_game: &str,
    ) -> Result<Vec<(PathBuf, Option<String>)>, Problem> {
        let mut texts = Vec::new();
        for baseline in &self.baselines {
            let sources: FxHashSet<&String> =
                scripts.iter().filter_map(|it| baseline.sources.get(it)).collect();
            for name in baseline.names.iter().filter(|name| names::is_of_game(name, old_game)) {
                let moved = names::in_game(name, new_game);
                let script = baseline.read(name)?.and_then(|stored| stored.script);
                if script.is_some_and(|script| sources.contains(&script)) && !baseline.names.contains(&moved)
                {
                    let (from, to) = (baseline.folder.join(name), baseline.folder.join(moved));
                    let text = baseline.files.read(&from, limits::SCRIPT_BYTES)?.text().to_owned();
                    texts.extend([(to, Some(text)), (from, None)]);
                }
            }
        }
        Ok(texts)
    }
}
