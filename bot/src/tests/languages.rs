//! Which language each reply is in.

use super::*;
use crate::command::COMMANDS;

fn is_japanese(message: &impl Borrow<Message>) -> bool {
    message.borrow().text.plain().contains(|c| matches!(c, 'ぁ'..='ん' | 'ァ'..='ン' | '一'..='龥'))
}

impl World {
    async fn say_in(&self, locale: &str, who: &str, text: &str) -> Answer {
        self.say_with(HALL, who, text, |request| request.author.language = Language::of_locale(locale)).await
    }
}

#[tokio::test]
async fn private_replies_follow_the_player_and_public_ones_the_community() {
    let world = World::playing("", "").await;
    assert!(is_japanese(&world.say_in("ja", "bob", "rotate").await));
    assert!(!is_japanese(&world.say_in("ja", "ann", "drop 2w").await));
    assert!(!is_japanese(&world.say_in("ja", "ann", "leaderboard").await));

    assert!(is_japanese(&world.say(ADMIN, "admin language:japanese").await));
    assert!(!is_japanese(&world.say_in("en-GB", "ann", "rotate").await));
    let in_french = world.say_in("fr", "ann", "rotate").await;
    assert!(is_japanese(&in_french), "a language that the bot lacks follows the community");
    for (who, command) in
        [("bob", "roll front"), ("ann", "roll left"), ("ann", "profile"), ("ann", "review"), ("ann", "replay")]
    {
        let public = world.say_in("en-US", who, command).await;
        assert!(!public.is_private() && is_japanese(&public), "{command}");
    }
    assert!(!is_japanese(&world.say_at("other/hall", "ann", "help").await));
}

#[tokio::test]
async fn each_side_of_a_game_across_communities_reads_its_own_language() {
    let world = World::new().await;
    world.say_at("other/hall", ADMIN, "admin language:japanese").await;
    let invitation = world.say("ann", "invite shogi side:black").await;
    assert!(is_japanese(&world.say_at("other/hall", "bob", &join_command(&invitation)).await));
    assert!(!is_japanese(&world.notices().await[0].message));
    assert!(!is_japanese(&world.say("ann", "move 7g7f").await));
    assert_says(&world.notices().await[0].message, "７六歩");
}

#[tokio::test]
async fn every_command_answers_in_japanese_in_every_game() {
    let world = World::new().await;
    world.say(ADMIN, "admin language:japanese").await;
    for (kind, moves) in [("saisho", "6e left"), ("bushi", "1s 1n"), ("void", "7g7f 3c3d")] {
        world.say("ann", &format!("challenge bob side:black rated:no game:{kind}")).await;
        world.say("bob", "accept").await;
        for (who, typed) in ["ann", "bob"].into_iter().zip(moves.split(' ')) {
            assert!(!world.say(who, &format!("move {typed}")).await.is_private());
        }
        for spec in COMMANDS.iter().filter(|spec| !["challenge", "invite", "rematch"].contains(&spec.word)) {
            let game = if spec.options.iter().any(|option| option.name == "game") { kind } else { "" };
            let text = format!("{} {game}", spec.word);
            assert!(is_japanese(&world.say("ann", &text).await), "{text}");
        }
        world.say("ann", "forget-me confirm:yes").await;
    }
}
