//! Searching for builds.

use crate::{FILES, codes, sloop, stat};
use statwright::{Build, Found, Game, Problems, Search, Verdict};

fn shipyard() -> Game {
    let builder = ("ships/builder.rules", "builder chooses sailors from 0");
    Game::from_memory("ships", FILES.into_iter().chain([builder])).unwrap()
}

#[track_caller]
fn builds(found: Result<Found, Problems>) -> Vec<Build> {
    match found.unwrap() {
        Found::Builds(builds) => builds,
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_best_build_is_proved_and_is_a_creature() {
    let game = shipyard();
    let wren = game.creature(&sloop().set("cargo", 4)).unwrap();
    // There is room for six, and two must keep the night watch.
    let best = &builds(wren.build(&Search::maximize("power").require("sailors[Night] >= 2")))[0];
    assert_eq!((best.goal.as_ref().unwrap().to_string(), best.is_best), ("14".to_owned(), true));
    assert_eq!(stat(&best.creature, "power"), "14");
    assert_eq!(game.evaluate("best", &best.script).unwrap()[0].verdict, Verdict::Legal);
}

#[test]
fn random_builds_are_legal_and_follow_their_seed() {
    let game = shipyard();
    let fleet = || builds(game.build("Ship", &[("hull", "Galleon".into())], &Search::random(4, 7)));
    let scripts = |builds: Vec<Build>| builds.into_iter().map(|build| build.script).collect::<Vec<_>>();
    let verdicts: Vec<_> = fleet().iter().map(|build| build.creature.sheet().verdict()).collect();
    assert_eq!(verdicts, [Verdict::Legal; 4]);
    assert_eq!(scripts(fleet()), scripts(fleet()));
}

#[test]
fn a_search_says_why_it_has_no_build() {
    let game = shipyard();
    let wren = game.creature(&sloop()).unwrap();
    let found = wren.build(&Search::finish().require("crew > 10")).unwrap();
    assert!(matches!(&found, Found::Impossible(places) if places.iter().any(|it| it.text() == "crew > 10")));
    assert_eq!(codes(wren.build(&Search::minimize("powder"))), ["unknown-name"]);
}
