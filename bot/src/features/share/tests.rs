//! Exported records, replays, rule pages and paper cubes.

use crate::tests::*;

#[tokio::test]
async fn an_exported_record_reads_back_as_the_game() {
    let world = World::new().await;
    for (id, (options, moves)) in
        (1..).zip([("length:20 fog:yes", "2w front left"), ("bushi", "1s 1n right"), ("void", "7g7f 3c3d")])
    {
        world.play(options, moves).await;
        world.say("bob", &format!("resign id:{id}")).await;
        let document = world.say("cat", &format!("export id:{id}")).await.message.document.unwrap();
        let read_back = saisho_rules::record::read(&document.text).unwrap();
        assert_eq!(Record::of(&read_back), Record::of(&world.hosted_game(id).await.game));
    }
    assert_refused(&world.say("ann", "export format:kif").await, "KIF and CSA are for standard shogi");
}

#[tokio::test]
async fn kif_is_shift_jis_and_kifu_is_utf_8_even_with_an_emoji_in_a_name() {
    let world = World::new().await;
    world.say_each(&[("羽生😀", "challenge shogi side:black"), ("bob", "accept")]).await;
    world.say("羽生😀", "move 7g7f").await;
    let kif = world.say("bob", "export format:kif").await.file(&Owner::default()).await.unwrap();
    let (text, had_errors) = encoding_rs::SHIFT_JIS.decode_without_bom_handling(&kif.bytes);
    assert_eq!(kif.name, "shogi-1.kif");
    assert!(!had_errors && text.contains("先手：羽生?\r\n") && text.contains("７六歩(77)"), "{text}");
    let kifu = world.say("bob", "export format:kifu").await.file(&Owner::default()).await.unwrap();
    assert!(String::from_utf8(kifu.bytes).unwrap().contains("先手：羽生😀"));
}

#[tokio::test]
async fn a_record_has_its_handicap_dates_and_times_and_opens_again() {
    let world = World::new().await;
    world.say_each(&[("あ〜ん", "challenge handicap:bishop"), ("bob", "accept")]).await;
    for (who, typed, seconds) in [("あ〜ん", "3c3d", 5), ("bob", "7g7f", 70), ("あ〜ん", "8c8d", 2)] {
        world.wait(Duration::from_secs(seconds));
        world.say(who, &format!("move {typed}")).await;
    }
    world.say("bob", "resign").await;
    let kif =
        ["手合割：角落ち", "上手：あ～ん", "開始日時：2027/01/15 08:00:00", "( 1:10/00:01:10)", "( 0:02/00:00:07)"];
    let csa = ["P2 * -HI *  *  *  *  *  *  * ", "N-あ〜ん", "$END_TIME:2027/01/15 08:01:17", "+7776FU\nT70", "%TORYO"];
    for (format, parts) in [("kif", kif), ("csa", csa)] {
        let file = world.say("bob", &format!("export format:{format}")).await.file(&Owner::default()).await.unwrap();
        let text = saisho_rules::record::decode(&file.bytes).replace('\r', "");
        assert!(parts.iter().all(|part| text.contains(part)), "{text}");
        assert_says(&world.say("cat", &format!("analyse {text}")).await, "bob against あ");
        assert_says(&world.say("cat", "study end").await, "after move 3 of 3");
    }
}

#[tokio::test]
async fn nothing_shares_a_game_in_fog_or_another_communitys() {
    let world = World::playing("cube:shuffled fog:yes", "").await;
    for command in ["replay", "export", "cube"] {
        assert_refused(&world.say("ann", &format!("{command} id:1")).await, "is in fog");
        assert_refused(&world.say_at("other/hall", "cat", &format!("{command} id:1")).await, "no game 1 here");
    }
}

#[tokio::test]
async fn a_replay_is_a_gif_and_can_be_stepped_through() {
    let world = World::new().await;
    assert_refused(&world.say("ann", "replay").await, "No game has been played");
    let end = world.play("", "2w front left").await;
    let replay = world.press("bob", &end, "Replay").await;
    let file = replay.file(&Owner::default()).await.unwrap();
    assert!(file.bytes.starts_with(b"GIF89a") && file.dimensions().unwrap().0 >= 400);
    let mut shown = world.press("bob", &replay, "Step through").await;
    for expected in ["ann dropped the cube as 2w", "bob rolled front", "Checkmate! ann wins"] {
        shown = world.press("bob", &shown, "Next").await;
        assert_private(&shown, expected);
        assert!(alt(&shown).contains("White's seat"));
    }
    assert_says(&world.press("bob", &shown, "Start").await, "the start");
}

#[tokio::test]
async fn every_page_of_the_rules_has_a_diagram_and_only_cube_games_a_paper_cube() {
    let world = World::new().await;
    for kind in GameKind::ALL {
        for page in [1, 2, 3, 99] {
            let rules = world.say("ann", &format!("rules {kind} page:{page}")).await;
            assert!(rules.file(&Owner::default()).await.is_some());
        }
        let cube = world.say("ann", &format!("cube game:{kind}")).await;
        assert_eq!(cube.file(&Owner::default()).await.is_some(), kind.has_cubes());
    }
    assert_says(&world.say("ann", "cube Tn-Fs-Fw-Lw-Re-Rs").await, "Tn-Fs-Fw-Lw-Re-Rs");
    assert_refused(&world.say("ann", "cube cube:round").await, "is not a cube");
}
