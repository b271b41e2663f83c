//! Scripts that may inherit from each other.

use super::Script;
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Default)]
pub struct ScriptSet {
    pub scripts: Vec<Arc<Script>>,
    /// For each script, those that it imports.
    pub imports: Vec<Vec<usize>>,
    /// How many of the scripts were asked for. The rest are only imported.
    pub asked_for: usize,
}

impl ScriptSet {
    /// One script, which imports nothing.
    pub fn of(script: Script) -> Self {
        Self { scripts: vec![Arc::new(script)], imports: vec![Vec::new()], asked_for: 1 }
    }

    /// For each script, its index in an earlier set, if it is shared with that set and so is all that it
    /// imports, however indirectly.
    pub fn unchanged_since(&self, earlier: &Self) -> Vec<Option<usize>> {
        let indices: FxHashMap<_, _> = earlier.scripts.iter().map(Arc::as_ptr).zip(0..).collect();
        let index_then = |script: usize| indices.get(&Arc::as_ptr(&self.scripts[script])).copied();
        let mut importers = vec![Vec::new(); self.scripts.len()];
        let mut found: Vec<Option<usize>> = Vec::new();
        for (script, imports) in self.imports.iter().enumerate() {
            imports.iter().for_each(|&imported| importers[imported].push(script));
            let imports_then = || imports.iter().map(|&imported| index_then(imported));
            found.push(
                index_then(script).filter(|&then: &usize| {
                    earlier.imports[then].iter().copied().map(Some).eq(imports_then())
                }),
            );
        }
        let mut changed: Vec<usize> = (0..found.len()).filter(|&script| found[script].is_none()).collect();
        while let Some(script) = changed.pop() {
            changed.extend(importers[script].iter().filter(|&&importer| found[importer].take().is_some()));
        }
        found
    }
}
