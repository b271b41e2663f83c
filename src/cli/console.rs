//! Standard output and standard error, with progress and a share of problems for each run.

use super::{Failure, Status};
use crate::diagnostic::{Code, Problem};
use crate::files::write::Replacement;
use crate::limits;
use crate::project::Project;
use crate::report::{Ink, Palette, Summary, counted, json, write_problem};
use crate::rulebook::Game;
use crate::threads::{Advance, in_order};
use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::{self, IsTerminal, Write};
use std::ops::Range;
use std::sync::Once;
use std::time::{Duration, Instant};

/// A run that is over sooner shows no progress.
const PATIENCE: Duration = Duration::from_secs(1);

pub struct Console {
    /// For standard output.
    pub palette: Palette,
    /// For standard error.
    pub error_palette: Palette,
    /// Whether standard output holds only JSON, so that a failure must be JSON too.
    pub speaks_json: bool,
    /// Whether the reader has gone, as `head` does. The run goes on, so that its status stays true.
    pub is_closed: bool,
    /// The file that takes the place of standard output.
    pub document: Option<Replacement>,
    started: Instant,
    progress: Option<ProgressBar>,
    problems_left: usize,
    problems_omitted: usize,
}

impl Console {
    pub fn new() -> Self {
        let [palette, error_palette] = [AutoStream::choice(&io::stdout()), AutoStream::choice(&io::stderr())]
            .map(|choice| Palette { has_colour: choice != ColorChoice::Never });
        Self {
            palette,
            error_palette,
            speaks_json: false,
            is_closed: false,
            document: None,
            started: Instant::now(),
            progress: None,
            problems_left: limits::PROBLEMS_PRINTED,
            problems_omitted: 0,
        }
    }

    pub fn print(&mut self, text: &str) -> Result<(), Failure> {
        if let Some(document) = &mut self.document {
            return Ok(document.write(text.as_bytes())?);
        } else if self.is_closed {
            return Ok(());
        }
        let mut out = AutoStream::always(io::stdout().lock());
        match self.above_progress(|| out.write_all(text.as_bytes()).and_then(|()| out.flush())) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.is_closed = true,
            result => result.map_err(Failure::Output)?,
        }
        Ok(())
    }

    /// Prints many short texts in few writes.
    pub fn print_all(&mut self, texts: impl Iterator<Item = String>) -> Result<(), Failure> {
        let mut held = String::new();
        for text in texts {
            held += &text;
            if held.len() > 1 << 16 {
                self.print(&std::mem::take(&mut held))?;
            }
        }
        self.print(&held)
    }

    /// Bytes that are no text, and so go only to `--output`.
    pub fn write_document(&mut self, bytes: &[u8]) -> Result<(), Problem> {
        self.document.iter_mut().try_for_each(|document| document.write(bytes))
    }

    pub fn print_error(&self, text: &str) {
        // There is nowhere left to report a failure of standard error.
        let _ = self.above_progress(|| AutoStream::always(io::stderr().lock()).write_all(text.as_bytes()));
    }

    /// Works on batches of creatures in parallel, and takes the results in order. A terminal is shown the progress.
    pub fn in_order<T: Send>(
        &mut self,
        count: usize,
        work: impl Fn(Range<usize>) -> T + Sync,
        mut take: impl FnMut(&mut Self, T) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        self.with_progress(count, |console, advance| {
            let counted_work = |batch: Range<usize>| {
                let (size, result) = (batch.len(), work(batch));
                advance(size);
                result
            };
            in_order(count, counted_work, |result| take(console, result))
        })
    }

    /// Runs work on `count` creatures, which tells how many more are done as it goes.
    pub fn with_progress<R>(&mut self, count: usize, work: impl FnOnce(&mut Self, Advance) -> R) -> R {
        let style = ProgressStyle::with_template("{bar:40} {human_pos} of {human_len} creatures");
        let bar = ProgressBar::with_draw_target(Some(count as u64), ProgressDrawTarget::hidden())
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let (started, reveal) = (self.started, Once::new());
        let advance = |size: usize| {
            if started.elapsed() > PATIENCE {
                // This target draws nothing unless standard error is a terminal.
                reveal.call_once(|| bar.set_draw_target(ProgressDrawTarget::stderr()));
            }
            bar.inc(size as u64);
        };
        self.progress = Some(bar.clone());
        let outcome = work(self, &advance);
        self.progress = None;
        bar.finish_and_clear();
        outcome
    }

    /// Runs work that can say what it is doing. A terminal is shown that, once the run has taken a while.
    pub fn with_status<R>(&self, work: impl FnOnce(&(dyn Fn(&dyn Fn() -> String) + Sync)) -> R) -> R {
        let style = ProgressStyle::with_template("searching for {elapsed}: {msg}");
        let bar =
            ProgressBar::hidden().with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()));
        let (started, reveal) = (self.started, Once::new());
        let result = work(&|words| {
            if started.elapsed() > PATIENCE {
                reveal.call_once(|| bar.set_draw_target(ProgressDrawTarget::stderr()));
                bar.set_message(words());
            }
        });
        bar.finish_and_clear();
        result
    }

    /// Starts another run, on an empty screen if there is a screen.
    pub fn start_afresh(&mut self) -> Result<(), Failure> {
        *self = Self { speaks_json: self.speaks_json, ..Self::new() };
        if io::stdout().is_terminal() { self.print("\x1b[H\x1b[2J\x1b[3J") } else { Ok(()) }
    }

    fn above_progress<R>(&self, write: impl FnOnce() -> R) -> R {
        match &self.progress {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    pub fn has_room_for_problems(&self) -> bool {
        self.problems_left > 0
    }

    /// Adds problems to a text, until the run has shown its share. The rest are counted.
    pub fn write_problems<'p>(
        &mut self,
        out: &mut String,
        problems: impl IntoIterator<Item = &'p Problem>,
        subject: Option<&str>,
        palette: Palette,
    ) {
        for problem in problems {
            if self.problems_left == 0 {
                self.problems_omitted += 1;
                continue;
            }
            self.problems_left -= 1;
            write_problem(out, problem, subject, palette);
            out.push('\n');
        }
    }

    /// Counts problems that were never put into words.
    pub fn omit_problems(&mut self, count: usize) {
        self.problems_omitted += count;
    }

    /// Says how many problems were left out, and starts a new share.
    pub fn write_omitted(&mut self, out: &mut String) {
        if self.problems_omitted > 0 {
            out.push_str(&format!(
                "… and {}; `--creature NAME` shows those of one creature\n",
                counted(self.problems_omitted, "more problem")
            ));
        }
        (self.problems_left, self.problems_omitted) = (limits::PROBLEMS_PRINTED, 0);
    }

    /// The same, on standard error.
    pub fn print_omitted(&mut self) {
        let mut text = String::new();
        self.write_omitted(&mut text);
        self.print_error(&text);
    }

    /// Prints problems on standard error.
    pub fn complain<'p>(&mut self, problems: impl IntoIterator<Item = &'p Problem>, subject: Option<&str>) {
        let mut text = String::new();
        self.write_problems(&mut text, problems, subject, self.error_palette);
        self.print_error(&text);
    }

    /// Says a line on standard error.
    pub fn remark(&self, line: &str) {
        let mut text = String::new();
        self.error_palette.write(&mut text, Ink::Faint, line);
        self.print_error(&(text + "\n"));
    }

    /// Says on standard error which rules were used.
    pub fn name_rules(&self, game: &Game) {
        let mut text = String::new();
        Summary::write_games(&mut text, std::iter::once(game), self.error_palette);
        self.print_error(&text);
    }

    /// Sums up on standard error, for a run whose standard output is a document.
    pub fn sign_off(&mut self, summary: &Summary, project: &Project) {
        let mut text = String::new();
        self.write_omitted(&mut text);
        summary.write(&mut text, project.games.iter(), self.error_palette);
        self.print_error(&text);
    }

    /// Reports a command's failure, if it failed.
    pub fn conclude(&mut self, outcome: Result<Status, Failure>) -> Status {
        let problems = match outcome {
            Ok(status) => return status,
            Err(Failure::Problems(problems)) => problems,
            Err(Failure::Output(error)) => vec![Code::File.says(format!("cannot write the output: {error}"))],
        };
        self.complain(&problems, None);
        self.print_omitted();
        if self.speaks_json {
            let _ = self.print(&json::failure(&problems));
        }
        Status::Failed
    }
}
