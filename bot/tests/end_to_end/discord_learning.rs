//! Lessons, replays, files and Japanese, through the real binary.

use crate::support::*;

#[tokio::test]
async fn the_saisho_lesson_is_played_through_its_race_in_one_private_message() {
    let (server, [ann, ..]) = Server::with_people().await;
    let discord = &server.discord;
    let first = discord.slash(&ann, &HALL, "learn", &[]).await;
    let mut shown = discord.press(&ann, first.message(), "Roll right +1").await;
    for label in ["Roll front +2", "Rotate +1", "Roll front"] {
        let task = discord.press(&ann, shown.message(), "Next").await;
        shown = discord.press(&ann, task.message(), label).await;
        assert_private(&shown, "✅");
        assert_picture(shown.message());
    }
    shown = discord.press(&ann, shown.message(), "Next").await;
    while let Some(label) = shown.message().button_labels().into_iter().find(|label| label.starts_with("Ro")) {
        shown = discord.press(&ann, shown.message(), &label).await;
        assert_picture(shown.message());
    }
    assert_eq!(shown.message().id, first.message().id);
    assert!(discord.messages(&HALL).is_empty());
    assert_says(discord.press(&ann, shown.message(), "Play the computer").await.message(), "Computer (level 1)");
}

#[tokio::test]
async fn a_finished_game_gives_a_gif_its_steps_a_record_and_a_paper_cube() {
    let (server, [_, bob, _]) = Server::with_people().await;
    let end = server.play("*2w front left").await;
    let discord = &server.discord;
    let replay = discord.press(&bob, &end, "Replay").await;
    assert!(!replay.is_private() && replay.message().attachments[0].bytes.starts_with(b"GIF89a"));

    let mut step = discord.press(&bob, replay.message(), "Step through").await;
    for label in ["Next", "Next", "Next", "Previous", "Start", "End"] {
        step = discord.press(&bob, step.message(), label).await;
    }
    assert_private(&step, "after move 3 of 3");
    let sheet = discord.press(&bob, replay.message(), "Print this cube").await;
    assert!(sheet.message().attachments[0].bytes.starts_with(b"\x89PNG"));

    let record = discord.press(&bob, replay.message(), "Export").await.message().attachments[0].bytes.to_vec();
    let from_notepad = format!("\u{feff}{}", String::from_utf8(record).unwrap().replace('\n', "\r\n"));
    let folder = server.bot.folder.path();
    std::fs::write(folder.join("game.txt"), from_notepad.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
        .unwrap();
    let inspected = saisho(folder).args(["inspect", "--record", "game.txt"]).output().await.unwrap();
    assert!(String::from_utf8(inspected.stdout).unwrap().contains(r#""winner":"black","reason":"checkmate""#));
    let rendered = saisho(folder).args(["render", "--record", "game.txt", "--out", "a.gif"]).status().await.unwrap();
    assert!(rendered.success());
    assert!(std::fs::read(folder.join("a.gif")).unwrap().starts_with(b"GIF89a"));
    assert_eq!(discord.messages(&HALL).iter().filter(|message| message.content.contains("Replay of")).count(), 1);
}

#[tokio::test]
async fn a_japanese_client_gets_japanese_descriptions_rules_and_direct_games() {
    let (server, [ann, ..]) = Server::with_people().await;
    let discord = &server.discord;
    let ann = ann.with_locale("ja");
    for command in discord.commands() {
        // A command in the menu on a user has only a name.
        let field = if command["type"] == 2 { "name_localizations" } else { "description_localizations" };
        assert!(command[field]["ja"].is_string());
    }
    for game in ["saisho", "bushi", "void", "shogi"] {
        let rules = discord.slash(&ann, &HALL, "rules", &[("game", game.into())]).await;
        assert_private(&rules, "将棋");
        assert_png(&rules.message().attachments[0].bytes);
    }
    let direct = discord.slash(&ann, &saisho_stand_in::Channel::dm(77), "challenge", &[("level", 1.into())]).await;
    assert_says(direct.message(), "最小将棋");
}
