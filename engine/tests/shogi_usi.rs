//! The USI protocol, as a GUI would use it and misuse it.

use saisho_engine::shogi::usi;
use saisho_rules::shogi::{Position, ShogiMove, Variant};

/// The replies, apart from reports of progress.
fn replies(commands: impl AsRef<[u8]>) -> Vec<String> {
    let mut output = Vec::new();
    usi(commands.as_ref(), &mut output).unwrap();
    let output = String::from_utf8(output).unwrap();
    output.lines().filter(|line| !line.starts_with("info depth")).map(str::to_owned).collect()
}

#[test]
fn it_greets_and_lists_its_options() {
    let replies = replies("usi\r\nisready\r\nusinewgame\r\ngameover win\r\nquit\r\nisready\r\n");
    assert!(replies[0].starts_with("id name Saisho"));
    assert!(replies.contains(&"option name USI_Variant type combo default shogi var shogi var void".to_owned()));
    assert_eq!(replies[replies.len() - 2..], ["usiok", "readyok"]);
}

#[test]
fn it_reports_a_mate_and_plays_it() {
    let mut output = Vec::new();
    usi(&b"position sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 1\ngo depth 1\n"[..], &mut output).unwrap();
    let output = String::from_utf8(output).unwrap();
    assert!(
        output.starts_with("info depth 1 ") && output.ends_with(" score mate 1 pv G*5b\nbestmove G*5b\n"),
        "{output}"
    );
}

#[test]
fn it_resigns_when_mated_and_declares_an_impasse() {
    assert_eq!(replies("position sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 1 moves G*5b\ngo depth 1"), ["bestmove resign"]);
    assert_eq!(replies("position sfen RRBB5/GGGG5/SS6K/9/9/9/9/9/4k4 b 2S 1\ngo depth 1"), ["bestmove win"]);
}

#[test]
fn the_variant_decides_which_positions_exist() {
    let commands = "position sfen k8/9/9/3br4/4+G4/9/9/9/1K7 b - 1\ngo nodes 5000\n";
    let standard = replies(commands);
    assert!(standard[0].contains("the gold on 5e cannot be promoted"), "{standard:?}");
    assert_eq!(standard[2], "bestmove resign");
    assert!(replies(format!("setoption name USI_Variant value void\n{commands}"))[0].starts_with("bestmove 5e5d6d"));
}

#[test]
fn an_endless_search_answers_once_and_only_when_told_to() {
    for (go, end) in [("go infinite", "stop"), ("go ponder depth 2", "ponderhit"), ("go ponder", "gameover lose")] {
        let replies = replies(format!("{go}\nisready\n{end}\n"));
        assert!(replies.len() == 2 && replies[0] == "readyok" && replies[1].starts_with("bestmove "), "{replies:?}");
    }
}

#[test]
fn seeds_vary_the_top_level_in_the_opening() {
    let first_move = |seed| {
        let reply =
            replies(format!("setoption name Hash value 1\nsetoption name Seed value {seed}\ngo depth 5")).remove(0);
        reply.split(' ').nth(1).unwrap().to_owned()
    };
    assert!((2..=12).any(|seed| first_move(seed) != first_move(1)));
}

#[test]
fn it_plays_on_after_a_repetition_that_the_gui_allows() {
    let replies = replies(format!("position startpos moves {}\ngo depth 1", "5i5h 5a5b 5h5i 5b5a ".repeat(6)));
    assert!(replies.len() == 1 && replies[0] != "bestmove resign", "{replies:?}");
}

#[test]
fn it_solves_mating_problems() {
    let solve = |sfen| replies(format!("position sfen {sfen}\ngo mate infinite nodes 200000")).remove(0);
    for sfen in ["3sks3/9/4S4/9/9/8B/9/9/K8 b S", "4k4/9/9/9/9/9/9/9/K8 b 2R2G"] {
        let answer = solve(sfen);
        let (mut position, _) = Position::from_sfen(Variant::Standard, sfen).unwrap();
        for (ply, name) in answer.split(' ').skip(1).enumerate() {
            position = position.after(ShogiMove::from_usi(name).expect(&answer)).unwrap();
            assert!(ply % 2 == 1 || position.in_check(), "{answer}");
        }
        assert!(!position.has_move(), "{answer}");
    }
    // The one mate would be by a pawn's drop.
    assert_eq!(solve("7nk/7l1/7G1/9/9/9/9/9/K8 b P"), "checkmate nomate");
    assert_eq!(replies("position sfen 4k4/9/9/9/9/9/9/9/K8 b 2R2G\ngo mate 9999 nodes 2"), ["checkmate timeout"]);
}

#[test]
fn a_problem_needs_one_king_and_a_refused_one_gets_no_verdict() {
    let solve = |sfen| replies(format!("position sfen {sfen}\ngo mate infinite nodes 1000"));
    assert_eq!(solve("4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1"), ["checkmate G*5b"]);
    let refused = solve("9/9/4P4/9/9/9/9/9/9 b G 1");
    assert!(refused[0].starts_with("info string ") && refused[2] == "checkmate timeout", "{refused:?}");
}

#[test]
fn a_full_table_does_not_end_a_search_for_mate() {
    let problem = "position sfen 4+P+P+P+P1/+P1+P5+P/7kP/PP5pp/1+P2+P1pP1/6+P1+P/9/9/K8 b 2r2b4g4s4n4l 1";
    let replies = replies(format!("setoption name USI_Hash value 1\n{problem}\ngo mate infinite nodes 1000000"));
    assert!(replies[0].split(' ').count() > 12, "{replies:?}");
}

#[test]
fn an_endless_search_for_mate_answers_when_it_is_stopped() {
    let problem = "position sfen 4k4/9/9/9/9/9/9/9/9 b B4G2S9P2rb2s4n4l9p 1";
    assert_eq!(replies(format!("{problem}\ngo mate infinite\nisready\nstop")), ["readyok", "checkmate timeout"]);
}

#[test]
fn it_chooses_among_the_moves_that_it_is_given() {
    assert!(replies("go searchmoves 1g1f nodes 2000")[0].starts_with("bestmove 1g1f"));
    // The search would not try this refusal to promote by itself.
    assert!(replies("position startpos moves 7g7f 3c3d\ngo depth 2 searchmoves 8h2b")[0].starts_with("bestmove 8h2b "));
}

#[test]
fn a_ponder_hit_may_bring_the_clocks() {
    // The last `go` waits for the one before it, and would wait for days if the clocks of `go ponder` still held.
    let replies = replies("go ponder byoyomi 900000000\nponderhit btime 0 wtime 0 byoyomi 50\ngo depth 1");
    assert!(replies.len() == 2 && replies.iter().all(|reply| reply.starts_with("bestmove ")), "{replies:?}");
}

#[test]
fn it_takes_the_moves_to_go() {
    let replies = replies("go btime 500 wtime 500 movestogo 10\ngo movestogo 10 depth 1");
    assert!(replies.len() == 2 && replies.iter().all(|reply| reply.starts_with("bestmove ")), "{replies:?}");
}

#[test]
fn a_command_is_found_after_an_unknown_word() {
    let replies = replies("now go depth 1");
    assert!(replies[0] == "info string there is no command now" && replies[1].starts_with("bestmove "), "{replies:?}");
}

#[test]
fn a_bad_word_in_go_is_named_and_the_move_still_comes() {
    for (words, cause) in [
        ("depth", "go depth needs a whole number"),
        ("btime soon", "go btime needs a whole number"),
        ("fast 3", "go has no parameter fast"),
        ("searchmoves 1g1e", "searchmoves 1g1e is illegal"),
        ("searchmoves pawn", "searchmoves pawn is not in USI notation"),
    ] {
        let replies = replies(format!("go {words} nodes 100"));
        assert!(replies[0] == format!("info string {cause}") && replies[1].starts_with("bestmove "), "{replies:?}");
    }
}

#[test]
fn bad_input_is_answered_with_its_cause() {
    for (command, cause) in [
        ("hello", "there is no command hello"),
        ("setoption name Depth value 3", "there is no option Depth"),
        ("setoption name USI_Hash value 0", "USI_Hash is from 1 to 4096, not 0"),
        ("setoption name USI_Variant value chess", "USI_Variant is shogi or void, not chess"),
        ("setoption name Level", "setoption takes name <option> value <value>"),
        ("position", "position takes startpos or sfen <sfen>, and then moves <moves>"),
        ("position sfen 9/9 b - 1", "an SFEN's board has 9 ranks between slashes, but this one has 2"),
        ("position startpos moves 7g7f ７六歩", "move 2, ７六歩, is not in USI notation"),
        ("position startpos moves 2h2c", "move 1, 2h2c, is illegal: the way to 2c is blocked"),
    ] {
        assert_eq!(replies(format!("{command}\nisready")), [format!("info string {cause}"), "readyok".to_owned()]);
    }
    assert_eq!(replies(b"\xff\n"), ["info string there is no command \u{fffd}"]);
}
