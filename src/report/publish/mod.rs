//! Stat blocks for a book, a wiki or a designer's notes. Each format follows the game's one layout.

mod homebrewery;
mod html;
mod markdown;
mod obsidian;

pub use html::anchor;

use super::markdown::{at_line_start, entities, inline};
use super::page;
use crate::creature::Bestiary;
use crate::diagnostic::{Problem, Severity};
use crate::eval::{Fact, ROOT, Section, Sheet, StatBlock};
use crate::rulebook::Game;
use crate::syntax::rules::{MAIN_LAYOUT, SectionStyle};
use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Markdown,
    Html,
    Homebrewery,
    Obsidian,
}

/// What is chosen for a whole document.
#[derive(Clone)]
pub struct Edition {
    pub layout: String,
    pub title: Option<String>,
    pub with_problems: bool,
    /// Each `--set`, `--ruling` and `--with` of the run.
    pub changes: Vec<String>,
}

/// One creature's stat block, with its notes and problems as further sections.
pub struct Card {
    /// Its place among the creatures.
    member: usize,
    pub name: String,
    pub title: Option<String>,
    sections: Vec<Section>,
    problems: Option<Section>,
}

/// A stat block in one medium.
pub enum Drawn {
    Flowing(String),
    /// For a medium whose pages do not break by themselves.
    Boxed(Vec<homebrewery::Block>),
}

/// A document that is written in order, a creature at a time.
pub struct Publication<'g> {
    medium: Medium,
    edition: &'g Edition,
    games: Vec<&'g Game>,
    pages: homebrewery::Pages,
}

impl Edition {
    /// Each of the games must have the layout, or its creatures would show what the others hide.
    pub fn check<'g>(&self, mut games: impl Iterator<Item = &'g Game>) -> Result<(), Problem> {
        games.try_for_each(|game| game.layout_called(&self.layout).map(drop))
    }
}

/// What a page says if its numbers are not those of the files.
pub fn what_if(changes: &[String]) -> Option<String> {
    (!changes.is_empty()).then(|| format!("This is a what-if, with {}.", changes.join("; ")))
}

impl Card {
    /// A member's card, and the sheet that it was made from.
    pub fn of<'s>(bestiary: &Bestiary<'s>, member: usize, edition: &Edition) -> (Self, Sheet<'s>) {
        let (sheet, block) =
            bestiary.sheet_with(member, |evaluator| evaluator.named_stat_block(&edition.layout, ROOT));
        (Self::new(member, &sheet, block.unwrap_or_default(), edition.with_problems), sheet)
    }

    fn new(member: usize, sheet: &Sheet, block: StatBlock, with_problems: bool) -> Self {
        let StatBlock { title, mut sections, part_notes } = block;
        let own = sheet.creature.notes.iter().flat_map(|notes| notes.lines());
        let own = own.filter(|line| !line.trim().is_empty()).map(|line| (None, line.to_owned()));
        sections.extend(list(
            "Notes",
            own.chain(part_notes.into_iter().map(|(part, notes)| (Some(part), notes))),
        ));
        let problems = sheet.problems.iter().filter(|_| with_problems).map(describe);
        Self {
            member,
            name: sheet.creature.name.clone(),
            title,
            sections,
            problems: list("Problems", problems),
        }
    }

    pub fn draw(&self, medium: Medium) -> Drawn {
        match medium {
            Medium::Markdown => Drawn::Flowing(markdown::draw(self)),
            Medium::Html => Drawn::Flowing(html::draw(self)),
            Medium::Obsidian => Drawn::Flowing(obsidian::draw(self)),
            Medium::Homebrewery => Drawn::Boxed(homebrewery::draw(self)),
        }
    }

    pub fn all_sections(&self) -> impl Iterator<Item = &Section> {
        self.sections.iter().chain(&self.problems)
    }
}

impl<'g> Publication<'g> {
    pub fn new(medium: Medium, edition: &'g Edition, games: Vec<&'g Game>) -> Self {
        Self { medium, edition, games, pages: homebrewery::Pages::default() }
    }

    pub fn opening<'n>(&mut self, names: impl Iterator<Item = Cow<'n, str>>) -> String {
        let (title, what_if) = (self.edition.title.as_deref(), what_if(&self.edition.changes));
        let mut out = String::new();
        match self.medium {
            Medium::Html => {
                out = html::opening(title.unwrap_or("Bestiary"), what_if.as_deref(), &self.games, names)
            }
            Medium::Homebrewery => {
                title.iter().for_each(|title| self.pages.add(&mut out, &homebrewery::heading(title)));
                what_if.iter().for_each(|words| self.pages.add(&mut out, &homebrewery::credit(words)));
            }
            Medium::Markdown | Medium::Obsidian => {
                let escape = if self.medium == Medium::Markdown { inline } else { entities };
                out.extend(title.map(|title| format!("# {}\n\n", escape(title))));
                out.extend(what_if.map(|words| format!("**{}**\n\n", escape(&words))));
            }
        }
        out
    }

    pub fn add(&mut self, out: &mut String, drawn: &Drawn) {
        match drawn {
            Drawn::Flowing(text) => out.push_str(text),
            Drawn::Boxed(blocks) => self.pages.add(out, blocks),
        }
    }

    /// Ends with the credit that each game's licence asks for.
    pub fn closing(mut self) -> String {
        let mut credits: Vec<&str> =
            self.games.iter().map(|game| &*game.credit).filter(|credit| !credit.is_empty()).collect();
        credits.sort_unstable();
        credits.dedup();
        let mut out = String::new();
        match self.medium {
            Medium::Html => out.extend([&html::closing(&credits), page::CLOSING]),
            Medium::Markdown => out.extend(credits.iter().map(|credit| at_line_start(inline(credit)) + "\n")),
            Medium::Obsidian => {
                out.extend(credits.iter().map(|credit| at_line_start(entities(credit)) + "\n"))
            }
            Medium::Homebrewery => {
                credits.iter().for_each(|credit| self.pages.add(&mut out, &homebrewery::credit(credit)));
                self.pages.end_columns(&mut out);
            }
        }
        out
    }
}

fn list(title: &str, facts: impl Iterator<Item = (Option<String>, String)>) -> Option<Section> {
    let facts: Vec<Fact> =
        facts.map(|(label, value)| Fact { label, value, is_stat: false, step: Default::default() }).collect();
    (!facts.is_empty()).then(|| Section { title: title.to_owned(), style: SectionStyle::List, facts })
}

fn describe(problem: &Problem) -> (Option<String>, String) {
    let kind = match problem.severity {
        Severity::Waived => "Waived",
        Severity::Warning => "Warning",
        Severity::Error | Severity::Fatal => "Error",
    };
    let reason = problem.waiver_reason().map(|reason| format!(" ({reason})")).unwrap_or_default();
    (Some(format!("{kind} {}", problem.code)), format!("{}{reason}", problem.message))
}

/// A whole document of some creatures of one game, with their problems.
pub fn document(bestiary: &Bestiary, members: &[usize], medium: Medium) -> String {
    let edition =
        Edition { layout: MAIN_LAYOUT.to_owned(), title: None, with_problems: true, changes: Vec::new() };
    let mut publication = Publication::new(
        medium,
        &edition,
        members.first().and_then(|&it| bestiary.game(it)).into_iter().collect(),
    );
    let mut out = publication.opening(members.iter().map(|&member| bestiary.declared(member).name()));
    for (number, &member) in members.iter().enumerate() {
        let (sheet, block) = bestiary.sheet_with(member, |evaluator| evaluator.stat_block(ROOT));
        publication.add(&mut out, &Card::new(number, &sheet, block.unwrap_or_default(), true).draw(medium));
    }
    out + &publication.closing()
}
