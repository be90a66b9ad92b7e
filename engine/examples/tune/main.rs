//! Fits the evaluation's weights to the games of `self_play`, by logistic regression toward the priors.
//!
//! `tune <files of games>` prints a new `src/shogi/eval/weights.txt`. With no file it prints the priors.

mod priors;
mod samples;

use std::error::Error;
use std::fs;

use rand::prelude::*;
use saisho_engine::shogi::tuning::{TERMS, Term, WEIGHT_COUNT};

use self::samples::{SCALE, Sample, chance};

const EPOCHS: usize = 14;
const BATCH: usize = 2_048;
/// How much one sample counts against the priors. The positions of a game are alike, but their targets are less noisy
/// than results.
const EVIDENCE: f32 = 1.0;
/// One game in this many is kept back, to measure the fit.
const HELD_OUT: usize = 20;

fn main() -> Result<(), Box<dyn Error>> {
    let (mut training, mut held_out, mut games) = (Vec::new(), Vec::new(), 0);
    for path in std::env::args().skip(1) {
        for line in fs::read_to_string(&path).map_err(|error| format!("{path}: {error}"))?.lines() {
            if games % HELD_OUT == 0 { &mut held_out } else { &mut training }.extend(samples::read_game(line)?);
            games += 1;
        }
    }
    let priors: Vec<_> = TERMS.iter().flat_map(|term| places(term).map(|at| priors::prior(term.name, at))).collect();
    let mut weights: Vec<f32> = priors.iter().map(|&(expected, _)| expected).collect();
    if !training.is_empty() {
        eprintln!("{games} games, {} positions; held-out loss {:.5}", training.len(), loss(&weights, &held_out));
        fit(&mut weights, &priors, &mut training);
        eprintln!("fitted: loss {:.5}, held-out loss {:.5}", loss(&weights, &training), loss(&weights, &held_out));
    }

    println!("# Made by examples/tune from {games} games. docs/engine.md has the commands; terms.rs, the layout.");
    for term in TERMS {
        println!("# {} {:?}", term.name, term.shape);
        let numbers: Vec<_> = places(term).map(|at| (weights[term.at(at)].round() as i16).to_string()).collect();
        numbers.chunks(term.shape[2]).for_each(|row| println!("{}", row.join(" ")));
    }
    Ok(())
}

fn places(term: &Term) -> impl Iterator<Item = [usize; 3]> {
    let [layers, rows, columns] = term.shape;
    (0..layers * rows * columns).map(move |index| [index / columns / rows, index / columns % rows, index % columns])
}

fn predict(weights: &[f32], sample: &Sample) -> f32 {
    chance(sample.weights.iter().map(|&(weight, times)| weights[usize::from(weight)] * f32::from(times)).sum())
}

/// The mean squared error of the chances.
fn loss(weights: &[f32], samples: &[Sample]) -> f64 {
    let errors = samples.iter().map(|sample| f64::from(predict(weights, sample) - sample.target).powi(2));
    errors.sum::<f64>() / samples.len() as f64
}

/// Adam on the cross-entropy, with a step that is scaled to each prior and shrinks to nothing.
fn fit(weights: &mut [f32], priors: &[(f32, f32)], samples: &mut [Sample]) {
    let rng = &mut StdRng::seed_from_u64(0);
    let mut moments = vec![(0.0_f32, 0.0_f32); WEIGHT_COUNT];
    let (count, steps, mut step) = (samples.len() as f32, EPOCHS * samples.len().div_ceil(BATCH), 0);
    for _ in 0..EPOCHS {
        samples.shuffle(rng);
        for batch in samples.chunks(BATCH) {
            let mut slopes = vec![0.; WEIGHT_COUNT];
            for sample in batch {
                let slope = (predict(weights, sample) - sample.target) / SCALE * EVIDENCE * count / BATCH as f32;
                sample.weights.iter().for_each(|&(at, times)| slopes[usize::from(at)] += slope * f32::from(times));
            }
            step += 1;
            let (rate, warm_up) = (0.08 * (1. - step as f32 / steps as f32), 1. - 0.99_f32.powi(step));
            for (at, (mean, square)) in moments.iter_mut().enumerate() {
                let (expected, deviation) = priors[at];
                let slope = slopes[at] + (weights[at] - expected) / deviation.powi(2);
                *mean += 0.1 * (slope - *mean);
                *square += 0.01 * (slope * slope - *square);
                weights[at] -= rate * deviation * *mean / ((*square / warm_up).sqrt() + 1e-6);
            }
        }
    }
}
