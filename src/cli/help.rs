//! The first page of `--help`, which groups the commands by what a designer wants to do.

use clap::Command;
use std::fmt::Write;

const GROUPS: [(&str, &[&str]); 6] = [
    ("Write creatures", &["init", "show", "check", "build", "fix", "fmt"]),
    ("Ask questions", &["explain", "list", "odds", "versus", "audit"]),
    ("Change rules", &["serve", "diff", "test", "review", "rename"]),
    ("Use spreadsheets", &["import", "export"]),
    ("Publish", &["book", "render"]),
    ("Set up", &["lsp", "completions"]),
];

pub fn with_groups(program: Command) -> Command {
    let (heading, literal) = (program.get_styles().get_header(), program.get_styles().get_literal());
    let room = program.get_subcommands().map(|command| command.get_name().len()).max().unwrap_or(0);
    let mut page = "{about-with-newline}\n{usage-heading} {usage}\n".to_owned();
    for (title, names) in GROUPS {
        let _ = writeln!(page, "\n{heading}{title}:{heading:#}");
        for command in names.iter().filter_map(|name| program.find_subcommand(name)) {
            let (name, about) = (command.get_name(), command.get_about().cloned().unwrap_or_default());
            let _ = writeln!(page, "  {literal}{name:room$}{literal:#}  {about}");
        }
    }
    let _ = write!(page, "\n{heading}Options:{heading:#}\n{{options}}\n\n");
    program.help_template(page + "`statwright COMMAND --help` gives a command's options, with examples.")
}
