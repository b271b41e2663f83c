//! Decimals and percentages.

use crate::{number, real};
use statwright::Real;

#[test]
fn fixed_decimals_round_a_half_away_from_zero() {
    for (value, places, text) in [
        ("19.99", 2, "19.99"),
        ("4.9617", 1, "5.0"),
        ("1.005", 2, "1.01"),
        ("-1/8", 2, "-0.13"),
        ("-0.004", 2, "0.00"),
        ("2.5", 0, "3"),
        ("2/3", 22, "0.6666666666666666666667"),
        ("-9223372036854775808", 1, "-9223372036854775808.0"),
    ] {
        assert_eq!(number(value).fixed(places), text);
    }
    assert_eq!(Real::approximate(0.125).fixed(2), "0.13");
    assert_eq!(Real::approximate(1e20).fixed(1), "100000000000000000000.0");
}

#[test]
fn a_decimal_that_does_not_end_never_passes_for_exact() {
    for (value, text) in [
        ("19.99", "19.99"),
        ("1/8", "0.125"),
        ("-7", "-7"),
        ("-5/3", "-1.6666…"),
        ("1/30000", "0.00003333…"),
        ("0.9999999999999", "0.9999…"),
    ] {
        assert_eq!(number(value).decimal(), text);
    }
}

#[test]
fn a_percentage_is_0_or_100_only_if_it_is() {
    for (value, text) in [
        ("0", "0%"),
        ("1", "100%"),
        ("1/2", "50%"),
        ("0.43215", "43.2%"),
        ("0.49999", "50.0%"),
        ("0.0005", "0.1%"),
        ("0.0004", "<0.1%"),
        ("0.9995", ">99.9%"),
        ("-0.0001", ">-0.1%"),
        ("1.0001", "<100.1%"),
        ("2.5", "250%"),
    ] {
        assert_eq!(real(value).percent(), text);
    }
    assert_eq!(Real::approximate(1.0_f64.next_down()).fixed_percent(2), ">99.99%");
    assert_eq!(real("0.049617").fixed_percent(1), "5.0%");
    assert_eq!(real("0.004").fixed_percent(0), "<1%");
}

#[test]
fn a_real_is_written_short_or_in_full() {
    for (value, short, full, json) in [
        (real("7"), "7", "7", "7"),
        (real("7/2"), "3.5", "7/2", "\"7/2\""),
        (real("15869/1296"), "12.24", "15869/1296", "\"15869/1296\""),
        (Real::approximate(1.4156876333333), "1.42", "1.4156876333333", "1.4156876333333"),
        (Real::approximate(0.5), "0.50", "0.500000000000", "0.5"),
        (Real::approximate(2e-30), "<0.01", "2e-30", "2e-30"),
    ] {
        assert_eq!((&*value.short_decimal(), &*value.in_full()), (short, full));
        assert_eq!(serde_json::to_string(&value).unwrap(), json);
    }
}
