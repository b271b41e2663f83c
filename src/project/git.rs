//! The files of a git revision, read through the `git` program. The work tree is never touched.

use super::files::{decode, too_large};
use super::paths::{absolute, real, relative, shown};
use super::{Disk, Files, locked};
use crate::diagnostic::{Code, Problem, quote};
use crate::source::Source;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};

/// Paths inside the repository are read as they were at the revision. All others are read from the disk.
pub struct Revision {
    /// As the user wrote it.
    name: String,
    root: PathBuf,
    commit: String,
    /// By the object name of their tree.
    folders: Mutex<FxHashMap<String, Arc<Listing>>>,
    /// One `git cat-file` serves every file, since starting git costs more than reading a table.
    reader: Mutex<Option<Child>>,
}

type Listing = BTreeMap<String, Object>;

#[derive(Clone)]
struct Object {
    id: String,
    /// A folder has none.
    size: Option<u64>,
    is_link: bool,
}

impl Revision {
    /// A revision of the repository that holds `folder`.
    pub fn open(folder: &Path, name: &str) -> Result<Self, Problem> {
        let other_ways = "or compare with `--old-rules DIR`, `--set` or `--ruling`";
        let cannot =
            |why: String| Code::File.says(format!("cannot read the rules at {}: {why}", quote(name)));
        let root = git(folder, &["rev-parse", "--show-toplevel"]).map_err(|why| match why {
            Refusal::NoGit => {
                cannot("git is not installed".to_owned()).help(format!("install it, {other_ways}"))
            }
            Refusal::Said(said) if said.contains("not a git repository") => {
                cannot(format!("{} is not in a git repository", shown(&relative(folder))))
                    .help(format!("commit the rules before you edit them, {other_ways}"))
            }
            Refusal::Said(said) => cannot(said),
        })?;
        let root = real(Path::new(line(&root).as_str()));
        // Git would take a name that starts with a hyphen for an option.
        let resolve = |name: &str| {
            let arguments = ["rev-parse", "--verify", "--quiet", &format!("{name}^{{commit}}")];
            (!name.starts_with('-')).then(|| git(&root, &arguments).ok()).flatten().map(|id| line(&id))
        };
        let commit =
            resolve(name).filter(|id| id.bytes().all(|byte| byte.is_ascii_hexdigit())).ok_or_else(|| {
                let help = match resolve("HEAD") {
                    Some(_) => "name a branch, a tag or a commit, such as `main` or `HEAD~1`".to_owned(),
                    None => {
                        format!(
                            "nothing is committed yet: commit the rules before you edit them, {other_ways}"
                        )
                    }
                };
                cannot("git knows no such revision".to_owned()).help(help)
            })?;
        Ok(Self { name: name.to_owned(), root, commit, folders: Mutex::default(), reader: Mutex::default() })
    }

    /// Whether a path is in the repository, so that it has a past.
    pub fn covers(&self, path: &Path) -> bool {
        real(path).starts_with(&self.root)
    }

    fn find(&self, path: &Path) -> Option<Object> {
        let root = Object { id: self.commit.clone(), size: None, is_link: false };
        let path = real(path);
        let mut names = path.strip_prefix(&self.root).ok()?.iter();
        names.try_fold(root, |folder, name| self.listing(&folder).get(&*name.to_string_lossy()).cloned())
    }

    fn contents(&self, id: &str, size: usize) -> Option<Vec<u8>> {
        let mut reader = locked(&self.reader);
        if reader.is_none() {
            let mut command = command(&self.root, &["cat-file", "--batch"]);
            *reader = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok();
        }
        let Child { stdin: Some(questions), stdout: Some(answers), .. } = reader.as_mut()? else {
            return None;
        };
        questions.write_all(format!("{id}\n").as_bytes()).ok()?;
        // An answer is a heading, the contents and a line end. Nothing follows until the next question.
        let (mut answer, mut heading, mut bytes) =
            (BufReader::new(answers), String::new(), vec![0; size + 1]);
        answer.read_line(&mut heading).ok().filter(|_| heading == format!("{id} blob {size}\n"))?;
        answer.read_exact(&mut bytes).ok()?;
        bytes.pop().map(|_| bytes)
    }

    fn listing(&self, folder: &Object) -> Arc<Listing> {
        let mut folders = locked(&self.folders);
        let listing = folders.entry(folder.id.clone()).or_insert_with(|| {
            let listed =
                folder.size.is_none().then(|| git(&self.root, &["ls-tree", "-z", "-l", &folder.id]).ok());
            Arc::new(
                String::from_utf8_lossy(&listed.flatten().unwrap_or_default())
                    .split('\0')
                    .filter_map(entry)
                    .collect(),
            )
        });
        Arc::clone(listing)
    }
}

impl Files for Revision {
    fn read(&self, path: &Path, limit: usize) -> Result<Arc<Source>, Problem> {
        if !self.covers(path) {
            return Disk.read(path, limit);
        }
        let name = format!("{}:{}", self.name, shown(path));
        let cannot = |why: &str| Code::File.says(format!("cannot read {name}: {why}"));
        let Some(Object { id, size: Some(size), is_link: false }) = self.find(path) else {
            return Err(cannot("it is not a plain file in that revision"));
        };
        if size > limit as u64 {
            return Err(too_large(Path::new(&name), limit));
        }
        let bytes =
            self.contents(&id, size as usize).ok_or_else(|| cannot("git cannot find its contents"))?;
        decode(name, bytes)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        if !self.covers(folder) {
            return Disk.list(folder);
        }
        self.find(folder).map(|folder| self.listing(&folder).keys().cloned().collect()).unwrap_or_default()
    }
}

impl Drop for Revision {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        if let Ok(Some(reader)) = self.reader.get_mut() {
            let _ = reader.wait();
        }
    }
}

enum Refusal {
    NoGit,
    Said(String),
}

fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new("git");
    // Inside a hook these name the repository from its root, and would mislead git in any other folder.
    command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env("LC_ALL", "C");
    command.arg("-C").arg(absolute(folder)).args(arguments);
    command
}

fn git(folder: &Path, arguments: &[&str]) -> Result<Vec<u8>, Refusal> {
    let output = command(folder, arguments).output().map_err(|_| Refusal::NoGit)?;
    if output.status.success() { Ok(output.stdout) } else { Err(Refusal::Said(line(&output.stderr))) }
}

fn line(output: &[u8]) -> String {
    String::from_utf8_lossy(output)
        .lines()
        .next()
        .unwrap_or_default()
        .trim_start_matches("fatal: ")
        .to_owned()
}

/// `100644 blob 3f2a… 120\tsizes.yaml`
fn entry(line: &str) -> Option<(String, Object)> {
    let (facts, name) = line.split_once('\t')?;
    let [mode, _, id, size] = facts.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    Some((name.to_owned(), Object { id: id.to_owned(), size: size.parse().ok(), is_link: mode == "120000" }))
}
