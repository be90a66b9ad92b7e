//! Turns the games of `self_play` into positions, each with the chance that its mover wins.

use std::collections::BTreeMap;
use std::error::Error;

use saisho_engine::shogi::tuning::weights_in;
use saisho_rules::Side;
use saisho_rules::shogi::{Position, START_SFEN, ShogiMove, Variant};

/// The centipawns that multiply the odds of winning by e.
pub const SCALE: f32 = 600.;
/// How much of a position's target comes from the next one's, and the rest from its own search. The last target is
/// the result. Looking some ten plies on is far less noisy than the result alone.
const FORESIGHT: f32 = 0.9;

pub struct Sample {
    /// Each weight that counts, and how many times.
    pub weights: Box<[(u16, i16)]>,
    pub target: f32,
}

pub fn chance(centipawns: f32) -> f32 {
    1. / (1. + (-centipawns / SCALE).exp())
}

/// The calm positions of one game.
pub fn read_game(line: &str) -> Result<Vec<Sample>, Box<dyn Error>> {
    let mut words = line.split_whitespace();
    let variant = if words.next() == Some("void") { Variant::Void } else { Variant::Standard };
    let mut for_black: f32 = words.next().ok_or("a game has no result")?.parse()?;
    let (mut position, _) = Position::from_sfen(variant, START_SFEN)?;
    let mut searched = Vec::new();
    for word in words {
        let (name, score) = word.split_once(':').map_or((word, None), |(name, score)| (name, Some(score)));
        let chosen = ShogiMove::from_usi(name).ok_or_else(|| format!("{name} is no move"))?;
        if let Some(score) = score {
            searched.push((position, chosen, score.parse::<f32>()?));
        }
        position = position.after(chosen)?;
    }

    let mut samples = Vec::new();
    for (position, chosen, score) in searched.into_iter().rev() {
        let flip = |chance: f32| if position.turn() == Side::Black { chance } else { 1. - chance };
        for_black = FORESIGHT * for_black + (1. - FORESIGHT) * flip(chance(score));
        let played = position.describe(chosen);
        if !position.in_check() && played.captured.or(played.captured_on_the_way).is_none() {
            samples.push(Sample { weights: net_weights(&position), target: flip(for_black) });
        }
    }
    Ok(samples)
}

/// Many weights occur for both sides and cancel out.
fn net_weights(position: &Position) -> Box<[(u16, i16)]> {
    let mut net = BTreeMap::new();
    for (weight, times) in weights_in(position) {
        *net.entry(weight as u16).or_default() += times as i16;
    }
    net.into_iter().filter(|&(_, times)| times != 0).collect()
}
