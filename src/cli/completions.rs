//! `statwright completions`

use super::output::Output;
use super::{Cli, Console, Outcome, Status};
use clap::{Args, CommandFactory};
use clap_complete::Shell;

/// Print the script that lets a shell complete commands and options
#[derive(Args)]
#[command(
    after_help = "Examples:\n  source <(statwright completions bash)\n  statwright completions fish --output ~/.config/fish/completions/statwright.fish"
)]
pub struct Completions {
    /// The shell that you use
    #[arg(value_enum)]
    shell: Shell,
    #[command(flatten)]
    output: Output,
}

impl Completions {
    pub fn run(&self, console: &mut Console) -> Outcome {
        self.output.save(console, |console| self.print(console))
    }

    fn print(&self, console: &mut Console) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "statwright", &mut script);
        console.print(&String::from_utf8_lossy(&script))?;
        Ok(Status::Done)
    }
}
