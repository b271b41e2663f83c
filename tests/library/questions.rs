//! Explanations, matchups and odds.

use crate::{codes, ships, sloop};
use statwright::{Draft, Number, Odds};

#[test]
fn an_explanation_leads_to_the_cell() {
    let game = ships();
    let wren = game.creature(&sloop().set("cargo", 13)).unwrap();
    let explanation = wren.explain("spare").unwrap();
    assert_eq!(explanation.root().value().unwrap().to_string(), "-3");
    assert_eq!(explanation.root().formula(), Some("hull.room - load"));
    let cell = explanation.root().reasons().find(|reason| reason.name() == "hulls.Sloop.room").unwrap();
    assert_eq!(cell.place().to_string(), "ships/hulls.yaml:1");
    assert_eq!(codes(wren.explain("spar")), ["unknown-name"]);

    let problems = wren.explain_problems().unwrap();
    assert_eq!(problems.iter().map(|it| it.root().name()).collect::<Vec<_>>(), ["overloaded"]);
}

#[test]
fn a_matchup_takes_inputs_and_two_creatures_of_one_game() {
    let (game, other) = (ships(), ships());
    let wren = game.creature(&sloop()).unwrap();
    let ox = wren.with("hull", "Galleon").unwrap();
    let matchup = wren.versus(&ox, &[("wind", 4.into())]).unwrap();
    assert_eq!(matchup.results()[0].stat("lead").unwrap().to_string(), "-6");
    assert_eq!(codes(wren.versus(&ox, &[("rain", 4.into())])), ["unknown-name"]);
    assert_eq!(codes(wren.versus(&ox.under(&other).unwrap(), &[])), ["wrong-type"]);
}

#[test]
fn odds_are_exact() {
    let fraction = |top, bottom| Number::fraction(top, bottom).ok();
    let two_dice = Odds::of("2d6").unwrap();
    assert_eq!(two_dice.chance_of(7).exact(), fraction(6, 36));
    assert_eq!(two_dice.at_least(11).exact(), fraction(3, 36));
    assert_eq!(two_dice.outcomes().count(), 11);

    let game = ships();
    let wren = game.creature(&Draft::named("Wren").set("hull", "Sloop").set("cargo", 7)).unwrap();
    assert_eq!(wren.odds("salute <= spare").unwrap().chance_of(1).exact(), fraction(3, 4));
    assert_eq!(game.odds("guns[Swivel].shot").unwrap().at_least(4).exact(), fraction(1, 4));
    assert_eq!(codes(Odds::of("salute")), ["unknown-name"]);
}
