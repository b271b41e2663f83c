//! `statwright render`

use super::arguments::{Contents, Picks, Sources};
use super::output::Output;
use super::{Console, Outcome, Status};
use crate::diagnostic::{Code, Problem, quote};
use crate::exchange::render::{Assets, EXAMPLES, Example, Renderer, Subject};
use crate::files::{Disk, FileId, Files, file_name, folder_of, real, shown, write};
use crate::limits;
use crate::report::counted;
use clap::Args;
use clap::builder::PossibleValuesParser;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Fill a Jinja template with the creatures, for a booklet, a wiki, cards or another program
#[derive(Args)]
#[command(after_help = "Examples:
  statwright render --example booklet
  statwright render booklet.html.jinja bestiary --layout players --output booklet.html")]
pub struct Render {
    /// The template; its ending, before any .jinja, says how values are escaped
    #[arg(required_unless_present = "example")]
    template: Option<PathBuf>,
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    picks: Picks,
    #[command(flatten)]
    contents: Contents,
    /// Write a file for each creature, in the folder that --output names
    #[arg(long, requires = "output")]
    each: bool,
    /// Copy an example's files into the current folder instead
    #[arg(long, value_name = "NAME", exclusive = true, value_parser = PossibleValuesParser::new(EXAMPLES.map(|it| it.name)))]
    example: Option<String>,
    #[command(flatten)]
    output: Output,
}

impl Render {
    pub fn run(&self, console: &mut Console) -> Outcome {
        match (&self.template, EXAMPLES.iter().find(|it| Some(it.name) == self.example.as_deref())) {
            (_, Some(example)) => copy(console, example),
            (template, None) => self.render(console, template.as_deref().unwrap_or(Path::new(""))),
        }
    }

    fn render(&self, console: &mut Console, template: &Path) -> Outcome {
        let (project, Contents { filters, sort, .. }) = (Arc::new(self.sources.open()?), &self.contents);
        let subject = Subject {
            project: Arc::clone(&project),
            choices: self.picks.choices()?,
            filters: filters.clone(),
            sort: sort.clone(),
            edition: self.contents.edition(&self.sources.rules, &self.picks),
        };
        let target = self.output.file().filter(|path| Disk.kind(path).is_some()).map(|path| Disk.id(path));
        let renderer = Renderer::new(&file_name(template), assets(template, target), subject)?;
        if self.each {
            let (folder, documents) = (self.output.file().unwrap_or(Path::new("")), renderer.render_each()?);
            for (name, _) in &documents {
                self.output.keep_source(&folder.join(name))?;
                keep_template(&folder.join(name), template)?;
            }
            documents
                .iter()
                .try_for_each(|(name, text)| write::replace(&folder.join(name), text.as_bytes()))?;
        } else {
            let document = renderer.render()?;
            self.output.save(console, |console| console.print(&document).map(|()| Status::Done))?;
        }
        renderer.breaches().iter().for_each(|(name, problem)| console.complain([problem], Some(name)));
        console.print_omitted();
        project.games.iter().for_each(|game| console.name_rules(game));
        console.remark(&format!("{} rendered", counted(renderer.creatures(), "creature")));
        Ok(Status::Done)
    }
}

/// A template that someone else wrote must not be able to put any file of this machine into its document.
fn assets(template: &Path, output: Option<FileId>) -> Assets {
    let (folder, own) = (folder_of(template).to_owned(), file_name(template).into_owned());
    Arc::new(move |name| {
        let path = folder.join(name);
        let inside = real(&path).strip_prefix(real(&folder)).map(Path::to_owned);
        let is_open =
            inside.is_ok_and(|way| way.iter().all(|step| !step.as_encoded_bytes().starts_with(b".")));
        if name != own && !is_open {
            let problem =
                Code::File.says(format!("{} is hidden, or outside the template's folder", quote(name)));
            return Err(problem.help("copy it into that folder"));
        } else if output.as_ref() == Some(&Disk.id(&path)) {
            return Err(would_replace(&path));
        }
        Disk.bytes(&path, limits::TEMPLATE_BYTES)
    })
}

fn keep_template(path: &Path, template: &Path) -> Result<(), Problem> {
    if Disk.id(path) == Disk.id(template) { Err(would_replace(path)) } else { Ok(()) }
}

fn would_replace(path: &Path) -> Problem {
    Code::File
        .says(format!("{} is part of the template, so it was not replaced", shown(path)))
        .help("choose another --output")
}

fn copy(console: &mut Console, example: &Example) -> Outcome {
    if let Some((name, _)) = example.files.iter().find(|(name, _)| Disk.kind(Path::new(name)).is_some()) {
        return Err(Code::File.says(format!("{name} is there already, so nothing was copied")).into());
    }
    for (name, text) in example.files {
        write::create(Path::new(name), text.as_bytes())?;
        console.remark(&format!("wrote {name}"));
    }
    console.remark(&format!("next: statwright render {} {}", example.files[0].0, example.usage));
    Ok(Status::Done)
}
