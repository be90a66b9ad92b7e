//! Records as other programs save them, and as people paste them.

mod as_saved;
mod csa;
mod damage;
mod jkf;
mod kif;
mod limits;
mod pasted;
mod round_trip;
#[path = "../samples/mod.rs"]
mod samples;

use encoding_rs::{EUC_JP, SHIFT_JIS};
use saisho_rules::record::{self, Imported, RecordFault};
use saisho_rules::shogi::START_SFEN;
use saisho_rules::{Outcome, Reason, Side};

// One game in four formats.
const KIF: &str = include_str!("files/game.kifu");
const KI2: &str = include_str!("files/game.ki2u");
const CSA: &str = include_str!("files/game.csa");
const JKF: &str = include_str!("files/game.jkf");
const MAIN_LINE: &str = "7g7f 3c3d 8h2b 3a2b B*4e";

// One mating problem in two formats.
const KIF_PROBLEM: &str = include_str!("files/problem.kifu");
const CSA_PROBLEM: &str = include_str!("files/problem.csa");

const FILES: [&str; 6] = [KIF, KI2, CSA, JKF, KIF_PROBLEM, CSA_PROBLEM];

#[track_caller]
fn read(text: &str) -> Imported {
    record::import(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

#[track_caller]
fn refusal(text: &str) -> (usize, RecordFault) {
    let error = record::import(text).expect_err(text);
    (error.line, error.fault)
}

fn start(record: &Imported) -> &str {
    record.setup.sfen.as_deref().unwrap_or(START_SFEN)
}

fn main_line(record: &Imported) -> String {
    record.game.moves().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

/// Every line of play from the start to its end, in the order of the record.
fn lines(record: &Imported) -> Vec<String> {
    let nodes = &record.nodes;
    let line_to = |last: usize| {
        let way = std::iter::successors(Some(&nodes[last]), |node| Some(&nodes[node.parent?]));
        let mut moves: Vec<_> = way.filter_map(|node| Some(node.played?.to_string())).collect();
        moves.reverse();
        moves.join(" ")
    };
    (0..nodes.len()).filter(|&index| nodes.iter().all(|node| node.parent != Some(index))).map(line_to).collect()
}

fn win(side: Side, reason: Reason) -> Option<Outcome> {
    Some(Outcome::Win(side, reason))
}

#[track_caller]
fn assert_same(found: &Imported, wanted: &Imported) {
    assert_eq!((&found.setup, &found.names, &found.nodes), (&wanted.setup, &wanted.names, &wanted.nodes));
    assert_eq!(found.game.outcome(), wanted.game.outcome());
}

#[test]
fn every_format_gives_the_same_game() {
    for text in [KIF, KI2, CSA, JKF] {
        let record = read(text);
        assert_eq!((start(&record), main_line(&record).as_str()), (START_SFEN, MAIN_LINE));
        assert_eq!(record.names, [Some("愛子 三段".to_owned()), Some("勉".to_owned())]);
        assert_eq!(record.game.outcome(), win(Side::Black, Reason::Resignation));
        let comments: Vec<_> = record.nodes[..6].iter().map(|node| node.comment.as_str()).collect();
        assert_eq!(comments, ["定例会の一局", "", "", "成り忘れ。\n\n痛い。", "", ""]);
    }
}

#[test]
fn variations_are_kept() {
    for text in [KIF, KI2, JKF] {
        assert_eq!(lines(&read(text)), [MAIN_LINE, "7g7f 3c3d 2g2f", "7g7f 8c8d 7i6h"]);
    }
}

#[test]
fn a_problem_has_one_king_and_the_rest_in_hand() {
    for text in [KIF_PROBLEM, CSA_PROBLEM] {
        let record = read(text);
        assert_eq!(start(&record), "4k3+l/9/5+S3/9/9/9/9/9/+R7+N b G11Pr2b3g3s3n3l7p 1");
        assert!(record.setup.problem);
        assert_eq!(main_line(&record), "G*5b");
        assert_eq!(record.game.outcome(), win(Side::Black, Reason::Checkmate));
    }
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    for text in FILES {
        let windows = text.replace('\n', "\r\n");
        let shift_jis = SHIFT_JIS.encode(&windows).0;
        let marked = format!("\u{feff}{windows}");
        let files = [
            shift_jis.to_vec(),
            [&shift_jis, &b"\x1a"[..]].concat(),
            [&shift_jis, &b"\0\0"[..]].concat(),
            EUC_JP.encode(text).0.to_vec(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            text.trim_end().into(),
        ];
        for bytes in files {
            assert_same(&read(&record::decode(&bytes)), &read(text));
        }
    }
}

#[test]
fn other_texts_are_no_records() {
    for text in ["", " \n", "hello", "name,score\nAiko,3\n", "# Notes\nBring a clock.", "先手：愛子", "'tis a game"]
    {
        assert_eq!(refusal(text), (1, RecordFault::UnknownFormat), "{text}");
    }
}
