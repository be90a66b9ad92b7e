use std::collections::BTreeSet;

use rand::prelude::*;
use saisho_rules::cube::{Cube, Direction, Face, Orientation, Weapon};
use saisho_rules::{Game, GameKind, MoveError, Setup};

use super::*;
use crate::command::Command;
use crate::domain::{Deal, Language, Named};
use crate::text::{Locale, Text};

/// Every move that can be reached through the menus from `path`.
fn reachable(narrator: &dyn Narrator, game: &Game, path: &str) -> Vec<String> {
    let follow = |choice: Choice| match &choice.command {
        Command::Pick(deeper) => reachable(narrator, game, deeper.path()),
        played => vec![played.move_input().unwrap().read(game).unwrap().to_string()],
    };
    let step = narrator.step(path).unwrap();
    assert!(step.choices.len() <= if step.as_menu { 100 } else { 5 }, "Discord has five rows");
    step.choices.into_iter().flat_map(follow).collect()
}

fn locales() -> impl Iterator<Item = Locale> {
    Language::ALL.iter().copied().map(Locale::new)
}

fn assert_well_described(locale: Locale, game: &Game) {
    let narrator = narrator(locale, game);
    let alt = alt_text(locale, game, game.turn());
    assert!(alt.chars().count() <= 1024, "{alt}");
    let mut legal: Vec<_> = game.legal_moves().iter().map(ToString::to_string).collect();
    let mut reached = reachable(&*narrator, game, "");
    legal.sort();
    reached.sort();
    assert_eq!(reached, legal, "{}", game.position());
    let labels: BTreeSet<_> =
        game.legal_moves().into_iter().map(|chosen| narrator.choice(chosen).label.plain()).collect();
    assert_eq!(labels.len(), legal.len(), "two moves have the same label in {}", game.position());
}

#[test]
fn every_game_is_described_from_start_to_end_and_its_menus_hold_exactly_the_legal_moves() {
    let mut rng = StdRng::seed_from_u64(5);
    for &kind in GameKind::ALL {
        assert!(rules(Locale::new(Language::English), kind).plain().chars().count() < 1800, "{kind}");
        for _ in 0..if kind.has_cubes() { 20 } else { 1 } {
            let mut game = Game::new(&Setup::new(kind)).unwrap();
            for _ in 0..150 {
                locales().for_each(|locale| assert_well_described(locale, &game));
                let Some(&chosen) = game.legal_moves().choose(&mut rng) else { break };
                game.play(chosen).unwrap();
            }
        }
    }
}

#[test]
fn the_menus_hold_every_move_of_every_void_case() {
    for row in include_str!("../../../rules/tests/cases/void.tsv").lines().skip(1) {
        let mut setup = Setup::new(GameKind::Void);
        setup.sfen = row.split('\t').nth(1).map(String::from);
        locales().for_each(|locale| assert_well_described(locale, &Game::new(&setup).unwrap()));
    }
}

#[test]
fn in_fog_no_word_depends_on_a_hidden_face() {
    let locale = Locale::new(Language::English);
    // Use Bushi, where a hidden face cannot affect which moves are legal.
    let described = |cube: Cube, fog: bool| {
        let mut setup = Setup::new(GameKind::Bushi);
        setup.cube = Some(cube);
        setup.fog = fog;
        let game = Game::replay(&setup, ["*1s", "*1n"]).unwrap();
        let narrator = narrator(locale, &game);
        let choices = narrator.step("").unwrap().choices.into_iter();
        let choices = choices.flat_map(|choice| [choice.label, choice.detail.unwrap_or_default()]);
        let refusal = narrator.explain("?", &MoveError::Unreadable);
        let settings = narrator.settings(Deal::Shuffled, true);
        (alt_text(locale, &game, game.turn()), Text::lines(choices.chain([refusal, settings])).plain())
    };
    let top = Orientation::new(1, Direction::South).unwrap();
    let beneath = Cube::CLASSIC.neighbour(Cube::CLASSIC.neighbour(top, Direction::East), Direction::East).face();
    let mut faces = *Cube::CLASSIC.faces();
    faces[usize::from(beneath) - 1] = Face { weapon: Weapon::Three, look: Direction::East };
    assert_eq!(described(Cube::new(faces), true), described(Cube::CLASSIC, true));
    assert_ne!(described(Cube::new(faces), false), described(Cube::CLASSIC, false));

    let mut setup = Setup::new(GameKind::Saisho);
    setup.fog = true;
    let game = Game::replay(&setup, ["*3n"]).unwrap();
    assert_eq!(alt_text(locale, &game, game.turn()).matches("face ").count(), 3);
}

#[test]
fn a_descriptor_offers_exactly_the_options_that_the_rules_take() {
    for &kind in GameKind::ALL {
        let takes = |set: fn(&mut Setup)| {
            let mut setup = Setup::new(kind);
            set(&mut setup);
            Game::new(&setup).is_ok()
        };
        let Options { cube, length, sfen } = Descriptor::of(kind).options;
        assert_eq!(cube, takes(|setup| setup.cube = Some(Cube::CLASSIC)), "{kind}");
        assert_eq!(length, takes(|setup| setup.length = Some(20)), "{kind}");
        assert_eq!(sfen, takes(|setup| setup.sfen = Some(saisho_rules::shogi::START_SFEN.into())), "{kind}");
    }
}

fn alt_text(locale: Locale, game: &Game, seat: saisho_rules::Side) -> String {
    Text::sentences([summary(locale, game, seat), narrator(locale, game).position(seat)]).plain()
}
