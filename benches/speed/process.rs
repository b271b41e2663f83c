//! Keeps the inputs in a scratch folder, and runs and measures whole processes there.

use crate::inputs::Input;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub const METHOD: &str = "A target's two sides take turns for 9 rounds, and each keeps its best time. \
    Any other row is the best of the runs that start within 0.5 s, up to 20.";
pub const ROUNDS: usize = 9;
pub const BRIEF: Duration = Duration::from_millis(500);
pub const STATWRIGHT: &str = env!("CARGO_BIN_EXE_statwright");

pub struct Workshop {
    root: PathBuf,
    _scratch: tempfile::TempDir,
}

/// A command line, and the folder that it runs in.
#[derive(Clone)]
pub struct Job {
    words: Vec<String>,
    pub folder: PathBuf,
    threads: usize,
    status: i32,
}

impl Workshop {
    /// The games are copied to its `rules/`, so that every run reads them from disk.
    pub fn new(keep: Option<PathBuf>) -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let root = keep.inspect(|folder| std::fs::create_dir(folder).expect("--keep needs a new folder"));
        let root = std::path::absolute(root.as_deref().unwrap_or(scratch.path())).unwrap();
        for game in ["monster-guide", "building-creatures"] {
            Job::statwright(&root, &["init", ".", "--game", game]).output();
        }
        Self { root, _scratch: scratch }
    }

    /// The folder of an input, which is written when it is first asked for.
    pub fn folder(&self, input: &Input, size: usize) -> PathBuf {
        let folder = self.root.join(format!("{}-{size}", input.name));
        if std::fs::create_dir(&folder).is_ok() {
            (input.write)(&folder, size);
        }
        folder
    }
}

impl Job {
    pub fn new(program: &str, folder: &Path, arguments: &[&str]) -> Self {
        let words = [program].iter().chain(arguments).map(|&word| word.to_owned()).collect();
        Self { words, folder: folder.to_owned(), threads: 2, status: 0 }
    }

    pub fn statwright(folder: &Path, arguments: &[&str]) -> Self {
        Self::new(STATWRIGHT, folder, arguments)
    }

    /// Any other status stops the benchmark, since a run that failed may well be quick.
    pub fn ending_with(self, status: i32) -> Self {
        Self { status, ..self }
    }

    pub fn on_one_thread(self) -> Self {
        Self { threads: 1, ..self }
    }

    /// One worker could still overlap with the main thread, so Linux is told to give it one core.
    pub fn on_one_core(self) -> Self {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let allowed = status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:"));
        match allowed.and_then(|list| list.trim().split([',', '-']).next()) {
            Some(core) => self.under(&["taskset", "--cpu-list", core]).on_one_thread(),
            None => self.on_one_thread(),
        }
    }

    pub fn output(&self) -> String {
        String::from_utf8(self.run(Stdio::piped()).stdout).unwrap()
    }

    pub fn time(&self) -> Duration {
        let start = Instant::now();
        self.run(Stdio::null());
        start.elapsed()
    }

    /// `prepare` runs before each run, and is not timed.
    pub fn time_within(&self, patience: Duration, prepare: impl Fn(&Path)) -> Duration {
        best(patience, || {
            prepare(&self.folder);
            self.time()
        })
    }

    /// The most bytes that were resident at once, in the median of some runs, if GNU time is there to tell.
    pub fn peak_memory(&self) -> Option<u64> {
        let peaks = (0..ROUNDS).map(|_| Some(self.usage("%M")? as u64 * 1024));
        let mut peaks: Vec<u64> = peaks.collect::<Option<_>>()?;
        peaks.sort_unstable();
        Some(peaks[peaks.len() / 2])
    }

    /// The least of some runs, if GNU time is there to tell.
    pub fn processor_time(&self) -> Option<Duration> {
        (0..ROUNDS).filter_map(|_| self.usage("%U %S")).map(Duration::from_secs_f64).min()
    }

    /// The sum of the figures that GNU time prints for a format.
    fn usage(&self, format: &str) -> Option<f64> {
        let run = self
            .clone()
            .under(&["time", "--format", format])
            .command()
            .stdout(Stdio::null())
            .output()
            .ok()?;
        String::from_utf8_lossy(&run.stderr).lines().last()?.split(' ').map(|it| it.parse::<f64>().ok()).sum()
    }

    fn under(mut self, wrapper: &[&str]) -> Self {
        self.words.splice(0..0, wrapper.iter().map(|&word| word.to_owned()));
        self
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command
            .args(&self.words[1..])
            .current_dir(&self.folder)
            .env("RAYON_NUM_THREADS", self.threads.to_string());
        command
    }

    fn run(&self, stdout: Stdio) -> std::process::Output {
        let line = self.words.join(" ");
        let run = self.command().stdout(stdout).output().unwrap_or_else(|error| panic!("{line}: {error}"));
        let (folder, errors) = (self.folder.display(), String::from_utf8_lossy(&run.stderr));
        assert_eq!(run.status.code(), Some(self.status), "{line} in {folder}\n{errors}");
        run
    }
}

/// Other work on the machine only ever adds time, so the least is the truest.
pub fn best(patience: Duration, mut measure: impl FnMut() -> Duration) -> Duration {
    let start = Instant::now();
    let runs = (0..20).take_while(|&run| run == 0 || start.elapsed() < patience);
    runs.map(|_| measure()).min().unwrap()
}

/// The two take turns, so that a slow spell of the machine meets both alike.
pub fn side_by_side(
    mut ours: impl FnMut() -> Duration,
    mut other: impl FnMut() -> Duration,
) -> [Duration; 2] {
    (0..ROUNDS).fold([Duration::MAX; 2], |[first, second], _| [first.min(ours()), second.min(other())])
}

pub fn milliseconds(time: Duration) -> String {
    let time = time.as_secs_f64() * 1e3;
    format!("{time:.*} ms", usize::from(time < 100.0))
}
