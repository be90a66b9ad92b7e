//! Seeded damage to good files.

use rand::prelude::*;
use saisho_rules::{Game, record};

use crate::{FILES, lines, main_line};

/// Cuts out, repeats or replaces a few characters, or puts in a piece of another file.
fn damage(text: &mut Vec<char>, rng: &mut StdRng) {
    let start = rng.random_range(0..=text.len());
    let end = text.len().min(start + rng.random_range(0..12));
    let other: Vec<char> = FILES.choose(rng).unwrap().chars().collect();
    let new = match rng.random_range(0..4) {
        0 => Vec::new(),
        1 => text[start..end].repeat(2),
        2 => vec![*other.choose(rng).unwrap()],
        _ => other.iter().skip(rng.random_range(0..other.len())).take(20).copied().collect(),
    };
    text.splice(start..end, new);
}

#[test]
fn a_damaged_file_gives_legal_lines_or_an_error_within_it() {
    let rng = &mut StdRng::seed_from_u64(17);
    let (mut loaded, mut refused) = (0, 0);
    for round in 0..12_000 {
        let file = FILES.choose(rng).unwrap();
        let mut text: Vec<char> = file.replace('\n', if round % 4 == 0 { " " } else { "\n" }).chars().collect();
        (0..rng.random_range(1..4)).for_each(|_| damage(&mut text, rng));
        let text = String::from_iter(text);
        match record::import(&text) {
            Ok(record) => {
                loaded += 1;
                let lines = lines(&record);
                assert!(lines.contains(&main_line(&record)), "{text}");
                for line in lines {
                    assert!(Game::replay(&record.setup, line.split_whitespace()).is_ok(), "{text}");
                }
            }
            Err(error) => {
                refused += 1;
                assert!((1..=text.split('\n').count()).contains(&error.line), "{error}\n{text}");
            }
        }
    }
    assert!(loaded > 1_000 && refused > 1_000, "{loaded} loaded and {refused} refused");
}
