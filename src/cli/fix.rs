//! `statwright fix`

use super::arguments::Sources;
use super::output::Output;
use super::searching::{Searching, present, with_heirs};
use super::{Console, Outcome, Status};
use crate::creature::Choices;
use crate::diagnostic::Problem;
use crate::project::Address;
use crate::report::fix::summary;
use crate::search::{self, Control, Fix};
use clap::Args;
use rustc_hash::FxHashSet;

/// Mend every illegal creature with the smallest change, and print the edits as a diff
#[derive(Args)]
#[command(after_help = "Examples:\n  statwright fix\n  statwright fix bestiary --write")]
pub struct FixCommand {
    #[command(flatten)]
    sources: Sources,
    /// Mend only this creature
    #[arg(long = "creature", value_name = "NAME")]
    creatures: Vec<String>,
    #[command(flatten)]
    searching: Searching,
    /// Make the edits
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    output: Output,
}

impl FixCommand {
    pub fn run(&self, console: &mut Console) -> Outcome {
        self.output.save(console, |console| self.print(console))
    }

    fn print(&self, console: &mut Console) -> Outcome {
        let (asked, choices) =
            (self.sources.open()?, Choices { creatures: self.creatures.clone(), inputs: Vec::new() });
        let picked = asked.bestiary(&choices);
        let key = |Address { file, name }| (file, name);
        let wanted: FxHashSet<_> =
            (0..picked.len()).map(|member| key(Address::of(&picked, member))).collect();
        let project = with_heirs(&self.sources, &asked);
        let bestiary = project.whole_bestiary();
        let members: Vec<usize> =
            (0..bestiary.len()).filter(|&it| wanted.contains(&key(Address::of(&bestiary, it)))).collect();
        let fix = |control: &Control| {
            project
                .with_search_scripts(|scripts| search::fix(scripts, &members, &self.searching.vary, control))
        };
        let (fixes, _) = self.searching.run(console, fix);

        console.complain(&picked.problems, None);
        let mut told = FxHashSet::default();
        for fix in fixes.creatures.values() {
            let Fix::Refused(problems) = fix else { continue };
            console
                .complain(problems.iter().filter(|problem| told.insert(Problem::to_string(problem))), None);
        }
        console.print_omitted();
        present(console, &project, &fixes, self.write)?;
        asked.games.iter().for_each(|game| console.name_rules(game));
        console.remark(&summary(&fixes, self.write));
        let status = |fix: &Fix| match fix {
            Fix::Refused(_) => Status::Failed,
            _ if fix.is_done() && self.write => Status::Done,
            _ => Status::Found,
        };
        Ok(fixes.creatures.values().map(status).fold(Status::of_problems(&picked.problems), Status::max))
    }
}
