//! One repository, asked through the `git` program. The work tree is never touched.

use crate::files::paths::{absolute, real};
use crate::threads::locked;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;

pub struct Repository {
    pub root: PathBuf,
    /// One `git cat-file` serves every file, since starting git costs more than reading a table.
    reader: Mutex<Option<Child>>,
}

pub enum Refusal {
    NoGit,
    Said(String),
}

/// An entry of a tree.
#[derive(Clone)]
pub struct Object {
    pub id: String,
    pub kind: ObjectKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ObjectKind {
    Blob {
        size: usize,
    },
    Link,
    Tree,
    /// A commit of the repository that is checked out at its path.
    Submodule,
}

impl Repository {
    pub fn at(root: PathBuf) -> Self {
        Self { root, reader: Mutex::default() }
    }

    pub fn holding(folder: &Path) -> Result<Self, Refusal> {
        let root = line(&git(folder, &["rev-parse", "--show-toplevel"])?);
        Ok(Self::at(real(Path::new(&root))))
    }

    /// The repository that has this one as a submodule.
    pub fn superproject(&self) -> Option<Self> {
        let root = line(&git(&self.root, &["rev-parse", "--show-superproject-working-tree"]).ok()?);
        (!root.is_empty()).then(|| Self::at(real(Path::new(&root))))
    }

    /// The commit that a revision's name stands for.
    pub fn commit(&self, name: &str) -> Option<String> {
        let resolve = |name: &str| {
            let id = line(&git(&self.root, &["rev-parse", "--verify", "--quiet", name]).ok()?);
            id.bytes().all(|byte| byte.is_ascii_hexdigit()).then_some(id)
        };
        // Git would take a name that starts with a hyphen for an option.
        if name.starts_with('-') {
            return None;
        }
        // In two steps, since `:/text` takes all that follows it for its text.
        resolve(&format!("{}^{{commit}}", resolve(name)?))
    }

    /// The entries of a tree or a commit, each after its name.
    pub fn tree(&self, id: &str) -> Option<Vec<(String, Object)>> {
        let listed = git(&self.root, &["ls-tree", "--full-tree", "-z", "-l", id]).ok()?;
        Some(String::from_utf8_lossy(&listed).split('\0').filter_map(entry).collect())
    }

    /// A blob as it is stored.
    pub fn blob(&self, id: &str, size: usize) -> Option<Vec<u8>> {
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
        answer.read_line(&mut heading).ok()?;
        if heading != format!("{id} blob {size}\n") {
            return None;
        }
        answer.read_exact(&mut bytes).ok()?;
        bytes.truncate(size);
        Some(bytes)
    }

    /// A blob as a checkout would write it at a path from the root, through filters such as that of Git LFS.
    pub fn filtered_blob(&self, id: &str, path: &str) -> Option<Vec<u8>> {
        git(&self.root, &["cat-file", "--filters", &format!("--path={path}"), id]).ok()
    }
}

impl Drop for Repository {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        if let Ok(Some(reader)) = self.reader.get_mut() {
            let _ = reader.wait();
        }
    }
}

fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new("git");
    // Inside a hook these name the repository from its root, and would mislead git in any other folder.
    command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE").env("LC_ALL", "C");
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
    let [mode, kind, id, size] = facts.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    let kind = match (mode, kind) {
        ("120000", _) => ObjectKind::Link,
        (_, "tree") => ObjectKind::Tree,
        (_, "commit") => ObjectKind::Submodule,
        // A blob that git does not have has no size, and is reported when it is read.
        _ => ObjectKind::Blob { size: size.parse().unwrap_or_default() },
    };
    Some((name.to_owned(), Object { id: id.to_owned(), kind }))
}
