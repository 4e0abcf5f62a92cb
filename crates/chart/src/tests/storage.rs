//! A chart in a results folder opens again just as it was.

use super::gallery::gallery;
use super::samples::{PLAIN, Sample};
use crate::*;

fn reopened(chart: &Chart) -> Chart {
    serde_json::from_str(&serde_json::to_string(chart).unwrap()).unwrap()
}

#[test]
fn every_number_survives() {
    let values = &[f64::NAN, f64::INFINITY, f64::NEG_INFINITY, -0.0, 0.1 + 0.2, 5e-324, f64::MAX];
    let odd = Sample { values, ticks: 7, numeric: true, ..PLAIN }.every_kind();
    for chart in odd.chain(gallery().into_iter().map(|entry| entry.1)) {
        // NaN equals nothing, but its debug form is exact.
        assert!(format!("{:?}", reopened(&chart)) == format!("{chart:?}"), "{chart:?}");
    }
}

#[test]
fn the_stored_form_is_fixed_and_may_leave_out_what_is_empty() {
    let stored = r#"{"plot": {"kind": "dots", "rows": {"ticks": ["Line"]},
        "value": {"kind": "score"},
        "wanted": [["minus-infinity", 1], null],
        "panels": [{"data": [{"points": [{"value": 0.5, "low": "nan", "high": "infinity"}]}]}]}}"#;
    let chart: Chart = serde_json::from_str(stored).unwrap();
    let Plot::Dots { rows, value, wanted, panels, .. } = chart.plot else { panic!("not dots") };
    assert_eq!((rows.positions, value.kind), (None, ScaleKind::Score));
    assert_eq!(wanted, [Some((f64::NEG_INFINITY, 1.0)), None]);
    let point = panels[0].data[0].points[0];
    assert!(point.value == 0.5 && point.low.is_nan() && point.high == f64::INFINITY);
}
