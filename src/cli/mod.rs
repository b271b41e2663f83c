//! The command line. Each command has a file with its arguments and its work.

mod arguments;
mod audit;
mod book;
mod build;
mod check;
mod completions;
mod console;
mod diff;
mod explain;
mod export;
mod fix;
mod fmt;
mod help;
mod import;
mod init;
mod list;
mod lsp;
mod odds;
mod output;
mod publish;
mod rename;
mod render;
mod review;
mod searching;
mod serve;
mod sheets;
mod show;
mod status;
mod test;
mod tournament;
mod versus;
mod watch;

use crate::threads::use_threads;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use console::Console;
use status::{Failure, Status};
use std::process::ExitCode;

/// A rules interpreter for tabletop game designers.
#[derive(Parser)]
#[command(name = "statwright", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Show(show::Show),
    Check(check::Check),
    Explain(explain::Explain),
    Diff(diff::Diff),
    Rename(rename::Rename),
    Odds(odds::Odds),
    Versus(versus::Versus),
    List(list::List),
    Build(build::Build),
    Fix(fix::FixCommand),
    Audit(audit::Audit),
    Import(import::Import),
    Export(export::Export),
    Render(render::Render),
    Book(book::Book),
    Test(test::Test),
    Review(review::Review),
    Init(init::Init),
    Serve(serve::Serve),
    Fmt(fmt::Fmt),
    Lsp(lsp::Lsp),
    Completions(completions::Completions),
}

/// Runs the `statwright` command with the arguments of this process.
pub fn run() -> ExitCode {
    // The shells of Windows leave wildcards to the program.
    let mut arguments = help::with_groups(Cli::command()).get_matches_from(wild::args_os());
    let cli = Cli::from_arg_matches_mut(&mut arguments).unwrap_or_else(|error| error.exit());
    use_threads();
    let mut console = Console::new();
    let outcome = match &cli.command {
        Command::Show(show) => show.run(&mut console),
        Command::Check(check) => check.run(&mut console),
        Command::Explain(explain) => explain.run(&mut console),
        Command::Diff(diff) => diff.run(&mut console),
        Command::Rename(rename) => rename.run(&mut console),
        Command::Odds(odds) => odds.run(&mut console),
        Command::Versus(versus) => versus.run(&mut console),
        Command::List(list) => list.run(&mut console),
        Command::Build(build) => build.run(&mut console),
        Command::Audit(audit) => audit.run(&mut console),
        Command::Fix(fix) => fix.run(&mut console),
        Command::Import(import) => import.run(&mut console),
        Command::Export(export) => export.run(&mut console),
        Command::Render(render) => render.run(&mut console),
        Command::Book(book) => book.run(&mut console),
        Command::Test(test) => test.run(&mut console),
        Command::Review(review) => review.run(&mut console),
        Command::Init(init) => init.run(&mut console),
        Command::Serve(serve) => serve.run(&mut console),
        Command::Fmt(fmt) => fmt.run(&mut console),
        Command::Lsp(lsp) => lsp.run(),
        Command::Completions(completions) => completions.run(&mut console),
    };
    ExitCode::from(console.conclude(outcome) as u8)
}

type Outcome = Result<Status, Failure>;
