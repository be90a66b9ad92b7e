//! Lessons, and the help that leads to them.

use crate::domain::Named;
use crate::games::{Descriptor, Lesson};
use crate::tests::*;

#[tokio::test]
async fn every_lesson_explains_a_wrong_move_takes_a_right_one_and_ends_in_checkmate_or_a_race() {
    let world = World::new().await;
    let lessons = GameKind::ALL.iter().map(|&kind| Lesson { kind, is_race: false });
    let lessons = lessons.chain([Lesson { kind: GameKind::Saisho, is_race: true }]);
    for (lesson, language) in lessons.flat_map(|lesson| Language::NAMES.iter().map(move |language| (lesson, language)))
    {
        let kind = lesson.kind;
        world.say(ADMIN, &format!("admin language:{language}")).await;
        let classic = if Descriptor::of(kind).has_races() && !lesson.is_race { "classic:yes" } else { "" };
        let mut shown = world.say("ann", &format!("learn {kind} {classic}")).await;
        let mut last_position = None;
        for (number, step) in lesson.positions().iter().enumerate() {
            if number > 0 {
                shown = world.act("ann", &shown.numbered_choices()[0]).await;
            }
            assert_private(&shown, "👉");
            let mut game = step.position(kind).unwrap();
            let (right, wrong): (Vec<_>, Vec<_>) =
                game.legal_moves().into_iter().partition(|chosen| step.accepts(*chosen));
            if let Some(wrong) = wrong.first() {
                assert_private(&world.say("ann", &format!("move {wrong}")).await, "❌");
            }
            shown = world.say("ann", &format!("move {}", right[0])).await;
            assert_private(&shown, "✅");
            game.play(right[0]).unwrap();
            last_position = Some(game);
        }
        let ending = last_position.unwrap().outcome().and_then(Outcome::reason);
        assert_eq!(ending, (!lesson.is_race).then_some(Reason::Checkmate), "{kind}");
        if lesson.is_race {
            shown = world.act("ann", &shown.numbered_choices()[0]).await;
            assert_private(&shown, "👉");
            while let Some(choice) = shown.numbered_choices().into_iter().min_by_key(|choice| choice.is_trap) {
                shown = world.act("ann", &choice).await;
                assert!(shown.is_private() && !shown.is_refusal && shown.picture.is_some());
            }
        }
        assert_says(&shown, &format!("/play {kind}"));
        assert!(world.exercise("ann").await.is_none());
    }
}

#[tokio::test]
async fn the_race_is_taught_first_by_cards_that_say_what_its_words_do_and_then_the_classic_game_is_offered() {
    let world = World::new().await;
    let mut shown = world.say("ann", "learn").await;
    assert_says(&shown, "Check race lesson · 1 of 5");
    for (cards, right) in [
        (&["Roll right: you +1"][..], "Roll right +1"),
        (&["Roll front: you +2", "Rotate: you +1"], "Roll front +2"),
        (&["Roll front: you +1, opponent next", "Rotate: you +1, you again"], "Rotate +1"),
        (&["Roll right: a trap", "Roll left: opponent +1", "Roll front: no points"], "Roll front"),
    ] {
        let alt = &shown.picture.as_ref().unwrap().alt;
        assert!(cards.iter().all(|card| alt.contains(card)), "{alt}");
        assert_says(&world.press("ann", &shown, right).await, "✅");
        shown = world.say("ann", "next").await;
    }
    assert_says(&shown, "5 of 5");
    while world.exercise("ann").await.is_some() {
        shown = world.say("ann", "solution").await;
    }
    assert_says(&world.press("ann", &shown, "Learn the classic game").await, "Saisho Shogi lesson · 1 of 8");
}

#[tokio::test]
async fn the_saisho_lesson_says_what_the_rules_do() {
    let world = World::new().await;
    world.say("ann", "learn classic:yes").await;
    assert_says(&world.say("ann", "drop 2e").await, "Drop 2e: face 2 looks right, flame right. Find a card");
    assert_says(&world.say("ann", "next").await, "1 of 8");
    for (answer, in_the_picture) in [
        ("drop 3n", "looks ahead, flame left"),
        ("roll front", "On top, face 6"),
        ("roll right", "On top, face 3"),
        ("rotate", "Check!"),
        ("roll right", "Black rolled right"),
    ] {
        let shown = world.say("ann", answer).await;
        assert!(alt(&shown).contains(in_the_picture), "{}", alt(&shown));
        world.say("ann", "next").await;
    }
    assert_says(&world.say("ann", "roll right").await, "would undo White's roll");
    world.say_each(&[("ann", "solution"), ("ann", "next")]).await;
    assert!(alt(&world.say("ann", "rotate").await).contains("Check win! Black wins"));
}

#[tokio::test]
async fn a_players_first_game_of_each_kind_offers_its_lesson() {
    let world = World::new().await;
    let first = world.play("", "").await;
    assert_says(&first, "New here? Try /learn");
    assert_says(&world.press("bob", &first, "Learn to play").await, "Check race lesson");
    assert_omits(&world.play("", "").await, "New here");
    assert_says(&world.play("void", "").await, "New to Void Shogi?");
}

#[tokio::test]
async fn help_is_short_and_leads_to_every_command() {
    let world = World::new().await;
    let help = world.say("ann", "help").await;
    assert!(help.text.plain().len() < 300);
    let mut reached = String::new();
    for topic in help.actions().filter(|action| action.command.starts_with("help")) {
        reached.push_str(&world.act("ann", topic).await.text.plain());
    }
    for spec in command::COMMANDS.iter().filter(|spec| spec.is_listed()) {
        assert!(reached.contains(&format!("/{}", spec.word)), "{}", spec.word);
    }
}
