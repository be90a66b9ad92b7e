//! CSA.

use saisho_rules::record::RecordFault;
use saisho_rules::shogi::{Handicap, START_SFEN};
use saisho_rules::{Outcome, Reason, Side};

use crate::{CSA, main_line, read, refusal, start, win};

const OPENING: &str = "V2.2\nPI\n+\n+7776FU\n-3334FU\n";

#[test]
fn ranks_may_have_lost_their_spaces() {
    let ranks = "P1-KY-KE-GI-KI-OU-KI-GI-KE-KY\nP2 * -HI *  *  *  *  * -KA * \nP3-FU-FU-FU-FU-FU-FU-FU-FU-FU\n\
                 P4 *  *  *  *  *  *  *  *  *\nP5 * * * * * * * * *\nP6*********\n\
                 P7+FU+FU+FU+FU+FU+FU+FU+FU+FU\nP8 * +KA * * * * * +HI *\nP9+KY+KE+GI+KI+OU+KI+GI+KE+KY\nP+\nP-\n+\n";
    assert_eq!(start(&read(ranks)), START_SFEN);
    assert_eq!(refusal(&ranks.replace("P6*********\n", "")).1, RecordFault::Diagram);
    assert_eq!(refusal(&ranks.replace("P6*", "P6")), (6, RecordFault::Diagram));
}

#[test]
fn a_handicap_lists_the_pieces_taken_off() {
    assert_eq!(start(&read("PI82HI22KA\n-\n-7162GI")), Handicap::TwoPiece.sfen());
    assert_eq!(refusal("V2\nPI82KA\n-"), (2, RecordFault::Diagram));
}

#[test]
fn commas_join_statements_but_may_stand_in_a_name() {
    let record = read("V2.2,N+Ito, Aiko,N-Ben,PI,$EVENT:Spring,round 2,+,+7776FU,T1,-3334FU,T2,%TORYO");
    assert_eq!(record.names, [Some("Ito, Aiko".to_owned()), Some("Ben".to_owned())]);
    assert_eq!(main_line(&record), "7g7f 3c3d");
}

#[test]
fn a_piece_is_named_as_it_ends() {
    assert_eq!(main_line(&read(&format!("{OPENING}+8822UM\n-8384FU\n+2211UM"))), "7g7f 3c3d 8h2b+ 8c8d 2b1a");
}

#[test]
fn endings_give_results() {
    let endings = [
        ("%TORYO\nT3\n'$END_TIME:2026/04/05 10:30:00", win(Side::White, Reason::Resignation)),
        ("%TIME_UP", win(Side::White, Reason::Time)),
        ("%-ILLEGAL_ACTION", win(Side::Black, Reason::Forfeit)),
        ("+8811UM\nT1\n%ILLEGAL_MOVE", win(Side::White, Reason::Forfeit)),
        ("%KACHI", win(Side::Black, Reason::Impasse)),
        ("%MAX_MOVES", Some(Outcome::Draw(Reason::MoveLimit))),
        ("%CHUDAN", Some(Outcome::Aborted)),
        ("'summary:time up:Aiko lose:Ben win", win(Side::White, Reason::Time)),
        ("'summary:abnormal:Aiko win:Ben lose", win(Side::Black, Reason::Forfeit)),
        ("%KACHI\n'summary:illegal kachi:Aiko lose:Ben win", win(Side::White, Reason::Forfeit)),
        ("%SENNICHITE\n'summary:sennichite:Aiko draw:Ben draw", Some(Outcome::Draw(Reason::Repetition))),
    ];
    for (ending, outcome) in endings {
        let record = read(&format!("{OPENING}{ending}"));
        assert_eq!((record.game.moves().len(), record.game.outcome()), (2, outcome), "{ending}");
    }
}

#[test]
fn a_damaged_record_is_refused_at_its_line() {
    assert_eq!(refusal(&CSA.replace("-3334FU\n", "")), (11, RecordFault::OutOfTurn(2)));
    assert_eq!(refusal(&CSA.replace("%TORYO", "%TOR")), (18, RecordFault::UnknownLine("%TOR".to_owned())));
    assert_eq!(refusal(&format!("{CSA}-8384FU")), (19, RecordFault::AfterResult));
    assert!(matches!(refusal(&CSA.replace("8822KA", "8822HI")), (12, RecordFault::BadMove { number: 3, .. })));
}
