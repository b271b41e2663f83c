//! What a workspace shares between two of its projects cannot be seen from outside.

use super::*;
use crate::diagnostic::Problem;
use crate::files::{Disk, EntryKind, Listing, Stamp};
use crate::threads::locked;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use std::sync::Mutex;

const TABLE: &str = "rules/pond/kinds.yaml";
const RULES: &str = "table kinds { hop: integer }
input kind: kinds
stat leap = 2 * kind.hop
warning springy when leap > 10 \"leaps far\"";
const FILES: [(&str, &str); 6] = [
    ("rules/pond/game.yaml", "title: Pond"),
    ("rules/pond/pond.rules", RULES),
    (TABLE, "Frog: { hop: 1 }\nToad: { hop: 3 }"),
    ("a.creature", "use pond\narchetype \"Base\" { kind: Frog }\ncreature \"A\" { kind: Toad }"),
    ("more/b.creature", "use pond\nimport \"../a.creature\"\ncreature \"B\" extends \"Base\" {}"),
    (".ignore", "more"),
];

/// A scratch folder, which counts its reads and stamps each file with its last write.
struct Folder {
    root: tempfile::TempDir,
    reads: Mutex<Vec<PathBuf>>,
    writes: Mutex<Vec<PathBuf>>,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Arc<Self> {
        let folder =
            Self { root: tempfile::tempdir().unwrap(), reads: Mutex::default(), writes: Mutex::default() };
        files.iter().for_each(|(name, text)| folder.write(name, Some(text)));
        Arc::new(folder)
    }

    fn write(&self, name: &str, text: Option<&str>) {
        let path = self.root.path().join(name);
        match text {
            Some(text) => crate::files::write::replace(&path, text.as_bytes()).unwrap(),
            None => crate::files::write::remove(&path).unwrap(),
        }
        locked(&self.writes).push(path);
    }

    fn open(self: &Arc<Self>) -> Workspace {
        Workspace::open(self.clone(), Roots::Paths(vec![self.root.path().to_owned()]), RuleOptions::default())
    }
}

impl Files for Folder {
    fn read(&self, path: &Path, limit: usize) -> Result<Arc<Source>, Problem> {
        locked(&self.reads).push(path.to_owned());
        Disk.read(path, limit)
    }

    fn list(&self, folder: &Path) -> Result<Listing, Problem> {
        Disk.list(folder)
    }

    fn kind(&self, path: &Path) -> Option<EntryKind> {
        Disk.kind(path)
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        locked(&self.writes).iter().rposition(|written| written == path).map(Stamp::numbered)
    }
}

/// Every problem and stat.
fn results(project: &Project) -> Vec<String> {
    let bestiary = project.whole_bestiary();
    let sheets = (0..bestiary.len()).map(|member| bestiary.sheet(member));
    let creatures =
        sheets.map(|it| format!("{} {:?} {:?}", it.creature.name, it.creature.stat("leap"), it.problems));
    let verdicts = format!("{:?}", project.verdicts());
    bestiary.problems.iter().map(Problem::to_string).chain(creatures).chain([verdicts]).collect()
}

#[test]
fn only_what_has_changed_is_read_and_worked_on_again() {
    let folder = Folder::with(&FILES[..5]);
    let mut workspace = folder.open();
    let shared = |old: &Project, new: &Project| {
        let scripts = old.scripts.script_set.scripts.iter().zip(&new.scripts.script_set.scripts);
        let games = old.games.iter().zip(new.games.iter()).map(|(old, new)| std::ptr::eq(old, new));
        scripts.map(|(old, new)| Arc::ptr_eq(old, new)).chain(games).collect::<Vec<_>>()
    };
    let edits = [
        (TABLE, "Frog: { hop: 2 }\nToad: { hop: 3 }", [true, true, false]),
        ("more/b.creature", "use pond", [true, false, true]),
    ];
    for (name, text, expected) in edits {
        let before = Arc::clone(workspace.project());
        locked(&folder.reads).clear();
        folder.write(name, Some(text));
        assert!(workspace.refresh());
        assert!(locked(&folder.reads).iter().all(|path| path.ends_with(name)));
        assert_eq!(shared(&before, workspace.project()), expected);
    }
    folder.write(TABLE, Some("Frog: { hop: 2 }\nToad: { hop: 3 }"));
    folder.write("notes.txt", Some("unread"));
    assert!(!workspace.refresh());
}

proptest! {
    #![proptest_config(Config { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn after_any_edits_it_agrees_with_a_fresh_load(edits in prop::collection::vec((0..FILES.len(), 0..7, any::<bool>()), 1..16)) {
        let folder = Folder::with(&FILES[..5]);
        let mut workspace = folder.open();
        for (file, how, is_checked) in edits {
            let (name, text) = FILES[file];
            let text = match how {
                0 => None,
                1 => Some(text[..text.len() - 3].to_owned()),
                2 => Some(text.replace(['1', '2'], "7").replace("\"A\"", "\"Z\"")),
                3 => Some(text.replace("hop: 3", "hop: 9").replace("{ kind: Frog }", "{ kind: Newt }")),
4 => Some(text.replace("Frog", "Newt").replace("archetype", "creature")),
_ => Some(text.to_owned()),
            };
            folder.write(name, text.as_deref());
            if is_checked {
                workspace.refresh();
                prop_assert_eq!(results(workspace.project()), results(folder.open().project()));
            }
        }
    }
}
