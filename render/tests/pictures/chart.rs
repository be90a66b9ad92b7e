//! Standings, brackets, podiums, ladders, leaderboards and profiles.

use saisho_render::chart::{
    Bracket, Cell, Chart, Content, Crosstable, Entry, Mark, Movement, Name, Profile, Record, Row, Rung, Slot, Square,
    Step,
};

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

fn titled(title: &str, corner: &str, content: Content) -> Vec<u8> {
    Chart { title: Name::new(title, ""), corner: corner.into(), footnote: String::new(), content }.png().unwrap()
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

#[test]
fn a_leaderboard_draws_names_in_every_script_and_matches_its_snapshot() {
    let names = ["Nguyễn Thị Ánh", "Борис", "김민준", "Ψυχή", "李明辉", "さくら", "Ọ̀ṣun", "สมชาย", NAMES[1], "ann"];
    let movements =
        [Movement::Up(2), Movement::Down(1), Movement::None, Movement::New("new".into()), Movement::Up(1234)];
    let entry = |(at, given): (usize, &str)| Entry {
        place: if at == 9 { 10_000 } else { at + 1 },
        name: Name::new(given, format!("Player {}", at + 1)),
        note: if at == 5 { "" } else { "12 opponents" }.into(),
        squares: if at == 5 { vec![Square::Green, Square::Yellow, Square::Red, Square::Green] } else { Vec::new() },
        movement: movements[at % movements.len()].clone(),
        score: (140 / (at + 1)).to_string(),
        is_own: at == 9,
        is_apart: at == 9,
    };
    let content = Content::Ranking(names.into_iter().enumerate().map(entry).collect());
    let picture = titled("Check wins", "Saisho Shogi · All time", content);
    assert!(support::matches_snapshot("leaderboard", &picture));
}

#[test]
fn a_profile_matches_its_snapshot_and_an_empty_one_can_be_drawn() {
    let record = |game: &str, rating: &str, results: [u32; 3], level| Record {
        game: game.into(),
        rating: rating.into(),
        results,
        tally: format!("{} won, {} lost, {} drawn", results[0], results[2], results[1]),
        level,
        level_caption: "Computer beaten".into(),
    };
    let highlights = [("14", "check wins"), ("6", "day streak"), ("2", "seasons won")];
    let profile = Profile {
        highlights: highlights.map(|(figure, caption)| (figure.into(), caption.into())).into(),
        records: vec![record("Saisho Shogi", "1611?", [16, 3, 9], 3), record("Shogi", "", [0; 3], 0)],
        graph_title: "Saisho Shogi rating".into(),
        ratings: vec![1500, 1662, 1540, 1580, 1611],
    };
    assert!(support::matches_snapshot("profile", &titled("ann", "Profile", Content::Profile(profile))));
    assert!(png(Content::Profile(Profile::default())).starts_with(b"\x89PNG"));
}
