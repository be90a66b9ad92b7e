//! Standings, brackets, podiums and ladders.

use saisho_render::chart::{Bracket, Cell, Chart, Content, Crosstable, Mark, Name, Row, Rung, Slot, Step};

use crate::support::{self, MAX_BYTES};

const NAMES: [&str; 12] = [
    "ann",
    "Maximiliana von Wolkenstein",
    "さくら",
    "Борис",
    "eve 🌸",
    "fay",
    "Nguyễn",
    "ann (2)",
    "李明华",
    "李明辉",
    "Bartholomew the First",
    "Bartholomew the Second",
];

fn name(at: usize) -> Name {
    Name::new(NAMES[at % NAMES.len()], format!("Player {}", at + 1))
}

fn png(content: Content) -> Vec<u8> {
    Chart { title: Name::new("Friday Cup", ""), corner: "Round 7 of 7".into(), footnote: "+ won".into(), content }
        .png()
        .unwrap()
}

fn crosstable(players: usize, rounds: usize) -> Content {
    let cell = |at: usize| {
        let (sign, mark) = [("+", Mark::Won), ("–", Mark::Lost), ("=", Mark::Drawn), ("?", Mark::Playing)][at % 4];
        Cell { text: format!("{sign}{}", at * 37 % 128 + 1), mark }
    };
    let row = |at: usize| Row {
        number: 117 + at,
        name: name(at),
        cells: (at..at + rounds).map(cell).collect(),
        totals: vec!["5.5".into(), "31.5".into()],
        is_out: at == 5,
    };
    let headings = (1..=rounds).map(|round| format!("R{round}")).collect();
    Content::Crosstable(Crosstable {
        headings,
        total_headings: vec!["Pts".into(), "Tie".into()],
        rows: (0..players).map(row).collect(),
    })
}

fn bracket(rounds: usize) -> Content {
    let slot = |at: usize| Slot { name: name(at), has_won: at.is_multiple_of(4), is_playing: at % 4 > 1 };
    let round = |later: usize| {
        (format!("Last {}", 2 << later), (0..1 << later).map(|tie| [2 * tie, 2 * tie + 1].map(slot)).collect())
    };
    Content::Bracket(Bracket { rounds: (0..rounds).rev().map(round).collect() })
}

fn podium(shared: usize) -> Content {
    let step = |place: usize| Step {
        place,
        names: (0..if place == 3 { shared } else { 1 }).map(|at| name(at + place)).collect(),
        caption: "3 points".into(),
    };
    Content::Podium((1..=3).map(step).collect())
}

fn ladder(players: usize) -> Content {
    let rung = |at| Rung {
        place: at + 1,
        name: name(at),
        note: "playing".repeat(at % 2),
        is_own: at == 3,
        is_in_reach: at == 2,
    };
    Content::Ladder((0..players).map(rung).collect())
}

#[test]
fn charts_match_their_snapshots() {
    for (name, content) in
        [("crosstable", crosstable(12, 7)), ("bracket", bracket(3)), ("podium", podium(2)), ("ladder", ladder(5))]
    {
        let picture = png(content);
        assert!(
            support::matches_snapshot(name, &picture) && picture.len() < MAX_BYTES,
            "{name}: {} bytes",
            picture.len()
        );
    }
}

#[test]
fn a_chart_of_nothing_or_of_far_too_much_keeps_a_sane_size() {
    for content in
        [0, 300].into_iter().flat_map(|size| [crosstable(size, size), bracket(size.min(9)), podium(size), ladder(size)])
    {
        let (width, height) = support::decode(&png(content)).dimensions();
        assert!(width == 856 && height < 2400);
    }
}
