//! Reading, printing and making rolls.

use crate::every_throw::rolls;
use crate::{roll, seeded};
use proptest::prelude::*;
use statwright::{Dice, Distribution, Explosion, Keep, Roll, RollError};

#[test]
fn a_roll_prints_as_a_book_has_it() {
    let books = "2d6+1d4+3 1d8-1d4 1 -2 4dF 4d6kh3 2d20kl1 3d6! 3d6!! 4d6x10 10d10!!kh5 0d6+3 1d6-1d6 10-1d4 \
                 (1d4+1)x10 4d6x10+5 1d6x100+1d6x10+1d6 1d6-(1d4x10) 4d6kh3+4d6kh3 3d6!kh5";
    for text in books.split(' ').chain(["successes(7d10!, 8)", "successes(4dF, -1)+1"]) {
        assert_eq!(roll(text).to_string(), text);
    }
    for (typed, printed) in [
        ("d%", "1d100"),
        ("4df", "4dF"),
        (" 2D6\u{a0}– 1 ", "2d6-1"),
        ("4d6 × 10", "4d6x10"),
        ("4D6 KH 3", "4d6kh3"),
        ("2d20kh", "2d20kh1"),
        ("4d6k3", "4d6kh3"),
        ("2d6kh3", "2d6"),
        ("3 + d4 + d6 + d6", "2d6+1d4+3"),
        ("2d6+-1", "2d6-1"),
        ("+2d6+1.0", "2d6+1"),
        ("2d6+(1d4x10)", "1d4x10+2d6"),
        ("0d6+1d4", "1d4"),
    ] {
        assert_eq!(roll(typed).to_string(), printed);
    }
}

#[test]
fn what_is_no_roll_or_has_two_readings_is_refused_with_its_cause() {
    use RollError::*;
    let deep = "(".repeat(100_000);
    for (error, texts) in [
        (
            NotARoll,
            &["", "d", "2d6+", "2d6 1", "2 1d6", "4d6x", "4d6d1", "3d6!5", "7 (2d6)", "(d6", "dé"][..],
        ),
        (NotWhole, &["1.5d6", "2d6+1/2", "2d6+½", "2d6x1,000", "2d6x1.000"]),
        (Range, &["2-8", "1 – 6"]),
        (UnclearProduct, &["4d6*10", "10 * 4d6", "10x4d6", "3x(d8+1)"]),
        (UnclearMultiplier, &["1d4+1x10", "2d6+1d4x10", "5+4d6×10"]),
        (UnclearTarget, &["7d10>=8", "7d10!>8"]),
        (ExplodesAfterKeeping, &["4d6kh3!", "3d6kh3!"]),
        (ExplodesTwice, &["3d6!!!"]),
        (CannotExplode, &["d1!", "4dF!"]),
        (AlreadyRead, &["4d6kh3kl1", "successes(4d6kh3, 5)"]),
        (NotOnlyDice, &["successes(4d6+1, 5)"]),
        (NoSides, &["d0", "d00"]),
        (NumberTooLarge, &["5000000000d6", "d6+99999999999999999999", "(d6x2000000000)x2000000000"]),
        (TooDeep, &[&deep]),
    ] {
        for text in texts {
            assert_eq!(text.parse::<Roll>(), Err(error), "{text:.20}");
        }
    }
}

#[test]
fn rolls_are_made_from_rolls() {
    let printed = |made: Result<Roll, RollError>| made.unwrap().to_string();
    assert_eq!(printed(roll("d6").plus(&roll("d6"))), "2d6");
    assert_eq!(printed(roll("d6!").plus(&roll("d6"))), "1d6+1d6!");
    assert_eq!(printed(roll("d8+1").minus(&roll("d4+3"))), "1d8-1d4-2");
    assert_eq!(printed(roll("d8").plus_whole(2).unwrap().minus_whole(5)), "1d8-3");
    assert_eq!(printed(roll("d8+1").repeated(3)), "3d8+3");
    assert_eq!(printed(roll("d8+1").repeated(0)), "0d8");
    assert_eq!(printed(roll("2d20kh1").repeated(2)), "2d20kh1+2d20kh1");
    assert_eq!(printed(roll("d8+1").scaled(3)), "(1d8+1)x3");
    assert_eq!(printed(roll("2d20+5").keeping(Keep::Lowest, 1)), "2d20kl1+5");
    assert_eq!(printed(roll("d8+d6").exploding(Explosion::Compounds)), "1d8!!+1d6!!");
    assert_eq!(printed(roll("d8+d6").successes(4)), "successes(1d8, 4)+successes(1d6, 4)");
    assert_eq!(roll("d8+d6").keeping(Keep::Highest, 1), Err(RollError::KeepsUnlikeDice));
    assert_eq!(roll("3").exploding(Explosion::AddsDie), Err(RollError::NoDice));
    assert_eq!(roll("d8").repeated(-1), Err(RollError::NegativeCount));
    assert_eq!(roll("2d20kh1").repeated(4_000_000_000), Err(RollError::TooManyPools));
    assert_eq!(roll("d8+1").scaled(i64::MIN), Err(RollError::NumberTooLarge));
    assert_eq!((roll("4d6x10").as_dice(), roll("4").as_flat()), (None, Some(4)));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_printed_roll_reads_back(written in rolls(4)) {
        let made = roll(&written.text());
        prop_assert_eq!(roll(&made.to_string()), made);
    }

    #[test]
    fn plain_dice_are_a_roll(count: u32, sides in 1_u32.., bonus: i32) {
        let dice = Dice { count, sides, bonus };
        prop_assert_eq!(Roll::from(dice).to_string(), dice.to_string());
        prop_assert_eq!(roll(&dice.to_string()).as_dice(), Some(dice));
    }

    #[test]
    fn any_text_is_refused_or_reads_back(text in "([0-3]?d[0-4f]|[0-3!!x×+() .,-]|kh|kl|successes\\(){1,5}") {
        if let Ok(made) = text.parse::<Roll>() {
            prop_assert_eq!(&roll(&made.to_string()), &made);
            if let Ok(odds) = Distribution::of(&made) {
                prop_assert!(odds.outcomes().len() > 0);
            }
        }
    }
}
