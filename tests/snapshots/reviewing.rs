//! `statwright review`

use crate::support::{Run, Sandbox};
use crate::{accepted_zoo, files_in};

const PROMPT: &str = "[a]ccept, [r]eject or [s]kip? A, R or S for all that remain: ";

/// The spider and the cat have changed, and the horse is gone.
fn changed_zoo() -> Sandbox {
    let zoo = accepted_zoo();
    zoo.edit("rules/zoo/sizes.yaml", "weight: 1", "weight: 2");
    zoo.write("mammals.creature", "use zoo\ncreature \"Cat\" {}\n");
    zoo.run(&["test"]).ends_with(1);
    zoo
}

fn review(zoo: &Sandbox, typed: &str) -> Run {
    zoo.write("typed", typed);
    Run::of(zoo.command(&["review"]).stdin(std::fs::File::open(zoo.path("typed")).unwrap()))
}

#[test]
fn each_change_is_shown_and_decided() {
    let zoo = changed_zoo();
    let expected = format!(
        "\
[1/3] changed  Spider  snapshots/zoo/spider.snap
  - weight: 1
  + weight: 2
{PROMPT}

[2/3] changed  Cat  snapshots/zoo/cat.snap
  - weight: 1
  + weight: 2
{PROMPT}

[3/3] orphaned Horse  snapshots/zoo/horse.snap
  - creature: Horse
  - verdict: legal
  - speed: 8
  - weight: 9
  - Body / Size: Large
This creature is gone. Accepting removes its snapshot.
{PROMPT}

rules for zoo: rules/zoo
3 snapshots: 2 changed, 1 orphaned; 1 accepted, 1 rejected, 1 skipped
"
    );
    assert_eq!(review(&zoo, "a\nr\ns\n").ends_with(0).text(), expected);
    assert_eq!(files_in(zoo.path("snapshots/zoo")), ["cat.snap", "horse.snap", "spider.snap"]);
    assert!(zoo.read("snapshots/zoo/spider.snap").contains("weight: 2"));
    assert!(zoo.read("snapshots/zoo/cat.snap").contains("weight: 1"));
}

#[test]
fn an_answer_can_hold_for_all_that_remain() {
    let answers = [
        ("A\n", "3 accepted, 0 rejected, 0 skipped", 2),
        ("s\r\nAccept all\r\n", "2 accepted, 0 rejected, 1 skipped", 3),
        ("yes\nR\n", "1 accepted, 2 rejected, 0 skipped", 3),
        ("S\na\n", "0 accepted, 0 rejected, 3 skipped", 5),
        ("n\nq\na\n", "0 accepted, 1 rejected, 2 skipped", 4),
    ];
    for (typed, counts, files) in answers {
        let zoo = changed_zoo();
        review(&zoo, typed).ends_with(0).says(counts);
        assert_eq!(files_in(zoo.path("snapshots/zoo")).len(), files, "{typed}");
    }
}

#[test]
fn nothing_is_accepted_without_a_yes() {
    let zoo = changed_zoo();
    let run = review(&zoo, "\nalas\n").ends_with(0).says("0 accepted, 0 rejected, 3 skipped");
    assert_eq!(run.stdout.matches(PROMPT).count(), 3);
    zoo.run(&["test"]).ends_with(1).says("2 changed, 1 orphaned");
}

#[test]
fn the_rules_of_now_are_reviewed_and_not_an_old_pending_file() {
    let zoo = changed_zoo();
    zoo.edit("rules/zoo/sizes.yaml", "weight: 2", "weight: 3");
    review(&zoo, "A\n").says("+ weight: 3");
    review(&zoo, "").ends_with(0).says("2 snapshots: 2 unchanged; nothing to review\n");
}

#[test]
fn an_unreadable_creature_is_reported_and_the_others_are_reviewed() {
    let zoo = changed_zoo();
    zoo.edit("mammals.creature", "{}", "{ legs: many }");
    review(&zoo, "A\n").ends_with(2).says("is not a number").says("1 changed, 1 unreadable; 1 accepted");
    assert!(zoo.read("snapshots/zoo/cat.snap").contains("weight: 1"));
}
