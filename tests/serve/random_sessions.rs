//! Random edits, undos, saves and changes on disk, held against a plain model of both sides.
//! `SESSIONS=500 cargo test --test serve random` tries more of them.

use crate::client::{GAME, HULLS, SCRIPT, Workbench, shipyard};
use crate::support::Sandbox;
use serde_json::{Value, json};
use std::collections::BTreeMap;

const STEPS: usize = 50;
/// The rooms of two hulls that no creature has, the cargo of two creatures, and the count of a gun.
const PLACES: [&str; 5] = ["hulls.Raft.room", "hulls.Yawl.room", "Wren.cargo", "Ox.cargo", "Ox.Swivel.count"];
const RAFT: usize = 0;

/// By place: the value on disk that the designer has seen and typed over, and the value typed.
type Edits = BTreeMap<usize, (u32, u32)>;

struct Session {
    /// It is dropped first, as Windows cannot remove a folder that is still watched.
    bench: Workbench,
    sandbox: Sandbox,
    disk: [u32; 5],
    is_raft_renamed: bool,
    /// Lines that an editor has added to both files.
    comments: String,
    edits: Edits,
    past: Vec<Edits>,
    future: Vec<Edits>,
    /// No value comes twice, so each can be told from all others.
    last_value: u32,
}

#[test]
fn no_edit_from_either_side_is_lost_unannounced() {
    let sessions = std::env::var("SESSIONS").map_or(5, |count| count.parse().unwrap());
    let mut met = BTreeMap::<&str, usize>::new();
    for seed in 0..sessions {
        let (mut random, mut session, mut story) =
            (fastrand::Rng::with_seed(seed), Session::start(), Vec::new());
        for _ in 0..STEPS {
            story.push(session.step(&mut random));
            session.check(&format!("seed {seed}: {story:?}"));
        }
        story.into_iter().for_each(|event| *met.entry(event).or_default() += 1);
    }
    let events = [
        "edit",
        "undo",
        "redo",
        "discard",
        "saved",
        "refused",
        "keep mine",
        "take theirs",
        "editor",
        "rename",
    ];
    assert!(events.iter().all(|event| met.contains_key(event)), "{met:?}");
}

impl Session {
    fn start() -> Self {
        let (sandbox, disk) = (shipyard(), [1, 2, 3, 4, 5]);
        for (file, text) in texts(disk, false, "") {
            sandbox.write(file, text);
        }
        let (bench, (comments, edits, past, future)) = (Workbench::on(&sandbox), Default::default());
        Self { sandbox, bench, disk, is_raft_renamed: false, comments, edits, past, future, last_value: 5 }
    }

    fn step(&mut self, random: &mut fastrand::Rng) -> &'static str {
        let place = random.usize(..PLACES.len());
        self.last_value += 1;
        match random.u8(..20) {
            0..=6 => self.edit(place),
            7 | 8 => self.travel("undo"),
            9 => self.travel("redo"),
            10..=12 => self.save(),
            13 | 14 => self.settle(random),
            15 => {
                self.bench.press("discard").unwrap();
                self.advance(Edits::new());
                "discard"
            }
            16 => {
                self.is_raft_renamed ^= true;
                self.write_as_an_editor();
                "rename"
            }
            _ => {
                self.disk[place] = self.last_value;
                self.comments += &format!("# {}\n", self.last_value);
                self.write_as_an_editor();
                "editor"
            }
        }
    }

    fn edit(&mut self, place: usize) -> &'static str {
        let (value, way) = (self.last_value.to_string(), PLACES[place].split('.').collect::<Vec<_>>());
        let outcome = match way[..] {
            ["hulls", ..] => self.bench.set_cell(PLACES[place], &value),
            [name, ref parts @ .., input] => {
                let part: Vec<Value> =
                    parts.iter().map(|name| json!({"kind": "gun", "name": name, "nth": 0})).collect();
                let (creature, change) = (
                    json!({"file": SCRIPT, "name": name}),
                    json!({"do": "set", "input": input, "value": value}),
                );
                self.bench.post(
                    "edit",
                    json!({"edit": "creature", "creature": creature, "part": part, "change": change}),
                )
            }
            _ => unreachable!(),
        };
        assert_eq!(outcome.is_err(), self.is_gone(place));
        if outcome.is_ok() {
            let mut edits = self.edits.clone();
            edits.entry(place).or_insert((self.disk[place], 0)).1 = self.last_value;
            self.advance(edits);
        }
        "edit"
    }

    fn travel(&mut self, way: &'static str) -> &'static str {
        self.bench.press(way).unwrap();
        let (from, to) = if way == "undo" {
            (&mut self.past, &mut self.future)
        } else {
            (&mut self.future, &mut self.past)
        };
        if let Some(edits) = from.pop() {
            to.push(std::mem::replace(&mut self.edits, edits));
        }
        way
    }

    fn save(&mut self) -> &'static str {
        let outcome = self.bench.press("save");
        assert_eq!(outcome.is_ok(), self.conflicts().is_empty(), "{outcome:?}");
        if outcome.is_err() {
            return "refused";
        }
        std::mem::take(&mut self.edits).into_iter().for_each(|(place, (_, mine))| self.disk[place] = mine);
        (self.past, self.future) = Default::default();
        "saved"
    }

    fn settle(&mut self, random: &mut fastrand::Rng) -> &'static str {
        let Some(place) = random.choice(self.conflicts()) else { return "nothing" };
        let shown = self.bench.get("project")["draft"]["conflicts"].take();
        let conflict = shown.as_array().unwrap().iter().find(|it| it["subject"] == PLACES[place]).unwrap();
        let (keeps_mine, mut edits) = (!self.is_gone(place) && random.bool(), self.edits.clone());
        let keep = if keeps_mine { "mine" } else { "theirs" };
        self.bench
            .post("settle", json!({"keep": keep, "edit": conflict["edit"], "theirs": conflict["theirs"]}))
            .unwrap();
        let (_, mine) = edits.remove(&place).unwrap();
        edits.extend(keeps_mine.then_some((place, (self.disk[place], mine))));
        self.advance(edits);
        if keeps_mine { "keep mine" } else { "take theirs" }
    }

    fn write_as_an_editor(&mut self) {
        for (file, text) in texts(self.disk, self.is_raft_renamed, &self.comments) {
            self.sandbox.write("saving.tmp", text);
            std::fs::rename(self.sandbox.path("saving.tmp"), self.sandbox.path(file)).unwrap();
        }
        // The Galleon's room and Gull's cargo say which writing of each file the workbench has.
        self.bench
            .wait_until(|bench| bench.fleet("search=gull") == [format!("Gull {} legal", self.gull_room())]);
        let raft = if self.is_raft_renamed { "Punt" } else { "Raft" };
        self.bench.wait_until(|bench| {
            bench.get(&format!("table?game={GAME}&table=hulls"))["rows"]["items"][0]["name"] == raft
        });
    }

    fn gull_room(&self) -> usize {
        1000 + self.comments.len()
    }

    fn advance(&mut self, edits: Edits) {
        if edits != self.edits {
            self.past.push(std::mem::replace(&mut self.edits, edits));
            self.future.clear();
        }
    }

    fn is_gone(&self, place: usize) -> bool {
        place == RAFT && self.is_raft_renamed
    }

    fn conflicts(&self) -> Vec<usize> {
        let edits =
            self.edits.iter().filter(|&(&place, &(seen, _))| self.is_gone(place) || self.disk[place] != seen);
        edits.map(|(&place, _)| place).collect()
    }

    /// The files hold what was last written on purpose, the page shows that with the edits over it,
    /// and each place where the two sides differ is announced with both values.
    fn check(&self, story: &str) {
        for (file, text) in texts(self.disk, self.is_raft_renamed, &self.comments) {
            assert_eq!(self.sandbox.read(file), text, "{story}");
        }
        let rows = self.bench.get(&format!("table?game={GAME}&table=hulls"))["rows"]["items"].take();
        let [wren, ox] = ["Wren", "Ox"]
            .map(|name| self.bench.get(&format!("form?file={SCRIPT}&name={name}"))["form"].take());
        let gun = &ox["kinds"][1]["parts"][0]["form"];
        let cargo = |form: &Value| form["inputs"][1]["fields"][0]["value"].clone();
        let room = |row: usize| rows[row]["cells"][0][0]["text"].clone();
        let wanted = |place| match self.edits.get(&place) {
            Some((_, mine)) if !self.is_gone(place) => mine.to_string(),
            _ => self.disk[place].to_string(),
        };
        let shown = json!([room(0), room(1), cargo(&wren), cargo(&ox), cargo(gun)]);
        assert_eq!(shown, (0..PLACES.len()).map(wanted).collect::<Value>(), "{story}");

        let draft = self.bench.get("project")["draft"].take();
        let announced = draft["conflicts"].as_array().unwrap().iter();
        let announced: BTreeMap<&str, Value> = announced
            .map(|it| (it["subject"].as_str().unwrap(), json!([it["mine"], it["theirs"]])))
            .collect();
        let both = |place: usize| {
            let theirs = (!self.is_gone(place)).then(|| self.disk[place].to_string());
            (PLACES[place], json!([self.edits[&place].1.to_string(), theirs]))
        };
        assert_eq!(announced, self.conflicts().into_iter().map(both).collect(), "{story}");
        assert_eq!(
            [&draft["canUndo"], &draft["canRedo"]],
            [!self.past.is_empty(), !self.future.is_empty()],
            "{story}"
        );
    }
}

fn texts(
    [raft, yawl, wren, ox, guns]: [u32; 5],
    is_raft_renamed: bool,
    comments: &str,
) -> [(&'static str, String); 2] {
    let (name, mark) = (if is_raft_renamed { "Punt" } else { "Raft" }, comments.len());
    let hulls = format!(
        "{comments}{name}: {{ room: {raft} }}\nYawl:\n  room: {yawl} # small\nGalleon: {{ room: {} }}\n",
        1000 + 2 * mark
    );
    let script = format!(
        "use ships\n{comments}creature \"Wren\" {{ hull: Galleon, cargo: {wren} }}\n\
         creature \"Ox\" {{\n  hull: Galleon\n  cargo: {ox} # full\n  gun: Swivel {{ count: {guns} }}\n}}\n\
         creature \"Gull\" {{ hull: Galleon, cargo: {mark} }}\n"
    );
    [(HULLS, hulls), (SCRIPT, script)]
}
