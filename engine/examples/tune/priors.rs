//! What each weight is before any game is seen, and how far the games may move it.

// By class: pawn, lance, knight, silver, gold, bishop, rook, king, tokin, gold-like, horse, dragon, and Void Shogi's
// promoted lance, knight, silver and gold.
const MATERIAL: [f32; 16] =
    [90., 280., 330., 480., 550., 700., 820., 0., 440., 480., 1000., 1180., 760., 680., 640., 800.];
const AS_DEFENDER: [f32; 16] = [0.25, 0.2, 0.2, 0.9, 1., 0.2, -0.3, 0., 0.7, 0.8, 1., 0.4, 0.4, 0.5, 1., 1.];
const AS_ATTACKER: [f32; 16] = [0.4, 0.3, 0.6, 0.9, 0.9, 0.4, 0.6, 0., 1.1, 1., 0.8, 1., 0.8, 0.9, 1., 1.2];
const IN_HAND: [f32; 7] = [90., 310., 370., 530., 600., 790., 930.];
const KING: usize = 7;

/// The expected weight, and its standard deviation.
pub fn prior(term: &str, [first, second, third]: [usize; 3]) -> (f32, f32) {
    let [a, b, c] = [first, second, third].map(|index| index as f32);
    // The terms of king safety have `moving` first, and the force of the hand second.
    let urgency = (1. + 0.3 * a) * (0.6 + 0.2 * b);
    match term {
        "MATERIAL" => (MATERIAL[third], 80.),
        "IN_HAND" => (IN_HAND[third], 80.),
        "HAND_COUNT" if second == 0 => ([0., 45., 60., 60., 50., 30., 10.][third], 30.),
        "HAND_COUNT" => (-20. * (c - 1.).max(0.), 30.),
        "TEMPO" => (20. + 10. * c, 40.),
        "PLACE" => (place(first, second, third), 15.),
        "BY_OWN_KING" => {
            let behind = if third < 8 { 0.7 } else { 1. };
            let nearness = [0., 70., 45., 12., -10., -25., -35., -40., -45.][second.max(third.abs_diff(8))];
            (AS_DEFENDER[first] * nearness * behind, 16.)
        }
        "BY_ENEMY_KING" => {
            // The best place is two ranks short of the king.
            let distance = second.max(third.abs_diff(7)).min(8);
            (AS_ATTACKER[first] * [110., 110., 65., 25., 5., 0., -5., -10., -10.][distance], 16.)
        }
        "MOBILITY" => (45. * (c + 1.).sqrt() - 110., 15.),
        "LOOSE" => (if third == KING { 0. } else { -12. }, 20.),
        "PINNED" => (-30., 25.),
        "THREAT" => {
            let share = match second {
                0 => 0.10,
                1 if third > 0 => 0.12,
                2 if MATERIAL[third] > 600. => 0.09,
                _ => 0.015,
            };
            (MATERIAL[third] * share * (1. + a), 30.)
        }
        "CAMP_HOLES" => (4. * b * (c - 2.), 20.),
        "BESIEGER" => (5. + 10. * b, 20.),
        "KING_PLACE" => (a * (3. * b + [-30., -30., -10., 30., 45., 45., 30., 10., 0.][third]), 20.),
        "RING_SQUARE" => (10. * (third / 3) as f32 - 5. * (third % 3) as f32, 15.),
        "PRESSURE" => (urgency * (8. * c + c * c), 30.),
        "BREACHES" => (urgency * 35. * c, 30.),
        "OUTPOSTS" => (urgency * 12. * c, 25.),
        "RING_HOLES" => (2. * b * c, 20.),
        "ESCAPES" => ((1. + 0.3 * a) * b * [18., 9., 3., 0., -2., -3.][third], 25.),
        "DROP_CHECK" => ((1. + a) * (1.6 - 0.3 * b) * [15., 25., 40., 50., 70., 35., 55.][third], 40.),
        "SLIDING_CHECK" => (urgency * 35., 30.),
        _ => (0., 20.),
    }
}

fn place(class: usize, from_edge: usize, ahead: usize) -> f32 {
    let by_rank = match class {
        0 => [0., 20., 25., 18., 14., 8., 0., -10., -20.],
        1 => [0., -40., -25., -20., -20., -15., -10., -5., 0.],
        2 => [0., 0., -10., 5., 5., 0., 5., -10., 0.],
        3 => [-30., -5., 10., 15., 20., 20., 15., 8., -10.],
        4 => [-50., -25., -10., -10., -10., -5., 5., 10., 0.],
        6 => [30., 30., 20., 0., 0., 0., -15., 0., 0.],
        KING => [80., 80., 40., -60., -90., -80., -45., 0., 5.],
        _ => [0.; 9],
    };
    let by_file = match class {
        2..=4 => [-30., -5., 0., 0., 0.],
        KING => [20., 50., 35., 0., -25.],
        _ => [0.; 5],
    };
    by_rank[ahead] + by_file[from_edge]
}
