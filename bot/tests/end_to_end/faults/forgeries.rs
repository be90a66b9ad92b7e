//! Proves that the audit can fail: each fault is forged into a clean run's evidence, and must be found.

use super::audit::{Evidence, audit};
use super::shown::Board;
use super::stored::StoredGame;

/// Alters the evidence about the game at an index, which is rated and is no race.
type Forgery = fn(&mut Evidence, usize);

const FORGERIES: &[(&str, Forgery)] = &[
    ("shown but not stored", |evidence, at| drop(evidence.games[at].moves.pop())),
    ("shown but not stored", |evidence, at| drop(evidence.games.remove(at))),
    ("shown but not stored", |evidence, at| {
        let id = evidence.games[at].id;
        let board = evidence.boards.iter_mut().find(|board| (board.game, board.moves) == (id, 1)).unwrap();
        board.text = "ann (Black) did something else.".to_owned();
    }),
    ("stored but not shown", |evidence, at| {
        let StoredGame { id, channel, .. } = evidence.games[at];
        // Between people, not even a 403 excuses it.
        evidence.forbidden_channels.insert(channel);
        evidence.boards.retain(|board| (board.game, board.moves) != (id, 1));
    }),
    ("stored but not sent", |evidence, at| {
        let id = evidence.games[at].id;
        evidence.sent_moves.retain(|sent| (sent.game, sent.after) != (id, 0));
    }),
    ("shown but not stored", |evidence, _| {
        let running = evidence.boards.iter_mut().filter(|board| !board.is_final);
        let (_, deed) = running.flat_map(|board| &mut board.recap).find(|(_, deed)| deed.contains("forced")).unwrap();
        *deed = deed.replace(", forced", "");
    }),
    ("stored but not shown", |evidence, _| {
        let race = rated_race(evidence);
        evidence.boards.retain(|board| board.game != race || board.recap.iter().all(|(number, _)| *number != 2));
    }),
    ("stored but not sent", |evidence, _| {
        let race = rated_race(evidence);
        evidence.sent_moves.retain(|sent| sent.game != race);
    }),
    ("an older board replaced a newer one", |evidence, at| {
        let id = evidence.games[at].id;
        let after = |moves| evidence.boards.iter().find(|board| (board.game, board.moves) == (id, moves)).unwrap();
        let late = Board { message: after(2).message, ..after(1).clone() };
        evidence.boards.push(late);
    }),
    ("illegal moves", |evidence, at| evidence.games[at].moves.push("1a1a".to_owned())),
    ("acted on twice", |evidence, _| {
        let path = evidence.answers.first().unwrap().0.clone();
        evidence.answers.extend(["Played.", "It is not your turn."].map(|text| (path.clone(), text.to_owned())));
    }),
    ("not one ending", |evidence, _| {
        let mut again = evidence.boards.iter().find(|board| board.is_final && board.is_whole).unwrap().clone();
        again.text.push_str("Ratings: ann 1700 (+38).");
        evidence.boards.push(again);
    }),
    ("not one ending", |evidence, _| {
        let again = ending_in_words(evidence);
        evidence.boards.push(Board { text: again.text.replacen('\n', "\nIt is a draw.\n", 1), ..again });
    }),
    ("not one ending", |evidence, _| {
        let again = ending_in_words(evidence);
        evidence.boards.push(Board { text: format!("{}\nRatings: ann 1700 (+38).", again.text), ..again });
    }),
    ("wrong time-out", |evidence, _| evidence.expired.clear()),
    ("wrong scores", |evidence, _| evidence.scores[0].values_mut().next().unwrap()[0] += 1),
    ("wrong scores", |evidence, _| evidence.scores[1].values_mut().next().unwrap()[1] += 1),
    ("wrong ratings", |evidence, _| evidence.ratings.values_mut().next().unwrap()[0] += 0.1),
    ("wrong rating shown", |evidence, _| {
        evidence.boards.iter_mut().for_each(|board| board.text = board.text.replace("(+", "(+1"));
    }),
    ("a tournament's game is doubled", |evidence, _| drop(evidence.tournaments[0].pairings.pop())),
    ("a tournament's game is lost", |evidence, _| evidence.tournaments[0].pairings[0].game = None),
    ("a tournament went wrong", |evidence, _| evidence.tournaments[0].state = "running".to_owned()),
    ("a tournament went wrong", |evidence, _| evidence.tournaments[0].has_podium = false),
    ("damaged", |evidence, _| evidence.damage.push("row 1 missing from index".to_owned())),
];

fn rated_race(evidence: &Evidence) -> i64 {
    evidence.games.iter().find(|game| game.is_race && game.rated_as.is_some()).unwrap().id
}

/// A last board that was shown with its picture, as it would be if Discord had refused that.
fn ending_in_words(evidence: &Evidence) -> Board {
    let mut endings = evidence.boards.iter().filter(|board| board.is_final && board.is_whole);
    let (board, alt) = endings.find_map(|board| Some((board, board.alt_text.as_ref()?))).unwrap();
    let description = alt.split_once(". ").unwrap().1;
    Board { text: format!("{}\n{description}", board.text), alt_text: None, ..board.clone() }
}

/// A board that went out as text just before a kill may be sent again with its picture. That is no fault.
pub fn assert_a_repeat_in_words_passes(clean: &Evidence) {
    let mut repeated = clean.clone();
    repeated.boards.push(ending_in_words(clean));
    assert_eq!(audit(&repeated).findings, Vec::<String>::new());
}

pub fn assert_each_is_found(clean: &Evidence) {
    let at = clean.games.iter().position(|game| game.rated_as.is_some() && !game.is_race).unwrap();
    for (expected, forge) in FORGERIES {
        let mut forged = clean.clone();
        forge(&mut forged, at);
        let findings = audit(&forged).findings;
        assert!(findings.iter().any(|finding| finding.starts_with(expected)), "no {expected:?} in {findings:#?}");
    }
}
