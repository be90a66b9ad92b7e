//! Fits the evaluation's weights to the games of `self_play`, by logistic regression toward the priors.
//!
//! `tune <files of games>` prints a new `src/shogi/eval/weights.txt`. With no file it prints the priors.

mod model;
mod priors;
mod samples;

use std::error::Error;
use std::fs;

use rand::prelude::*;
use saisho_engine::shogi::tuning::{TERMS, WEIGHT_COUNT};

use self::model::{Model, places};
use self::samples::{SCALE, Sample, chance};

const EPOCHS: usize = 14;
const BATCH: usize = 2_048;
/// The weight of one sample relative to the priors. Positions from one game are correlated, but their targets are less
/// noisy than game results.
const EVIDENCE: f32 = 3.0;
/// One game in this many is kept back, to measure the fit.
const HELD_OUT: usize = 20;

fn main() -> Result<(), Box<dyn Error>> {
    let mut training = Vec::new();
    let mut held_out = Vec::new();
    let mut games = 0;
    for path in std::env::args().skip(1) {
        for line in fs::read_to_string(&path).map_err(|error| format!("{path}: {error}"))?.lines() {
            if games % HELD_OUT == 0 { &mut held_out } else { &mut training }.extend(samples::read_game(line)?);
            games += 1;
        }
    }
    let mut model = Model::from_priors();
    if !training.is_empty() {
        let before = loss(&model.weights(), &held_out);
        fit(&mut model, &mut training);
        let after = loss(&model.weights(), &held_out);
        eprintln!("{games} games, {} positions; held-out loss from {before:.5} to {after:.5}", training.len());
    }

    let weights = model.weights();
    println!("# Made by examples/tune from {games} games. docs/engine.md has the commands; terms.rs, the layout.");
    for term in TERMS {
        println!("# {} {:?}", term.name, term.shape);
        let numbers: Vec<_> = places(term).map(|at| (weights[term.at(at)].round() as i16).to_string()).collect();
        numbers.chunks(term.shape[2]).for_each(|row| println!("{}", row.join(" ")));
    }
    Ok(())
}

fn predict(weights: &[f32], sample: &Sample) -> f32 {
    chance(sample.weights.iter().map(|&(weight, times)| weights[usize::from(weight)] * f32::from(times)).sum())
}

/// The mean squared error of the predicted chances of winning.
fn loss(weights: &[f32], samples: &[Sample]) -> f64 {
    let errors = samples.iter().map(|sample| f64::from(predict(weights, sample) - sample.target).powi(2));
    errors.sum::<f64>() / samples.len() as f64
}

/// Minimises the cross-entropy with the Adam optimiser, with a step size that decays to zero.
fn fit(model: &mut Model, samples: &mut [Sample]) {
    let rng = &mut StdRng::seed_from_u64(0);
    let mut moments = vec![(0.0_f32, 0.0_f32); model.parameters.len()];
    let count = samples.len() as f32;
    let steps = EPOCHS * samples.len().div_ceil(BATCH);
    let mut step = 0;
    for _ in 0..EPOCHS {
        samples.shuffle(rng);
        for batch in samples.chunks(BATCH) {
            let weights = model.weights();
            let mut slopes = vec![0.; WEIGHT_COUNT];
            for sample in batch {
                let slope = (predict(&weights, sample) - sample.target) / SCALE * EVIDENCE * count / BATCH as f32;
                sample.weights.iter().for_each(|&(at, times)| slopes[usize::from(at)] += slope * f32::from(times));
            }
            step += 1;
            let rate = 0.06 * (1. - step as f32 / steps as f32);
            let warm_up = 1. - 0.99_f32.powi(step);
            for ((slope, (mean, square)), parameter) in
                model.slopes(&slopes).into_iter().zip(&mut moments).zip(&mut model.parameters)
            {
                *mean += 0.1 * (slope - *mean);
                *square += 0.01 * (slope * slope - *square);
                *parameter -= rate * *mean / ((*square / warm_up).sqrt() + 1e-6);
            }
        }
    }
}
