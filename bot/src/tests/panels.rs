//! Menus and panels: a board's one extra row, a challenge's options, `/settings` and `/admin`.

use super::*;
use crate::chat::Control;

fn prompts(message: &Message) -> Vec<&str> {
    let prompts = message.controls.iter().filter_map(|control| match control {
        Control::Menu { prompt, .. } => Some(prompt.as_str()),
        Control::Buttons(_) | Control::UserPicker(_) => None,
    });
    prompts.collect()
}

#[tokio::test]
async fn a_board_has_its_moves_and_one_menu() {
    let world = World::new().await;
    for (options, moves) in [("cube:race", ""), ("", "*2w front"), ("shogi", "7g7f 3c3d"), ("bushi", "*1s *1n")] {
        let board = world.play(options, moves).await;
        let (more, rest) = board.controls.split_last().unwrap();
        assert!(matches!(more, Control::Menu { prompt, .. } if prompt == "More…"), "{options}");
        assert!(Message { controls: rest.to_vec(), ..Message::default() }.actions().all(|it| it.role == Role::Move));
        for label in ["Plan replies", "Give more time", "Rules", "Resign"] {
            assert!(labelled(&board, label).is_some(), "{options}: {label}");
        }
    }
}

#[tokio::test]
async fn options_change_nothing_until_they_are_posted_and_then_the_old_card_cannot_be_accepted() {
    let world = World::new().await;
    let card = world.say("ann", "play bob").await;
    assert_refused(&world.press("bob", &card, "Options").await, "Only its maker");
    let mut panel = world.press("ann", &card, "Options").await;
    assert_eq!(prompts(&panel), ["Start: check race", "Time: 3 days a move", "Your side: random"]);
    assert!(panel.is_private() && labelled(&panel, "Post it").is_none());
    for label in ["shuffled cube, 100 moves", "10 minutes", "Your side: White", "Make it unrated", "Turn fog on"] {
        panel = world.press("ann", &panel, label).await;
        // Discord's limit, with room for a long id.
        assert!(panel.actions().all(|action| action.command.len() + 9 <= 100));
    }
    assert!(world.hosted_game(1).await.is_race());

    let new_card = world.press("ann", &panel, "Post it").await;
    assert_refused(&world.press("bob", &card, "Accept").await, "no longer open");
    assert_refused(&world.press("ann", &panel, "Post it").await, "no longer open");
    world.press("bob", &new_card, "Accept").await;
    let game = world.hosted_game(2).await;
    assert!(game.is_running() && game.game.is_fogged() && !game.wants_rating && game.limit.has_bank());
    assert_eq!((game.game.setup().length, &*game.player(Side::White).unwrap().user.id), (Some(100), "ann"));
}

#[tokio::test]
async fn the_maker_of_a_shogi_challenge_can_give_a_handicap() {
    let world = World::new().await;
    let panel = world.press("ann", &world.say("ann", "play shogi").await, "Options").await;
    let bishop = panel.actions().find(|action| action.command.contains("handicap:bishop")).unwrap();
    let card = world.press("ann", &world.act("ann", bishop).await, "Post it").await;
    assert_says(&card, "White gives");
    assert_says(&card, "ann plays White");

    let panel = world.press("ann", &card, "Options").await;
    assert_says(&panel, "handicap: the bishop");
    assert_says(&panel, "Rated: no");
    assert!(labelled(&panel, "Post it").is_none());
    let even = world.press("ann", &world.press("ann", &panel, "none").await, "Post it").await;
    assert_omits(&even, "White gives");
}

#[tokio::test]
async fn each_control_of_a_panel_works_and_the_panel_shows_what_is_set() {
    let world = World::new().await;
    for (who, command) in [(ADMIN, "admin"), ("ann", "settings")] {
        let panel = world.say(who, command).await;
        assert!(panel.controls.len() <= 5);
        for action in panel.actions() {
            let changed = world.act(who, action).await;
            assert!(changed.is_private() && !changed.is_refusal, "{}", action.label);
        }
        world.say(ADMIN, "admin language:english channels:all").await;
    }
    let panel = world.say(ADMIN, "admin game:void cube:shuffled length:50 time:12h puzzle:9").await;
    let expected = ["Game: Void Shogi", "Start: shuffled cube, 50 moves", "Time: 12 hours a move", "Daily post: 9:00"];
    assert_eq!(prompts(&panel), expected);
    assert_refused(&world.press("ann", &panel, "Daily post: off").await, "Manage Server");
}

#[tokio::test]
async fn the_wrong_way_to_start_a_game_names_the_right_one() {
    let world = World::new().await;
    for (typed, right) in [
        ("join", "/accept"),
        ("join bob", "/accept"),
        ("accept", "/play"),
        ("accept ABCD-EFGH-JKLM-NPQR", "/join"),
        ("invite bob", "/play"),
    ] {
        assert_refused(&world.say("ann", typed).await, right);
    }
    assert_refused(&world.say_with(HALL, "ann", "play ABCD-EFGH", |request| request.named = None).await, "/join");
}
