//! Reads `setoption` and `position`.

use std::ops::RangeInclusive;

use saisho_rules::shogi::{Shogi, ShogiMove, Variant};

const MEGABYTES: RangeInclusive<usize> = 1..=4_096;
/// The megabytes that a search needs on top of its table, for its thread and its move lists.
const OVERHEAD_MEGABYTES: usize = 128;
const LEVELS: RangeInclusive<usize> = 1..=5;
const SEEDS: RangeInclusive<usize> = 0..=1_000_000_000;

#[derive(Clone, Copy)]
pub(super) struct Options {
    pub(super) variant: Variant,
    pub(super) megabytes: usize,
    pub(super) level: u8,
    /// With seed 0, the top level adds no noise, even in the opening.
    pub(super) seed: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { variant: Variant::Standard, megabytes: 16, level: 5, seed: 0 }
    }
}

impl Options {
    pub(super) fn declarations() -> String {
        let spin = |name, default: usize, range: RangeInclusive<usize>| {
            format!("option name {name} type spin default {default} min {} max {}", range.start(), range.end())
        };
        let defaults = Self::default();
        [
            "option name USI_Variant type combo default shogi var shogi var void".to_owned(),
            spin("USI_Hash", defaults.megabytes, MEGABYTES),
            "option name USI_Ponder type check default false".to_owned(),
            spin("Level", defaults.level.into(), LEVELS),
            spin("Seed", defaults.seed as usize, SEEDS),
        ]
        .join("\n")
    }

    pub(super) fn set(&mut self, words: &[&str]) -> Result<(), String> {
        let &["name", name, "value", value] = words else {
            return Err("setoption takes name <option> value <value>".to_owned());
        };
        let number = |range: RangeInclusive<usize>| {
            let number = value.parse().ok().filter(|number| range.contains(number));
            number.ok_or(format!("{name} is from {} to {}, not {value}", range.start(), range.end()))
        };
        match name.to_ascii_lowercase().as_str() {
            "usi_variant" | "uci_variant" | "variant" => {
                self.variant = match value {
                    "shogi" => Variant::Standard,
                    "void" => Variant::Void,
                    _ => return Err(format!("{name} is shogi or void, not {value}")),
                };
            }
            "usi_hash" | "hash" => {
                let megabytes = number(MEGABYTES)?;
                // Try the allocation now, since a failure later, when the table is created, would abort the process.
                let refused =
                    |_| format!("{name} stays at {}: the system does not give {megabytes} MB", self.megabytes);
                std::hint::black_box(&mut Vec::<u8>::new())
                    .try_reserve_exact((megabytes + OVERHEAD_MEGABYTES).saturating_mul(1 << 20))
                    .map_err(refused)?;
                self.megabytes = megabytes;
            }
            "level" => self.level = number(LEVELS)? as u8,
            "seed" => self.seed = number(SEEDS)? as u64,
            // The GUI decides when to ponder.
            "usi_ponder" => {}
            _ => return Err(format!("there is no option {name}")),
        }
        Ok(())
    }
}

pub(super) fn read_position(variant: Variant, words: &[&str]) -> Result<Shogi, String> {
    let (start, moves) = words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
    if !matches!(start, ["startpos"] | ["sfen", _, ..]) {
        return Err("position takes startpos or sfen <sfen>, and then moves <moves>".to_owned());
    }
    let from_sfen = |sfen: &str| Shogi::problem(variant, sfen).map_err(|error| error.to_string());
    let mut game = from_sfen(&start.join(" "))?;
    for (number, text) in moves.iter().enumerate().skip(1) {
        let chosen =
            ShogiMove::from_usi(text).ok_or_else(|| format!("move {number}, {text}, is not in USI notation"))?;
        if game.outcome().is_some() && game.position().has_move() {
            // Whether a repetition ends the game is for the GUI to say.
            game = from_sfen(&game.sfen())?;
        }
        game.play(chosen).map_err(|error| format!("move {number}, {text}, is illegal: {error}"))?;
    }
    if game.outcome().is_some() { from_sfen(&game.sfen()) } else { Ok(game) }
}
