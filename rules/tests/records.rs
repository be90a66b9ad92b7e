//! Plain-text records: they read back whole, or not at all.

mod samples;

use saisho_rules::record::{self, RecordFault};
use saisho_rules::{Game, GameKind, Reason, Setup};

const NAMES: [&str; 2] = ["Aiko\r\nResult: aborted\u{2028}1 7g7f", "```\0"];

fn all_games(count: usize, longest: usize) -> impl Iterator<Item = (Game, String)> {
    GameKind::ALL.iter().flat_map(move |&kind| samples::games(kind, count, longest)).map(|game| {
        let text = record::write(&game, NAMES);
        (game, text)
    })
}

#[track_caller]
fn assert_reads_as(text: &str, game: &Game) {
    let read = record::read(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!((read.setup(), read.moves(), read.outcome()), (game.setup(), game.moves(), game.outcome()), "{text}");
}

/// The example in the docs, which also pins the format and its checksum.
fn example() -> &'static str {
    include_str!("../../docs/records.md").split("```").nth(1).unwrap().strip_prefix("text\n").unwrap()
}

#[test]
fn the_documented_example_is_what_is_written() {
    assert_eq!(record::write(&record::read(example()).unwrap(), ["Aiko", "Ben"]), example());
}

#[test]
fn every_game_and_every_ending_reads_back() {
    let mut unseen = Reason::ALL.to_vec();
    for (game, text) in all_games(64, 200) {
        assert_reads_as(&text, &game);
        unseen.retain(|&reason| game.outcome().and_then(|end| end.reason()) != Some(reason));
    }
    assert_eq!(unseen, []);
}

#[test]
fn every_prefix_is_refused() {
    for (_, text) in all_games(8, 12) {
        for (cut, _) in text.trim_end().char_indices() {
            assert!(record::read(&text[..cut]).is_err(), "{}", &text[..cut]);
        }
    }
}

#[test]
fn a_lost_or_doubled_line_is_refused() {
    for (_, text) in all_games(8, 30) {
        let lines: Vec<_> = text.lines().collect();
        for index in 0..lines.len() {
            let lost = [&lines[..index], &lines[index + 1..]].concat().join("\n");
            let line = record::read(&lost).unwrap_err().line;
            assert!(line == index + 1 || line == lines.len() - 1, "line {line} of\n{lost}");
            assert!(record::read(&[&lines[..=index], &lines[index..]].concat().join("\n")).is_err(), "{text}");
        }
    }
}

#[test]
fn a_changed_character_never_gives_another_game() {
    for (game, text) in all_games(4, 6) {
        for (at, old) in text.char_indices() {
            for new in ["", "2", "歩", "\n", &old.to_uppercase().to_string(), &old.to_lowercase().to_string()] {
                let changed = [&text[..at], new, &text[at + old.len_utf8()..]].concat();
                if record::read(&changed).is_ok() {
                    assert_reads_as(&changed, &game);
                }
            }
        }
    }
}

#[test]
fn editors_and_chats_do_no_harm() {
    fn widen(c: char) -> char {
        if c.is_ascii_graphic() { char::from_u32(u32::from(c) + 0xfee0).unwrap() } else { c }
    }
    let trips: [fn(&str) -> String; 14] = [
        |text| text.lines().map(|line| format!("\u{1b}[1;31m{line}\u{1b}[0m\n")).collect(),
        |text| format!("\u{feff}{}\u{1a}", text.replace('\n', "\r\n")),
        |text| text.replace('\n', "\r"),
        |text| text.replace('\n', " \n\n\t"),
        |text| format!("Aiko, today:\n```text\n{text}```\n"),
        |text| format!("```{}```", text.trim_end()),
        |text| format!("“{}”", text.trim_end()),
        |text| format!("> {}", text.replace('\n', "\n> ")),
        |text| text.chars().map(widen).collect(),
        |text| text.replace(' ', "\u{a0}").replace('-', "–"),
        |text| text.replace('*', ""),
        |text| text.replace('*', "\\*").replace('+', "\\+").replace('-', "\\-").replace('\n', "\\\n"),
        |text| text.lines().map(|line| format!("**{line}**\n")).collect(),
        |text| text.replace("\n1 ", "\n1. ").replace("\n2 ", "\n2)"),
    ];
    for (game, text) in all_games(8, 150) {
        for trip in trips {
            assert_reads_as(&trip(&text), &game);
        }
        for recased in [text.to_lowercase(), text.to_uppercase()] {
            match game.setup().sfen {
                None => assert_reads_as(&recased, &game),
                Some(_) => assert_eq!(record::read(&recased).unwrap_err().fault, RecordFault::SfenCase),
            }
        }
    }
}

#[test]
fn an_error_names_its_line_and_cause() {
    let cases = [
        ("record 1", "record 2", "line 1: the record is of version 2"),
        ("Saisho record 1", "Hello", "line 1: this is not a game record"),
        (
            "Game: shogi",
            "\r\nGame: chess",
            "line 5: `Game:` must be followed by saisho, bushi, void or shogi, not `chess`",
        ),
        ("usual", "9/9 b", "line 5: an SFEN's board has 9 ranks"),
        ("2 3c3d", "2 3c3e", "line 7: move 2 is refused"),
        ("2 3c3d\n", "", "line 7: move 2 or the `Result:` line"),
        ("5 B*4e\n", "", "line 11: the record should have 5 moves, but has 4"),
        ("B*4e", "B*5e", "line 12: the checksum does not fit"),
        ("black wins", "white wins", "line 12: the checksum does not fit"),
        ("resignation", "checkmate", "line 11: the result is given as `black wins by checkmate`, but"),
        ("resignation", "impasse", "line 11: the result is given as `black wins by impasse`, but"),
    ];
    for (old, new, expected) in cases {
        let message = record::read(&example().replace(old, new)).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
    assert_eq!(record::read(&example().repeat(2)).unwrap_err().fault, RecordFault::AfterEnd);
}

#[test]
fn a_result_on_the_board_cannot_be_overruled() {
    let game = Game::replay(&Setup::new(GameKind::Saisho), ["*2w", "front", "left"]).unwrap();
    for stated in ["running", "aborted", "white wins by checkmate", "black wins by time"] {
        let text = record::write(&game, NAMES).replace("black wins by checkmate", stated);
        assert!(matches!(record::read(&text).unwrap_err().fault, RecordFault::Contradiction { .. }), "{stated}");
    }
}
