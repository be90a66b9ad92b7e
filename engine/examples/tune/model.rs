//! The weights as sums of parameters, so that a rare weight learns from the others of its row and column.

use std::collections::HashMap;

use saisho_engine::shogi::tuning::{TERMS, Term};

use crate::priors::prior;

/// Which dimensions of its term each of a weight's parameters depends on. The first is the weight's own.
const SHARING: [[usize; 3]; 5] = [[1, 1, 1], [1, 1, 0], [1, 0, 1], [0, 1, 1], [0, 0, 1]];
/// How far each parameter may move, as a share of the prior's standard deviation.
const FREEDOM: [f32; 5] = [0.8, 0.6, 0.6, 0.6, 0.4];

/// Every place in a term, in the order of its weights.
pub fn places(term: &Term) -> impl Iterator<Item = [usize; 3]> {
    let [layers, rows, columns] = term.shape;
    (0..layers * rows * columns).map(move |index| [index / columns / rows, index / columns % rows, index % columns])
}

struct Weight {
    expected: f32,
    deviation: f32,
    parameters: [usize; 5],
}

pub struct Model {
    weights: Vec<Weight>,
    /// Measured in standard deviations from the priors.
    pub parameters: Vec<f32>,
}

impl Model {
    pub fn from_priors() -> Self {
        let mut numbers = HashMap::new();
        let mut weights = Vec::new();
        for (term, place) in TERMS.iter().flat_map(|term| places(term).map(move |place| (term, place))) {
            let parameters = SHARING.map(|kept| {
                let next = numbers.len();
                *numbers.entry((term.name, kept, [0, 1, 2].map(|axis| kept[axis] * place[axis]))).or_insert(next)
            });
            let (expected, deviation) = prior(term.name, place);
            weights.push(Weight { expected, deviation, parameters });
        }
        Self { weights, parameters: vec![0.; numbers.len()] }
    }

    pub fn weights(&self) -> Vec<f32> {
        let value = |weight: &Weight| {
            let moved = weight.parameters.iter().zip(FREEDOM).map(|(&at, freedom)| self.parameters[at] * freedom);
            weight.expected + weight.deviation * moved.sum::<f32>()
        };
        self.weights.iter().map(value).collect()
    }

    /// Turns a loss's slope for each weight into its slope for each parameter, and adds the pull of the priors.
    pub fn slopes(&self, by_weight: &[f32]) -> Vec<f32> {
        let mut slopes = self.parameters.clone();
        for (weight, slope) in self.weights.iter().zip(by_weight) {
            for (&at, freedom) in weight.parameters.iter().zip(FREEDOM) {
                slopes[at] += slope * weight.deviation * freedom;
            }
        }
        slopes
    }
}
