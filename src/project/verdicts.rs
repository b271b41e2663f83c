//! Every creature's verdict. After an edit, only the creatures that it can have reached are judged again.

use super::{Project, Scripts};
use crate::eval::{Judgements, Tally, Verdict};
use crate::rulebook::{Game, RowSet};
use crate::threads::{BATCH, locked};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::sync::Arc;

pub(super) struct Verdicts {
    scripts: Arc<Scripts>,
    /// For each script that was asked for: its game, and its first member.
    casts: Vec<(Option<Arc<Game>>, usize)>,
    judgements: Judgements,
}

/// Where a script's creatures stand among earlier verdicts, which hold unless they read these rows.
struct Precedent {
    first: usize,
    retuned: RowSet,
}

impl Project {
    /// One for each member of the whole bestiary.
    pub fn verdicts(&self) -> &[(Verdict, Tally)] {
        &self.judgements().verdicts
    }

    /// The latest verdicts of this project, or of those that it was made from.
    pub(super) fn latest_verdicts(&self) -> Option<Arc<Verdicts>> {
        self.verdicts.get().cloned().or_else(|| locked(&self.earlier_verdicts).clone())
    }

    pub fn judgements(&self) -> &Judgements {
        let judge = || {
            let earlier = locked(&self.earlier_verdicts).take();
            Arc::new(Verdicts::of(self, earlier.as_deref()))
        };
        &self.verdicts.get_or_init(judge).judgements
    }
}

impl Verdicts {
    fn of(project: &Project, earlier: Option<&Self>) -> Self {
        let (bestiary, scripts) = (project.whole_bestiary(), Arc::clone(&project.scripts));
        let cast = |script| {
            let game = project.games.of_script(script).and_then(|id| project.games.loaded[id].game.clone());
            (game, bestiary.first_member_from(script))
        };
        let casts: Vec<_> = (0..scripts.script_set.asked_for).map(cast).collect();
        let precedents = earlier.map_or_else(Vec::new, |earlier| earlier.precedents(&scripts, &casts));
        let recall = |member: usize| {
            let (earlier, script) = (&earlier?.judgements, bestiary.script_of(member));
            let Precedent { first, retuned } = precedents[script].as_ref()?;
            let then = first + member - casts[script].1;
            earlier.is_untouched(then, retuned).then(|| (earlier.verdicts[then], earlier.rows_read[then]))
        };
        let members = (0..bestiary.len()).into_par_iter().with_min_len(BATCH);
        let (verdicts, rows_read) = members
            .map(|member| recall(member).unwrap_or_else(|| bestiary.judge_noting_rows(member)))
            .unzip();
        Self { scripts, casts, judgements: Judgements { verdicts, rows_read } }
    }

    fn precedents(&self, scripts: &Scripts, casts: &[(Option<Arc<Game>>, usize)]) -> Vec<Option<Precedent>> {
        let mut compared = FxHashMap::default();
        let precedent = |((game, _), then): (&(Option<Arc<Game>>, usize), Option<usize>)| {
            let (old, first) = self.casts.get(then?)?;
            let (old, new) = (old.as_ref()?, game.as_ref()?);
            let entry = compared.entry((Arc::as_ptr(old), Arc::as_ptr(new)));
            Some(Precedent { first: *first, retuned: (*entry.or_insert_with(|| old.rows_retuned_in(new)))? })
        };
        casts
            .iter()
            .zip(scripts.script_set.unchanged_since(&self.scripts.script_set))
            .map(precedent)
            .collect()
    }
}
