//! Our arithmetic against a library of unbounded fractions.

use num_bigint::BigInt;
use num_rational::BigRational;
use proptest::prelude::*;
use statwright::{ArithmeticError, Number};

fn numbers() -> impl Strategy<Value = Number> {
    let term = || {
        prop_oneof![
            -40..40_i64,
            any::<i32>().prop_map(i64::from),
            any::<i64>(),
            Just(i64::MIN),
            Just(i64::MAX)
        ]
    };
    (term(), prop_oneof![Just(1), term()])
        .prop_filter_map("a fraction", |(top, bottom)| Number::fraction(top.into(), bottom.into()).ok())
}

fn big(number: Number) -> BigRational {
    BigRational::new_raw(number.terms().0.into(), number.terms().1.into())
}

/// Overflow is right only if the exact result really does not fit.
fn assert_agrees(ours: Result<Number, ArithmeticError>, exact: &BigRational) {
    let fit = |term: &BigInt| i64::try_from(term).ok();
    assert_eq!(
        ours.map(Number::terms),
        fit(exact.numer()).zip(fit(exact.denom())).ok_or(ArithmeticError::Overflow)
    );
}

proptest! {
    #![proptest_config(crate::seeded(4_000))]

    #[test]
    fn arithmetic_is_exact_or_reports_overflow(a in numbers(), b in numbers(), power in 0..5_i32) {
        assert_agrees(a.plus(b), &(big(a) + big(b)));
        assert_agrees(a.minus(b), &(big(a) - big(b)));
        assert_agrees(a.times(b), &(big(a) * big(b)));
        assert_agrees(a.raised_to(i64::from(power).into()), &big(a).pow(power));
        if b == 0.into() {
            assert_eq!(a.divided_by(b), Err(ArithmeticError::DivisionByZero));
        } else {
            assert_agrees(a.divided_by(b), &(big(a) / big(b)));
        }
        assert_eq!(a.cmp(&b), big(a).cmp(&big(b)));
    }

    #[test]
    fn rounding_agrees(a in numbers()) {
        assert_agrees(Ok(a.round_down()), &big(a).floor());
        assert_agrees(Ok(a.round_up()), &big(a).ceil());
        assert_agrees(Ok(a.round()), &big(a).round());
    }

    #[test]
    fn a_number_reads_back_as_it_prints(a in numbers()) {
        assert_eq!(a.to_string().parse(), Ok(a));
    }
}
