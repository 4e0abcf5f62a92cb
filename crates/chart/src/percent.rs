//! Shares as a reader sees them.

/// Stands for a value that isn't a number.
pub(super) const MISSING: &str = "n/a";

/// Writes a share in percent. Only exactly 0 and 1 give "0%" and "100%": a reader who is told
/// "100%" and then loses the fight stops trusting the rest.
pub fn percent(share: f64, decimals: usize) -> String {
    if !share.is_finite() {
        return MISSING.into();
    }
    if share == 0.0 {
        return "0%".into();
    }
    if share == 1.0 {
        return "100%".into();
    }
    // Judging the digits, not the number, cannot disagree with the formatter's rounding.
    let digits = format!("{:.decimals$}", share.abs() * 100.0);
    let rounds_to = |whole: f64| digits == format!("{whole:.decimals$}");
    let least = libm::pow(10.0, -(decimals as f64));
    match (share < 0.0, rounds_to(0.0)) {
        (true, true) => format!(">-{least:.decimals$}%"),
        (true, false) => format!("-{digits}%"),
        (false, true) => format!("<{least:.decimals$}%"),
        _ if share < 1.0 && rounds_to(100.0) => format!(">{:.decimals$}%", 100.0 - least),
        _ => format!("{digits}%"),
    }
}

#[cfg(test)]
mod tests {
    use super::percent;

    #[test]
    fn only_certainty_is_written_as_certain() {
        for (share, whole, tenths) in [
            (0.0, "0%", "0%"),
            (-0.0, "0%", "0%"),
            (f64::MIN_POSITIVE, "<1%", "<0.1%"),
            (0.004, "<1%", "0.4%"),
            (0.005, "<1%", "0.5%"),
            (0.006, "1%", "0.6%"),
            (0.5, "50%", "50.0%"),
            (0.994, "99%", "99.4%"),
            (0.995, ">99%", "99.5%"),
            (0.9996, ">99%", ">99.9%"),
            (1.0_f64.next_down(), ">99%", ">99.9%"),
            (1.0, "100%", "100%"),
        ] {
            assert_eq!([percent(share, 0), percent(share, 1)], [whole, tenths], "{share}");
        }
    }

    #[test]
    fn differences_and_missing_values_are_written_too() {
        assert_eq!(percent(-0.123, 1), "-12.3%");
        assert_eq!(percent(-0.001, 0), ">-1%");
        assert_eq!(percent(1.2, 0), "120%");
        assert_eq!(percent(f64::NAN, 0), "n/a");
    }
}
