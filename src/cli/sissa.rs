//! `sissa`: one grain on the first square, and twice as many on each next one.

/// As C's `%.3e` writes it, with the exact count after it.
fn grains(count: u64) -> String {
    let scientific = format!("{:.3e}", count as f64);
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or((&scientific, "0"));
    format!("{mantissa}e+{exponent:0>2} ({count})")
}

pub(super) fn table() -> String {
    let squares = (0..64).map(|square| 1u64 << square);
    let rows: String =
        (1..).zip(squares.clone()).map(|(case, count)| format!("Case {case}: {}\n", grains(count))).collect();
    format!("{rows}Total : {}", grains(squares.sum()))
}
