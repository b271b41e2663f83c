//! Arithmetic that never overflows, and exactly rounded powers.

use crate::{is_uncertain, number, real, seeded};
use num_rational::BigRational;
use proptest::prelude::*;
use statwright::{ArithmeticError, Number, Real, Rounding};

#[test]
fn a_real_is_exact_while_it_fits() {
    assert_eq!(real("1/2").plus(real("1/3")).times(real("3")).minus(real("1")), real("3/2"));
    assert_eq!(real("2/3").raised_to(-2), Ok(real("9/4")));
    assert_eq!(real("2").raised_to(100), Ok(Real::approximate((1_u128 << 100) as f64)));
    assert_eq!(real("-10").raised_to(i64::MAX), Ok(Real::approximate(f64::MIN)));
    assert_eq!(Real::approximate(0.3).times(Real::ZERO), Real::ZERO);
    assert_eq!(Real::ONE.divided_by(Real::ZERO), Err(ArithmeticError::DivisionByZero));
    assert_eq!(Real::approximate(-2.5).rounded(Rounding::Nearest), real("-3"));
    assert_eq!(Real::approximate(1.5).minus(real("1/2")).rounded(Rounding::Down), Real::ONE);
}

#[test]
fn what_is_merely_close_to_certain_stays_uncertain() {
    let tiny = real("1/6").raised_to(5000).unwrap();
    let likely = Real::ONE.minus(tiny);
    let chances = [tiny, likely, real("1/2"), real("999999999999999999/1000000000000000000")];
    for p in [tiny, likely] {
        assert!(is_uncertain(Real::ONE.minus(p)));
        assert_eq!((p.rounded(Rounding::Down), p.rounded(Rounding::Up)), (Real::ZERO, Real::ONE));
        for q in chances {
            assert!(is_uncertain(p.times(q)), "{p:?} {q:?}");
            assert!(is_uncertain(p.plus(q).minus(p.times(q))), "{p:?} {q:?}");
            assert!(is_uncertain(tiny.plus(q)), "{q:?}");
        }
    }
}

#[test]
fn powers_are_rounded_exactly() {
    let rounded = |base, exponent| {
        [Rounding::Down, Rounding::Nearest, Rounding::Up]
            .map(|way| number(base).rounded_power(number(exponent), way).map(|it| it.whole().unwrap()))
    };
    for (base, exponent, answers) in [
        ("2", "1/2", [1, 1, 2]),
        ("25/4", "1/2", [2, 3, 3]),
        ("1000", "1/3", [10, 10, 10]),
        ("-125/8", "1/3", [-3, -3, -2]),
        ("-8", "2/3", [4, 4, 4]),
        ("1/16", "-0.75", [8, 8, 8]),
        ("0", "1/2", [0, 0, 0]),
        ("999999999999999999", "1/2", [999_999_999, 1_000_000_000, 1_000_000_000]),
        ("1000000", "0.3333", [99, 100, 100]),
        ("9223372036854775807", "1", [i64::MAX; 3]),
        ("1.05", "100", [131, 132, 132]),
    ] {
        assert_eq!(rounded(base, exponent), answers.map(Ok), "{base} ^ {exponent}");
    }
    for (base, exponent, error) in [
        ("-4", "1/2", ArithmeticError::RootOfNegative),
        ("0", "-1/2", ArithmeticError::DivisionByZero),
        ("10", "41/2", ArithmeticError::Overflow),
        ("10", "0.333333333", ArithmeticError::PowerTooLong),
    ] {
        assert_eq!(rounded(base, exponent), [Err(error); 3], "{base} ^ {exponent}");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_rounded_power_lies_where_its_own_power_says(
        top in 0..3000_i32, bottom in 1..9_i32, power in 1..5_i32, degree in 1..6_i32
    ) {
        let fraction = |top: i32, bottom: i32| Number::fraction(top.into(), bottom.into()).unwrap();
        let halves = |way| {
            2 * fraction(top, bottom).rounded_power(fraction(power, degree), way).unwrap().whole().unwrap()
        };
        let raised = |halves: i64| BigRational::new(halves.max(0).into(), 2.into()).pow(degree);
        let target = BigRational::new(top.into(), bottom.into()).pow(power);
        let [down, nearest, up] = [Rounding::Down, Rounding::Nearest, Rounding::Up].map(halves);
        prop_assert!(raised(down) <= target && target < raised(down + 2));
        prop_assert!(raised(nearest - 1) <= target && target < raised(nearest + 1));
        prop_assert_eq!(up, if raised(down) == target { down } else { down + 2 });
    }
}
