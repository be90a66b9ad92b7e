//! `/analyse` and the study board.

use crate::chat::Attachment;
use crate::tests::*;

const KIF: &str = "手合割：平手\n先手：北村\n後手：@everyone\n手数----指手---------消費時間--\n\
    1 ７六歩(77)\n*角道を開ける。\n2 ３四歩(33)\n3 ２二角成(88)\n4 同　銀(31)\n5 投了\n\n変化：2手\n2 ８四歩(83)\n3 ６八銀(79)\n";

async fn with_file(world: &World, attachment: Attachment) -> Answer {
    let request = Request { attachment: Some(attachment), ..world.request(HALL, "ann", "analyse file:a.kif") };
    world.answer(&request).await
}

#[tokio::test]
async fn a_file_opens_with_its_comments_and_variations_and_outlives_a_restart() {
    let mut world = World::new().await;
    let start = with_file(&world, Attachment::of(encoding_rs::SHIFT_JIS.encode(KIF).0.into())).await;
    assert_private(&start, "北村 against @everyone · the start");
    assert!(pinged(&start).is_empty());
    let first = world.press("ann", &start, "Next ›").await;
    assert_says(&first, "[1: P-7f] · 2: P-3d");
    assert_says(&first, "Comment: 角道を開ける。\nOther lines at move 2: P-8d");
    assert_says(&world.press("ann", &start, "Next ›").await, "after move 1 of 4");

    world.restart().await;
    let variation = world.press("ann", &first, "Other line · 2: P-8d").await;
    let end = world.press("ann", &variation, "Next ›").await;
    assert_says(&end, "after move 3, in a variation from move 2");
    assert_says(&world.press("ann", &end, "Main line").await, "after move 1 of 4");
    assert_says(&world.say("ann", "study 4").await, "北村 resigned");
    assert_refused(&world.say("ann", "study 5").await, "ends at move 4");
    assert_refused(&world.press("bob", &end, "Main line").await, "somebody else's");
}

#[tokio::test]
async fn a_record_opens_whole_or_names_its_fault() {
    let world = World::new().await;
    for (typed, cause) in [
        (KIF.replace("２二角成", "２一角成"), "line 8. Move 3"),
        ("▲同歩".to_owned(), "there is no last move"),
        ("position startpos moves 7g7f 7g7f".to_owned(), "Move 2"),
        ("https://lishogi.org/abcd1234".to_owned(), "never open links"),
        ("my game last night".to_owned(), "not a record that I can read"),
        ("id:1 text:startpos".to_owned(), "only one of"),
        ("file:a.kif".to_owned(), "no such file"),
        (String::new(), "attach a KIF"),
    ] {
        assert_refused(&world.say("ann", &format!("analyse {typed}")).await, cause);
    }
    assert_refused(&with_file(&world, Attachment::of(vec![b' '; 3 << 20])).await, "over 2 MB");
    assert_refused(&world.say("ann", "study next").await, "no study board here");
}

#[tokio::test]
async fn a_position_opens_in_each_of_its_spellings() {
    let world = World::new().await;
    let sfen = "lnsgkgsnl/1r5b1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL b - 3";
    for typed in [
        "position startpos moves 7g7f 3c3d".to_owned(),
        format!("text:{sfen}"),
        sfen.replace(' ', "_"),
        format!("https://lishogi.org/analysis/standard/{}", sfen.replace(' ', "_")),
    ] {
        world.say("ann", &format!("analyze {typed}")).await;
        let posted = world.say("ann", "study post").await;
        assert_says(&posted, sfen);
        assert!(!posted.is_private() && posted.picture.is_some());
    }
}

#[tokio::test]
async fn every_game_can_be_studied_tried_out_and_played_on_from() {
    for (game, moves) in [("saisho", "6e left"), ("bushi", ""), ("void", "7g7f 3c3d"), ("shogi", "7g7f 3c3d")] {
        let world = World::playing(game, moves).await;
        for who in ["ann", "bob"].into_iter().filter(|_| moves.is_empty()) {
            let safe = saisho_engine::hint(&world.hosted_game(1).await.game, Duration::ZERO).unwrap().0;
            world.say(who, &format!("move {safe}")).await;
        }
        world.say("ann", "resign").await;
        let start = world.press("bob", &world.say("bob", "replay").await, "Study").await;
        assert_private(&start, "Study of game 1 · ann against bob · the start");
        let advice = world.press("bob", &world.press("bob", &start, "End").await, "Best line").await;
        assert_says(&advice, "Best line for Black");
        let followed = world.press("bob", &advice, "Follow it").await;
        assert_says(&followed, "after move 3, in a variation from move 3");
        let back = world.press("bob", &followed, "‹ Back").await;
        let opponents = world.press("bob", &back, "Play from here").await;
        assert!(!world.press("bob", &opponents, "Challenge anyone").await.is_private(), "{game}");
        world.say("cat", "accept").await;
        let (studied, started) = (world.hosted_game(1).await, world.hosted_game(2).await);
        assert!(started.is_running() && !started.counts(), "{game}");
        assert_eq!(started.game.position(), studied.game.position());
    }
}

#[tokio::test]
async fn the_computer_moves_first_from_a_position_in_which_it_is_to_move() {
    let world = World::new().await;
    world.say("ann", "analyse position startpos moves 7g7f").await;
    assert_says(&world.say("ann", "study play").await, "with you as Black");
    world.say("ann", "study computer").await;
    assert_posted(&world.after_tasks().await, "your move as Black");
}

#[tokio::test]
async fn a_foul_is_not_told_as_a_resignation() {
    let world = World::new().await;
    world.say("ann", "analyse 手合割：平手\n1 ７六歩(77)\n2 反則負け").await;
    assert_says(&world.say("ann", "study end").await, "Black wins by forfeit.\nComment: 反則負け");
    assert_says(&world.say("ann", "study post").await, "Black wins by forfeit.");
}

#[tokio::test]
async fn a_problem_is_solved_but_cannot_be_played() {
    let world = World::new().await;
    world.say("ann", "analyse 4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1").await;
    assert_says(&world.say("ann", "study best").await, "(mate in 1): G*5b");
    let picture = async |answer: Answer| answer.file(&Owner::default()).await.unwrap().bytes;
    let every_drop = picture(world.say("ann", "study path:G*").await).await;
    assert_ne!(picture(world.say("ann", "study best").await).await, every_drop);
    assert_refused(&world.say("ann", "study computer").await, "needs both kings");
    assert_says(&world.say("ann", "study G*5b").await, "Checkmate");
    assert_refused(&world.say("ann", "study best").await, "Step back");
    world.say("ann", "analyse 4k4/9/9/9/9/9/9/9/9 b G2r2b3g4s4n4l18p 1").await;
    assert_refused(&world.say("ann", "study best").await, "no mate");
}

#[tokio::test]
async fn a_player_gets_no_engine_for_a_running_game_however_it_is_brought_in() {
    let world = World::playing("shogi", "7g7f 3c3d 2g2f 8c8d").await;
    world.say("cat", "analyse 1").await;
    assert_refused(&world.say("cat", "study best").await, "A rated game is being played");
    for source in
        ["id:1", "position startpos moves 2g2f 8c8d 7g7f 3c3d", "position startpos moves 7g7f 3c3d 2g2f 8c8d 2f2e"]
    {
        assert!(!world.say("ann", &format!("analyse {source}")).await.is_refusal);
        let reason = "still playing this position in game 1";
        world.assert_all_refused(HALL, "ann", &["study best", "study computer"], reason).await;
    }
    let against_computer = "play level:5 sfen:position startpos moves 7g7f 3c3d 2g2f 8c8d";
    assert_refused(&world.say("ann", against_computer).await, "still playing this position");
    assert_private(&world.say("ann", "study 8d8e").await, "[6: P-8e]");
    assert_eq!(world.hosted_game(1).await.game.moves().len(), 4);

    // A bystander may study so common a position, but only where the game's players cannot read the answer.
    world.say("cat", "analyse position startpos moves 7g7f 3c3d 2g2f 8c8d").await;
    assert_refused(&world.say_with(HALL, "cat", "study best", without_private_replies).await, "its players could see");
    assert_private(&world.say("cat", "study best").await, "Best line for Black");
    world.say("bob", "resign").await;
    assert_private(&world.say("ann", "study best").await, "Best line for Black");
}

#[tokio::test]
async fn fog_stays_fog_until_the_game_is_over() {
    let world = World::playing("cube:shuffled fog:yes", "").await;
    assert_refused(&world.say("cat", "analyse id:1").await, "is in fog");
    assert_refused(&world.say_at("other/hall", "cat", "analyse id:1").await, "no game 1 here");
    world.say("ann", "resign").await;
    assert_private(&world.say("cat", "analyse id:1").await, "Study of game 1");
}

#[tokio::test]
async fn boards_go_with_their_owner_and_make_way_for_newer_ones() {
    let world = World::new().await;
    for _ in 0..11 {
        world.say("ann", "analyse startpos").await;
    }
    assert_refused(&world.say("ann", "study 7g7f board:1").await, "is closed");
    assert_private(&world.say("ann", "study 7g7f board:2").await, "[1: P-7f]");
    world.say("ann", "forget-me confirm:yes").await;
    assert_refused(&world.say("ann", "study board:2").await, "is closed");
}

#[tokio::test]
async fn the_busiest_position_fits_the_five_rows_of_a_message() {
    let world = World::new().await;
    let sfen = "4k4/9/9/PPPPPPPPP/9/+P+P+P+P+P+P+P+P1/1NNNSSSG1/9/LLL1K2GR b RBGSNLP 1";
    let board = world.say("ann", &format!("analyse {sfen} moves 5i5h 5a4a 5h5i 4a5a")).await;
    assert_eq!(board.controls.len(), 5, "{}", board.text.plain());
    let drops = world.press("ann", &board, "Gold in hand").await;
    assert!(drops.controls.len() <= 5 && labels(&drops).contains(&"5e"));
}

#[tokio::test]
async fn an_exported_cube_game_gets_no_line_that_runs_through_the_live_position() {
    for (options, moves, step) in
        [("cube:classic", "6e front rotate left", "2"), ("cube:race", "", "end"), ("cube:shuffled", "", "start")]
    {
        let world = World::playing(options, moves).await;
        let file = world.say("ann", "export id:1").await.file(&Owner::default()).await.unwrap();
        assert!(!with_file(&world, Attachment::of(file.bytes)).await.is_refusal);
        world.say("ann", &format!("study {step}")).await;
        assert_refused(&world.say("ann", "study best").await, "still playing");
    }
}

#[tokio::test]
async fn variations_that_begin_alike_are_one_and_never_lengthen_the_game() {
    let world = World::new().await;
    let variations = "変化：1手\n1 ２六歩(27)\n2 ３四歩(33)\n変化：1手\n1 ２六歩(27)\n2 ８四歩(83)\n変化：1手\n1 ７六歩(77)\n2 ５四歩(53)";
    let start = world.say("ann", &format!("analyse 手合割：平手\n1 ７六歩(77)\n2 中断\n{variations}")).await;
    assert!(start.text.plain().ends_with("Other lines at move 1: P-2f"), "{}", start.text.plain());
    assert_says(&world.press("ann", &start, "Other line · 1: P-2f").await, "Other lines at move 2: P-8d");
    let next = world.press("ann", &start, "Next ›").await;
    assert_says(&next, "after move 1 of 1\n[1: P-7f]\nOther lines at move 2: P-5d");
}

#[tokio::test]
async fn moves_from_a_bare_position_are_its_main_line_and_count_on_from_its_number() {
    let world = World::new().await;
    world.say("ann", "analyse 4k4/9/9/9/9/9/9/9/4K4 b G 41").await;
    world.say_each(&[("ann", "study 5i5h"), ("ann", "study 5a5b"), ("ann", "study start")]).await;
    assert_says(&world.say("ann", "study next").await, "after move 41 of 42\n[41: K-5h] · 42: K-5b");
    assert_says(&world.say("ann", "study 42").await, "[42: K-5b]");
}

#[tokio::test]
async fn a_best_line_that_begins_as_the_game_did_is_followed_from_where_it_parts() {
    let world = World::new().await;
    world.say("ann", "analyse 3sks3/9/4+P4/6+B2/9/9/9/9/9 b S2rb4gs4n4l17p 1 moves 3d5b").await;
    world.say("ann", "study start").await;
    let advice = world.say("ann", "study best").await;
    assert_says(&advice, "It leaves the line above at move 2.");
    world.press("ann", &advice, "Follow it").await;
    assert_says(&world.say("ann", "study next").await, "Checkmate");
}

#[tokio::test]
async fn all_that_is_said_about_a_board_is_marked_as_its_own() {
    let world = World::new().await;
    let board = world.say("ann", "analyse startpos").await.kind;
    assert_ne!(board, MessageKind::Plain);
    for step in ["post", "play", "99", "7g7e", "flip"] {
        assert_eq!(world.say("ann", &format!("study {step}")).await.kind, board, "{step}");
    }
    assert_ne!(world.say("ann", "study computer").await.kind, board);
}

#[tokio::test]
async fn a_best_line_counts_a_mate_as_composers_do_with_one_king_or_two() {
    let world = World::new().await;
    for last_rank in ["9", "K8"] {
        world.say("ann", &format!("analyse 8k/8B/8G/8p/9/2R6/9/9/{last_rank} b rb3g4s4n4l17p 1")).await;
        assert_says(&world.say("ann", "study best").await, "(mate in 1): R-7a+\nAs in any mating problem, a drop");
        world.say("ann", "study next").await;
        assert_refused(&world.say("ann", "study best").await, "That is mate, as composers count it");
        assert!(!world.say("ann", "study P*2a").await.is_refusal);
    }
    world.say("ann", "analyse 6B2/5pk1b/7P1/5R3/9/9/9/9/9 b Gr3g4s4n4l16p 1").await;
    let best = world.say("ann", "study best").await;
    assert_says(&best, "(mate in 3): G*3c");
    assert_says(&best, "Another defence lasts two moves longer");
    world.say("ann", "study next").await;
    assert_says(&world.say("ann", "study best").await, "(mated in 4): Kx3a");
    world.say("ann", "analyse 4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1").await;
    assert_omits(&world.say("ann", "study best").await, "drop that only delays");
}

#[tokio::test]
async fn a_file_of_several_games_says_so() {
    let world = World::new().await;
    let board = with_file(&world, Attachment::of(KIF.repeat(2).into_bytes())).await;
    assert_private(&board, "The record has 2 games. This is the first.");
}
