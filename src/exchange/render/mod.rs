//! Fills a designer's Jinja template with creatures, stat blocks and tables.

mod errors;
mod escape;
mod examples;
mod prose;
mod strict;
mod values;

pub use examples::{EXAMPLES, Example};

use crate::analysis::query::narrow;
use crate::creature::{Bestiary, Choices};
use crate::diagnostic::{Code, Problem, Problems, quote};
use crate::files::decode;
use crate::limits;
use crate::project::Project;
use crate::report::publish::{Edition, what_if};
use crate::source::NameMap;
use crate::value::Number;
use errors::{fail, word};
use escape::Kind;
use minijinja::syntax::SyntaxConfig;
use minijinja::value::{Kwargs, Value};
use minijinja::{Environment, UndefinedBehavior};
use std::io::{self, Write};
use std::sync::Arc;
use values::Library;

/// Gives the bytes of a file beside the template, by the name that a template calls it.
pub type Assets = Arc<dyn Fn(&str) -> Result<Vec<u8>, Problem> + Send + Sync>;

/// Which creatures a template sees, and how their stat blocks look.
pub struct Subject {
    pub project: Arc<Project>,
    pub choices: Choices,
    pub filters: Vec<String>,
    pub sort: Vec<String>,
    pub edition: Edition,
}

pub struct Renderer {
    environment: Environment<'static>,
    template: String,
    library: Arc<Library>,
}

impl Renderer {
    /// There is none unless every creature can be read.
    pub fn new(template: &str, assets: Assets, subject: Subject) -> Result<Self, Problems> {
        let library = Arc::new(Library::new(subject)?);
        let (mut environment, kind) = (Environment::new(), Kind::of(template));
        let syntax =
            SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true).build();
        environment.set_syntax(syntax.unwrap_or_default());
        environment.set_debug(true);
        environment.set_undefined_behavior(UndefinedBehavior::Strict);
        environment
            .set_fuel(Some((limits::TEMPLATE_STEPS + limits::TEMPLATE_STEPS_EACH * library.len()) as u64));
        environment.set_auto_escape_callback(|name| Kind::of(name).auto_escape());
        environment.set_formatter(move |out, state, value| {
            strict::check_inside(value, limits::NESTING)?;
            escape::write(out, Kind::in_force(state), kind, value)
        });
        let files = Arc::clone(&assets);
        environment.set_loader(move |name| {
            let source = files(name).and_then(|bytes| decode(name.to_owned(), bytes)).map_err(fail)?;
            Ok(Some(source.text().to_owned()))
        });
        prose::add_to(&mut environment, assets);
        strict::add_to(&mut environment);
        escape::add_to(&mut environment);
        add_globals(&mut environment, &library);
        Ok(Self { environment, template: template.to_owned(), library })
    }

    /// One document for all of the creatures.
    pub fn render(&self) -> Result<String, Problems> {
        let only = (self.library.len() == 1).then(|| ("creature", self.library.creature(0)));
        self.fill(Value::from_pairs(only))
    }

    /// A document for each creature, after a file name of its own that any system allows.
    pub fn render_each(&self) -> Result<Vec<(String, String)>, Problems> {
        let (mut taken, ending) = (NameMap::default(), escape::ending(&self.template));
        let render = |member| {
            let stem = file_stem(self.library.name(member));
            let count = taken.get(&stem).unwrap_or(0) + 1;
            taken.insert(&stem, count);
            let name =
                if count == 1 { format!("{stem}.{ending}") } else { format!("{stem}~{count}.{ending}") };
            let creature = self.library.creature(member);
            let context = [("creatures", Value::from(vec![creature.clone()])), ("creature", creature)];
            Ok((name, self.fill(Value::from_pairs(context))?))
        };
        (0..self.library.len()).map(render).collect()
    }

    fn fill(&self, context: Value) -> Result<String, Problems> {
        let mut page = Page(Vec::new());
        let template = self.environment.get_template(&self.template);
        let filled = template.and_then(|template| template.render_captured_to(context, &mut page).map(drop));
        filled.map_err(|error| word(&error, || self.library.keys()))?;
        Ok(String::from_utf8(page.0).unwrap_or_default())
    }

    /// How many creatures the template sees.
    pub fn creatures(&self) -> usize {
        self.library.len()
    }

    /// The rules that they break, each after the creature's name.
    pub fn breaches(&self) -> &[(String, Problem)] {
        &self.library.breaches
    }
}

impl Subject {
    fn bestiary(&self) -> Result<Bestiary<'_>, Problems> {
        let mut bestiary = self.project.bestiary(&self.choices);
        narrow(&mut bestiary, &self.filters, &self.sort)?;
        Ok(bestiary)
    }
}

fn add_globals(environment: &mut Environment<'static>, library: &Arc<Library>) {
    let edition = &library.subject.edition;
    environment.add_global("title", edition.title.clone());
    environment.add_global("what_if", what_if(&edition.changes));
    environment.add_global("creatures", library.list((0..library.len()).collect()));
    if let [(_, only)] = &library.games[..] {
        environment.add_global("game", only.clone());
        environment.add_global("tables", only.get_attr("tables").unwrap_or_default());
    }
    environment.add_global("games", Value::from_pairs(library.games.clone()));
    let own = Arc::clone(library);
    environment.add_function("stat_block", move |creature: Value, options: Kwargs| {
        let layout: Option<String> = options.get("layout")?;
        options.assert_all_used()?;
        own.stat_block(&creature, layout).map_err(fail)
    });
    let own = Arc::clone(library);
    environment
        .add_function("find", move |name: &str| Ok(own.creature(own.member_called(name).map_err(fail)?)));
    let own = Arc::clone(library);
    environment.add_function("select", move |options: Kwargs| {
        let (filter, sort): (Option<String>, Option<String>) = (options.get("where")?, options.get("sort")?);
        options.assert_all_used()?;
        own.select(filter.as_slice(), sort.as_slice()).map_err(fail)
    });
    environment.add_filter("as_map", |pairs: Vec<Value>| {
        let pairs = pairs.iter().map(|pair| Ok((pair.get_item_by_index(0)?, pair.get_item_by_index(1)?)));
        pairs.collect::<Result<Vec<_>, minijinja::Error>>().map(Value::from_pairs)
    });
    environment.add_filter("number", |value: Value| {
        let number = value.to_string().parse::<Number>().map(|number| number.terms());
        match number {
            Ok((whole, 1)) => Ok(Value::from(whole)),
            Ok((top, bottom)) => Ok(Value::from(top as f64 / bottom as f64)),
            Err(_) => {
                Err(fail(Code::BadValue.says(format!("{} is not a number", quote(&value.to_string())))))
            }
        }
    });
}

/// Letters and digits, with a dash for anything else.
fn file_stem(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem = words.collect::<Vec<_>>().join("-").to_lowercase();
    let stem = &stem[..stem.floor_char_boundary(200)];
    // Windows keeps some names for devices.
    let is_device =
        ["con", "prn", "aux", "nul", "com", "lpt"].contains(&stem.trim_end_matches(char::is_numeric));
    if stem.is_empty() || is_device { format!("creature-{stem}") } else { stem.to_owned() }
}

/// A document that refuses to grow past the limit.
struct Page(Vec<u8>);

impl Write for Page {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > limits::DOCUMENT_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
