//! Reads the tables of right answers.

use saisho_rules::Outcome;

/// The rows of a tab-separated table, without its header.
pub fn rows<const N: usize>(table: &str) -> Vec<[&str; N]> {
    let rows: Vec<_> =
        table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>().try_into().unwrap()).collect();
    assert!(!rows.is_empty());
    rows
}

/// An outcome as the tables write it.
pub fn result_text(outcome: Option<Outcome>) -> String {
    match outcome {
        Some(Outcome::Win(side, reason)) => format!("{side} {}", reason.name()),
        Some(Outcome::Draw(reason)) => format!("draw {}", reason.name()),
        Some(Outcome::Aborted) => "aborted".into(),
        None => "-".into(),
    }
}
