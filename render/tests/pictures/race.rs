//! Check races, and players' names.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use saisho_render::{Cards, Language, Summary, View};
use saisho_rules::{Game, GameKind, Setup, race};

use crate::support::{self, MAX_BOARD_BYTES};

const CUBE: &str = "Fn-Ln-Lw-Ls-Rw-Le";
const DROP: &str = "*2n";

fn game(fog: bool, moves: &str) -> Game {
    let mut setup = Setup::new(GameKind::Saisho);
    (setup.cube, setup.length, setup.fog) = (Some(CUBE.parse().unwrap()), Some(race::LENGTH), fog);
    Game::replay(&setup, moves.split_whitespace()).unwrap()
}

fn named(names: [&str; 2]) -> View {
    let mut view = View::default();
    view.names = names.map(|name| Some(name.to_owned()));
    view
}

fn race_view(names: [&str; 2], recent_moves: usize) -> View {
    let mut view = named(names);
    (view.race, view.recent_moves) = (true, recent_moves);
    view
}

/// The positions of a race in which nobody plays a trap, each with the number of moves since its mover last chose.
fn choices(seed: u64) -> Vec<(Game, usize)> {
    let mut game = game(false, DROP);
    let mut chance = StdRng::seed_from_u64(seed);
    let mut found = Vec::new();
    while game.outcome().is_none() {
        let legal = game.legal_moves();
        let traps = race::traps(&game);
        let safe: Vec<_> = legal.iter().filter(|legal| !traps.contains(legal)).collect();
        game.play(*safe.choose(&mut chance).copied().unwrap_or(&legal[0])).unwrap();
        race::play_forced_moves(&mut game);
        let turns = race::turns(&game);
        let last_choice = turns.iter().rposition(|turn| turn.was_chosen && turn.mover == game.turn());
        found.push((game.clone(), turns.len() - last_choice.unwrap_or(1)));
    }
    found
}

#[test]
fn races_and_names_match_their_snapshots() {
    let all: Vec<(Game, usize)> = (0..20).flat_map(choices).collect();
    let find =
        |test: &dyn Fn(&Game, usize) -> bool| all.iter().find(|(game, recent)| test(game, *recent)).unwrap().clone();
    let (trap, after_trap) = find(&|game, recent| recent == 4 && !race::traps(game).is_empty());
    let (busy, after_busy) = find(&|game, recent| recent > 6 && game.legal_moves().len() > 2);
    let mut review = race_view(["ann", "bob"], after_trap);
    let line_from = |first| {
        let mut game = trap.clone();
        Vec::from_iter(std::iter::successors(Some(first), |&last| {
            game.play(last).unwrap();
            race::play_forced_moves(&mut game);
            let traps = race::traps(&game);
            game.legal_moves().into_iter().min_by_key(|legal| traps.contains(legal))
        }))
    };
    let safe = Vec::from_iter(trap.legal_moves().into_iter().filter(|legal| !race::traps(&trap).contains(legal)));
    review.comparison = Some([line_from(safe[0]), line_from(safe[1])]);
    let mut puzzle = View::default();
    puzzle.cards = Cards::Faces;
    let (end, after_end) = find(&|game, recent| recent > 1 && game.moves().len() == 20);
    let mut result = race_view(["ann", "bob 🌸"], after_end);
    result.summary = Some(Summary { turning_point: Some(7), wins: Some([3, 1]) });
    let mut japanese = race_view(["田中さくら", "Bartholomew the Unready"], after_trap);
    japanese.language = Language::Japanese;
    let other = |kind, moves: &str| Game::replay(&Setup::new(kind), moves.split_whitespace()).unwrap();
    let long = ["Bartholomew the Unready", "José"];
    let cases = [
        ("race-start", game(false, DROP), race_view(["ann", "bob"], 0)),
        ("race-fog", game(true, DROP), race_view(long, 0)),
        ("race-trap", trap.clone(), race_view(["ann", "bob"], after_trap)),
        ("race-busy", busy, race_view(long, after_busy)),
        ("race-review", trap.clone(), review),
        ("ja-race-trap", trap, japanese),
        ("race-end", end, result),
        ("puzzle", other(GameKind::Saisho, "*3w"), puzzle),
        ("names-bushi", other(GameKind::Bushi, "*1s *1n right"), named(long)),
        ("names-shogi", other(GameKind::Shogi, "7g7f 3c3d"), named(long)),
    ];
    support::assert_snapshots(&cases, "race-diagrams");
}

#[test]
fn a_prompt_adds_a_strip_to_a_running_game_alone() {
    let prompted = |mut view: View, prompt: &str| {
        view.prompt = Some(prompt.to_owned());
        view
    };
    let (race, recent) = choices(1).swap_remove(0);
    let mut shogi = Game::replay(&Setup::new(GameKind::Shogi), ["7g7f"]).unwrap();
    let mut japanese = named(["田中さくら", "Bartholomew the Unready"]);
    japanese.language = Language::Japanese;
    japanese.title = Some("対局12".to_owned());
    let mut lesson = race_view(["ann", "bob"], recent);
    lesson.caption =
        Some("Lesson · 1 of 5\nEach card shows what one move does, and who gains by it. 👉 Score a check.".to_owned());
    let cases = [
        ("caption-race", race.clone(), prompted(lesson, "Type !left or !right")),
        (
            "prompt-race",
            race,
            prompted(
                race_view(["ann", "bob"], recent),
                "Type !roll\u{a0}left, !roll\u{a0}front, !roll\u{a0}right or !rotate",
            ),
        ),
        ("ja-prompt-shogi", shogi.clone(), prompted(japanese, "指し手を入力 例: !move 3c3d")),
    ];
    for (name, game, view) in &cases {
        assert!(support::matches_snapshot(name, &saisho_render::png(game, view).unwrap()), "{name}");
    }
    shogi.conclude(saisho_rules::Outcome::Aborted);
    let [plain, ended] = [View::default(), prompted(View::default(), "Type")]
        .map(|view| support::decode(&saisho_render::png(&shogi, &view).unwrap()));
    assert!(plain == ended);
}

#[test]
fn traps_are_marked_in_a_race_and_not_in_fog_or_in_another_game() {
    for (game, _) in (0..5).flat_map(choices) {
        let marks = |game: &Game, view: &View| saisho_render::diagram(game, view).unwrap().matches("TRAP").count();
        let moves: Vec<String> = game.moves().iter().map(ToString::to_string).collect();
        let view = race_view(["ann", "bob"], 0);
        assert_eq!(marks(&game, &view), race::traps(&game).len());
        assert_eq!(marks(&self::game(true, &moves.join(" ")), &view), 0);
        assert_eq!(marks(&game, &View::default()), 0);
    }
}

#[test]
fn every_race_draws_small() {
    let mut chance = StdRng::seed_from_u64(5);
    for (game, recent) in (0..12).flat_map(choices) {
        let mut view = race_view(["Bartholomew the Unready", "田中さくら"], 0);
        view.summary = Some(Summary { turning_point: Some(7), wins: Some([30, 11]) });
        view.prompt = Some("Type !roll left, !roll front, !roll right or !rotate".to_owned());
        view.language = if chance.random() { Language::English } else { Language::Japanese };
        view.recent_moves = recent;
        let bytes = saisho_render::png(&game, &view).unwrap().len();
        assert!(bytes < MAX_BOARD_BYTES, "{bytes} bytes with {recent} recent moves of {game:?}");
        let compact = saisho_render::compact_diagram(&game, &view).unwrap();
        assert!(compact.lines().count() <= 11 && compact.lines().all(|line| line.chars().count() <= 80));
    }
}
