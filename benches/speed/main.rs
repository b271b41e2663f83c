//! Times statwright beside Rhai, and then on every kind of input. Prints Markdown tables.

mod cases;
mod editor;
mod inputs;
mod live;
mod monsters;
mod process;
mod rival;
mod scripts;
mod targets;

use clap::Parser;
use process::Workshop;
use std::path::PathBuf;

/// The same as statwright's, so that Rhai is not slowed by the system's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Times statwright beside Rhai, and then on every kind of input
#[derive(Parser)]
#[command(after_help = "Example:\n  cargo bench --features bench -- diff --size 20000")]
struct Options {
    /// Run only the rows whose names, or whose table's title, hold these words
    #[arg(default_value = "", hide_default_value = true)]
    filter: String,
    /// The creatures in a bestiary
    #[arg(long, default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(100..))]
    size: u32,
    /// Write the inputs into this new folder and leave them there, for a profiler
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// Be the Rhai process: check these JSON lines, on `RAYON_NUM_THREADS` threads
    #[arg(long, hide = true)]
    rhai: Option<PathBuf>,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

/// A Markdown table whose rows are worked out only if the filter picks them.
struct Table<'a> {
    title: &'a str,
    headings: &'a [&'a str],
    filter: &'a str,
    has_begun: bool,
}

fn main() {
    let options = Options::parse();
    if let Some(lines) = &options.rhai {
        return rival::check(lines);
    }
    let (workshop, size) = (Workshop::new(options.keep), options.size as usize);
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let build = if cfg!(debug_assertions) { "debug" } else { "release" };
    println!("{size} creatures, a {build} build, {cores} cores. {}", process::METHOD);
    targets::print(&workshop, size, &options.filter);
    cases::print(&workshop, size, &options.filter);
    editor::print(&workshop, &options.filter);
}

impl<'a> Table<'a> {
    fn new(title: &'a str, headings: &'a [&'a str], filter: &'a str) -> Self {
        Self { title, headings, filter, has_begun: false }
    }

    fn row<const N: usize>(&mut self, name: &str, cells: impl FnOnce() -> [String; N]) {
        if !format!("{} {name}", self.title).to_lowercase().contains(&self.filter.to_lowercase()) {
            return;
        }
        if !std::mem::replace(&mut self.has_begun, true) {
            println!(
                "\n## {}\n\n| {} |\n| --- |{}",
                self.title,
                self.headings.join(" | "),
                " ---: |".repeat(N)
            );
        }
        println!("| {name} | {} |", cells().join(" | "));
    }
}
