//! Questions with known answers, far tails, and the limits.

use crate::{is_uncertain, number, odds, real, roll};
use statwright::{Comparison, Distribution, Real, RollError, Rounding};

fn chance_that(text: &str, holds: impl Fn(i64) -> bool) -> Real {
    odds(text).mean_of(|total| Ok::<_, ()>(i64::from(holds(total)).into())).unwrap()
}

#[test]
fn small_rolls_have_exact_odds() {
    assert_eq!(odds("2d6+1d4").at_least(10.into()), real("1/2"));
    assert_eq!(roll("4d6kh3").mean(), Ok(real("15869/1296")));
    assert_eq!(odds("2d20kh1+5").at_least(15.into()), real("319/400"));
    assert_eq!(odds("4d6x10").at_least(150.into()), real("575/1296"));
    assert_eq!(odds("d6").at_most(number("2.5")), real("1/3"));
    assert_eq!(odds("d6").exactly(number("2.5")), Real::ZERO);
    assert_eq!(odds("18d10").exactly(18.into()), real("1/1000000000000000000"));
    assert_eq!(odds("3").at_least(3.into()), Real::ONE);
}

#[test]
fn large_pools_give_the_answers_of_an_exact_calculator() {
    for (text, target, answer) in [
        ("100d10", 560, "0.370595712"),
        ("300d6", 1080, "0.159387897"),
        ("16d10kh8", 64, "0.480182188"),
        ("100d20kh50", 780, "0.421067015"),
        ("10d10!!kh5", 50, "0.292809802"),
    ] {
        assert_eq!(odds(text).at_least(target.into()).fixed(9), answer, "{text}");
    }
    let more = odds("successes(21d10, 7)").chance_against(Comparison::Greater, &odds("successes(12d10, 7)"));
    assert_eq!(more.fixed(9), "0.865067069");
}

#[test]
fn seven_exploding_dice_hit_and_wound() {
    let successes = odds("successes(7d10!, 8)");
    assert_eq!(successes.at_least(1.into()).fixed(12), "0.917645700000");
    assert_eq!(successes.at_least(5.into()).fixed(10), "0.0753031101");
    let damage = successes.mean_of(|count| Ok::<_, ()>((count - 1).max(0).into())).unwrap();
    assert_eq!(damage.fixed(10), "1.4156876333");
}

#[test]
fn means_with_a_formula_are_exact_at_any_size() {
    for (text, mean) in [
        ("1000000d1000000", "500000500000"),
        ("3d6!", "63/5"),
        ("3d6!!x10-1d4", "247/2"),
        ("4dF+1", "1"),
        ("successes(7d10!, 8)", "7/3"),
        ("successes(4d6!!, 9)", "4/9"),
    ] {
        assert_eq!(roll(text).mean(), Ok(real(mean)), "{text}");
    }
}

#[test]
fn a_round_answer_does_not_fall_short_by_its_last_bits() {
    for dice in [26, 40, 100, 150] {
        let found = odds(&format!("{dice}d6"));
        assert_eq!(found.mean().rounded(Rounding::Down), (dice * 7 / 2).into());
        assert_eq!(found.mean().rounded(Rounding::Up), (dice * 7 / 2).into());
        let even = odds(&format!("{}d6", dice + 1)).at_least((dice * 7 / 2 + 4).into());
        assert!(even.compare(real("1/2")).is_eq());
    }
    assert_eq!(odds("50dF").mean(), Real::ZERO);
}

#[test]
fn every_possible_total_has_a_chance_however_small() {
    for (text, lowest, highest) in
        [("500d6", 500, 3000), ("1000d6kh3", 3, 18), ("successes(900d10, 10)", 0, 900)]
    {
        let found = odds(text);
        assert!(found.outcomes().map(|it| it.total).eq(lowest..=highest), "{text}");
        assert!(found.outcomes().all(|it| is_uncertain(it.chance)), "{text}");
        assert!(is_uncertain(found.at_least((lowest + 1).into())), "{text}");
        assert!(is_uncertain(chance_that(text, |total| total != highest)), "{text}");
        assert_eq!(found.at_least(lowest.into()), Real::ONE);
        assert_eq!(found.at_least((highest + 1).into()), Real::ZERO);
        assert_eq!(chance_that(text, |total| total <= highest), Real::ONE);
        assert_eq!(chance_that(text, |total| total > highest), Real::ZERO);
    }
}

#[test]
fn an_exploding_roll_has_no_highest_total() {
    let found = odds("3d6!");
    assert!(found.is_open_above() && !found.is_open_below());
    assert_eq!(found.at_least(1000.into()).percent(), "<0.1%");
    assert_eq!(found.at_most(1000.into()).percent(), ">99.9%");
    assert!(is_uncertain(found.exactly(1000.into())));
    assert!(is_uncertain(chance_that("3d6!", |total| total >= 1_000_000)));
    assert!(is_uncertain(found.chance_against(Comparison::Less, &odds("d6+5000"))));
    assert!(is_uncertain(odds("d6+5000").chance_against(Comparison::Equal, &found)));
    assert!(is_uncertain(odds("10-d6!").at_most((-1000).into())));
    assert_eq!(odds("d6!").exactly(6.into()), Real::ZERO);
    assert_eq!(chance_that("d6!", |total| total % 6 == 0), Real::ZERO);
    assert_eq!(odds("d6!x10").exactly(10_001.into()), Real::ZERO);
    assert_eq!(odds("3d6!kh2").at_least(13.into()), Real::ZERO);
}

#[test]
fn the_far_total_does_not_move_a_mean() {
    let found = odds("d6!");
    let growth = found.mean_of(|total| real("1.1").raised_to(total)).unwrap();
    // A throw ends on 1 to 5, or multiplies the rest by 1.1^6.
    assert!((growth.to_f64() - 6.71561 / (6.0 - 1.771561)).abs() < 1e-11);
    assert_eq!(found.mean_of(|total| if total < 1000 { Ok(Real::ONE) } else { Err(()) }), Ok(Real::ONE));
    assert_eq!(found.mean_of(|total| if total < 10 { Ok(Real::ONE) } else { Err(total) }), Err(10));
}

#[test]
fn nested_means_stay_uncertain() {
    let (one, other) = (odds("300d6"), odds("2d6!"));
    for holds in [|a, b| a + b > 302, |a, b| a + b == 302] as [fn(i64, i64) -> bool; 2] {
        let chance = other.mean_of(|b| one.mean_of(|a| Ok::<_, ()>(i64::from(holds(a, b)).into())));
        assert!(is_uncertain(chance.unwrap()));
    }
}

#[test]
fn a_pool_past_a_limit_is_refused() {
    for (text, error) in [
        ("10001d2", RollError::TooManyDice),
        ("4000000000d6!", RollError::TooManyDice),
        ("1d4000000000", RollError::TooManyTotals),
        ("3d6!kh4000000000", RollError::TooManyTotals),
        ("1d6x2000000000+1d6", RollError::TooManyTotals),
        ("10000d100", RollError::TooMuchWork),
        ("2000d100kh1000", RollError::TooMuchWork),
    ] {
        assert_eq!(Distribution::of(&roll(text)).err(), Some(error), "{text}");
        assert!(error.is_past_limit());
    }
    assert_eq!(odds("1d1000000").at_least(250_001.into()), real("3/4"));
    assert_eq!(odds("successes(200d10!, 8)").mean().fixed(12), "66.666666666667");
}
