//! JKF.

use saisho_rules::record::RecordFault;
use saisho_rules::shogi::Handicap;
use serde_json::json;

use crate::{JKF, main_line, read, refusal, start};

#[test]
fn a_preset_names_a_handicap() {
    let record = |preset| json!({"header": {}, "initial": {"preset": preset}, "moves": [{}]}).to_string();
    let presets = ["KY", "KA", "HI", "HIKY", "2", "4", "6", "8", "10"];
    for (preset, handicap) in presets.into_iter().zip(Handicap::ALL) {
        assert_eq!(start(&read(&record(preset))), handicap.sfen());
    }
    assert_eq!(refusal(&record("OTHER")), (1, RecordFault::UnknownHandicap("OTHER".to_owned())));
}

#[test]
fn a_board_is_listed_by_file() {
    let mut board = vec![vec![json!({}); 9]; 9];
    board[0][1] = json!({"color": 1, "kind": "OU"});
    board[8][2] = json!({"color": 0, "kind": "TO"});
    let hands = json!([{"FU": 0, "undefined": -1}, {"KI": 2}]);
    let initial = json!({"preset": "OTHER", "data": {"color": 1, "board": board, "hands": hands}});
    assert_eq!(start(&read(&json!({"initial": initial, "moves": []}).to_string())), "9/8k/+P8/9/9/9/9/9/9 w 2g 1");
}

#[test]
fn a_letter_tells_like_pieces_apart() {
    let record = |relative| json!({"moves": [{"move": {"to": {"x": 5, "y": 8}, "piece": "KI", "relative": relative}}]});
    assert_eq!(main_line(&read(&record("L").to_string())), "6i5h");
    assert_eq!(main_line(&read(&record("R").to_string())), "4i5h");
}

#[test]
fn a_damaged_record_is_refused_at_its_line() {
    assert!(matches!(refusal(&JKF.replace(r#""y":8"#, r#""y":5"#)), (5, RecordFault::BadMove { number: 3, .. })));
    assert!(matches!(refusal(&JKF.replace(r#""x":4"#, r#""x":"4""#)), (9, RecordFault::Json(_))));
    assert!(matches!(refusal(JKF.trim_end().trim_end_matches(['}', ']'])), (10, RecordFault::Json(_))));
    assert!(matches!(refusal(r#"{"name": "Aiko"}"#), (1, RecordFault::Json(_))));
}
