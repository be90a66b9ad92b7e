//! Compares what Discord saw with what the database holds.

use std::collections::{BTreeMap, BTreeSet};

use saisho_rules::{Game, Side};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};

use super::Tally;
use super::shown::{Board, Telling, telling, telling_in_race};
use super::stored::{Standing, StoredGame};
use super::tournaments::StoredTournament;

/// A move that a player sent, on seeing the board with `after` moves.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct SentMove {
    pub game: i64,
    pub after: usize,
    pub notation: String,
}

#[derive(Clone)]
pub struct Evidence {
    /// Every board that was posted or edited in, including those overwritten since.
    pub boards: Vec<Board>,
    /// Every attempt to answer an interaction, as its path and its text.
    pub answers: BTreeSet<(String, String)>,
    /// The channels where the bot got a 403, or was told that it may not post.
    pub forbidden_channels: BTreeSet<u64>,
    pub sent_moves: Vec<SentMove>,
    pub expired: BTreeSet<i64>,
    pub games: Vec<StoredGame>,
    /// The totals for all time, and for a period that reaches back to the first game.
    pub scores: [BTreeMap<Standing, [i64; 6]>; 2],
    pub ratings: BTreeMap<Standing, [f64; 3]>,
    pub damage: Vec<String>,
    pub tournaments: Vec<StoredTournament>,
    /// What the scripts' steps should have stored or shown, and have not.
    pub script_faults: Vec<String>,
}

#[derive(Default)]
pub struct Report {
    pub findings: Vec<String>,
    pub tally: Tally,
}

pub fn audit(evidence: &Evidence) -> Report {
    let mut report = Report::default();
    report.findings.extend(evidence.damage.iter().map(|damage| format!("damaged: {damage}")));
    report.findings.extend(evidence.script_faults.iter().map(|fault| format!("a script went wrong: {fault}")));
    let sent: BTreeSet<&SentMove> = evidence.sent_moves.iter().collect();
    let mut boards: BTreeMap<i64, Vec<&Board>> = BTreeMap::new();
    evidence.boards.iter().for_each(|board| boards.entry(board.game).or_default().push(board));
    for game in &evidence.games {
        let mut boards = boards.remove(&game.id).unwrap_or_default();
        let Some(tellings) = tellings(game) else {
            report.findings.push(format!("illegal moves: {game:?}"));
            continue;
        };
        report.tally.add(&format!("games of {}", game.setup.kind), 1);
        report.tally.add("games that were races", game.is_race.into());
        report.tally.add("games against the computer", game.has_computer().into());
        report.shown_moves_are_stored(game, &tellings, &boards);
        report.no_board_replaced_a_later_one(&boards);
        boards.retain(|board| board.is_whole);
        report.stored_moves_were_shown(game, &tellings, &boards, evidence);
        report.stored_moves_were_sent(game, &sent);
        report.it_ended_once(game, &boards, evidence);
    }
    report.findings.extend(boards.keys().map(|game| format!("shown but not stored: game {game}")));
    report.interactions_acted_once(evidence);
    report.uncounted_games_have_a_reason(evidence);
    report.scores_add_up(evidence);
    report.ratings_add_up(evidence);
    report.tournaments_are_whole(evidence);
    report
}

/// How a board should describe each stored move. `None` if the moves are not a legal game.
fn tellings(stored: &StoredGame) -> Option<Vec<Telling>> {
    let mut game = Game::new(&stored.setup).ok()?;
    let tell = |notation: &String| {
        let played = game.read_move(notation).ok()?;
        let computer = Side::BOTH.into_iter().find(|side| stored.players[side.index()].is_none());
        let told = if stored.is_race { telling_in_race(&game, played) } else { telling(&game, played, computer) };
        game.play(played).ok().map(|()| told)
    };
    stored.moves.iter().map(tell).collect()
}

fn outcome_for(game: &StoredGame, side: Side) -> Outcomes {
    match game.outcome.as_ref().and_then(|outcome| Side::from_name(outcome.split(' ').next()?)) {
        Some(winner) if winner == side => Outcomes::WIN,
        Some(_) => Outcomes::LOSS,
        None => Outcomes::DRAW,
    }
}

fn standing(game: &StoredGame, side: Side) -> Standing {
    (game.community, game.setup.kind.name().to_owned(), game.players[side.index()].unwrap())
}

/// The finished games that count. All are rated, since the players ask for no other kind.
fn on_record(evidence: &Evidence) -> impl Iterator<Item = &StoredGame> {
    evidence.games.iter().filter(|game| game.outcome.is_some() && !game.has_computer() && game.uncounted.is_none())
}

impl Report {
    fn shown_moves_are_stored(&mut self, game: &StoredGame, tellings: &[Telling], boards: &[&Board]) {
        let ended_off_the_board = game.ended_by("time") || game.ended_by("resignation");
        for board in boards {
            let tells = |number: usize| tellings.get(number - 1).is_some_and(|told| told.is_on(board));
            let agrees = match board.moves {
                0 if game.is_race => {
                    board.is_final && game.outcome.is_some() && (ended_off_the_board || !board.is_whole)
                }
                moves if board.is_final && (game.outcome.is_none() || moves != tellings.len()) => false,
                _ if board.is_final && ended_off_the_board => true,
                0 => true,
                // Only the picture's description has the moves of a race.
                moves if game.is_race && !board.is_whole => moves <= tellings.len(),
                moves => tells(moves) && board.recap.iter().all(|(number, _)| tells(*number)),
            };
            if !agrees || board.channel != game.channel {
                self.findings.push(format!("shown but not stored: {board:?} in {game:?}"));
            }
        }
        let boards: Vec<&Board> = boards.iter().copied().filter(|board| board.is_whole).collect();
        let distinct: BTreeSet<_> = boards.iter().map(|board| (board.moves, board.is_final)).collect();
        self.tally.add("boards shown", boards.len());
        self.tally.add("boards shown that were repeats", boards.len() - distinct.len());
    }

    /// The players ask for no takeback, so a message only ever goes forward.
    fn no_board_replaced_a_later_one(&mut self, boards: &[&Board]) {
        let mut showing: BTreeMap<u64, &Board> = BTreeMap::new();
        for &board in boards {
            let replaced = showing.insert(board.message, board);
            if let Some(later) = replaced.filter(|it| (it.is_final, it.moves) > (board.is_final, board.moves)) {
                self.findings.push(format!("an older board replaced a newer one: {board:?} over {later:?}"));
            }
        }
    }

    fn stored_moves_were_shown(
        &mut self,
        game: &StoredGame,
        tellings: &[Telling],
        boards: &[&Board],
        evidence: &Evidence,
    ) {
        let is_told = |at: usize| {
            let told = tellings.get(at);
            // A race's board tells several moves, each with its number.
            let may_tell = |board: &Board| game.is_race || board.moves == at + 1;
            boards.iter().any(|board| may_tell(board) && told.is_some_and(|told| told.is_on(board)))
        };
        // Where it may not post, the bot keeps only the latest board. The computer does not wait for one.
        let may_be_overtaken =
            |at: usize| game.players[(at + 1) % 2].is_none() && evidence.forbidden_channels.contains(&game.channel);
        self.tally.add("moves stored", tellings.len());
        for at in 0..tellings.len() {
            if is_told(at) {
                self.tally.add("moves told on a board", 1);
                self.tally.add("moves that the bot made for a player in a race", (!game.was_chosen(at)).into());
            } else if may_be_overtaken(at) && is_told(at + 1) {
                self.tally.add("moves seen only on the computer's next board, after a 403", 1);
            } else {
                self.findings.push(format!("stored but not shown: move {} in {game:?}", at + 1));
            }
        }
    }

    /// This catches a move that was played twice, since nobody sent it for the second position.
    fn stored_moves_were_sent(&mut self, game: &StoredGame, sent: &BTreeSet<&SentMove>) {
        for (after, notation) in game.moves.iter().cloned().enumerate() {
            let is_by_person = game.players[after % 2].is_some() && game.was_chosen(after);
            if is_by_person && !sent.contains(&SentMove { game: game.id, after, notation }) {
                self.findings.push(format!("stored but not sent: move {} in {game:?}", after + 1));
            }
        }
    }

    fn it_ended_once(&mut self, game: &StoredGame, boards: &[&Board], evidence: &Evidence) {
        // A board that is sent again has the same words. A result that is settled again has other ratings.
        let finals: Vec<&Board> = boards.iter().copied().filter(|board| board.is_final).collect();
        let endings: BTreeSet<&str> = finals
            .iter()
            .map(|board| &*finals.iter().find(|other| board.is_in_words(other)).unwrap_or(board).text)
            .collect();
        if endings.len() != usize::from(game.outcome.is_some()) {
            self.findings.push(format!("not one ending: {endings:?} in {game:?}"));
        }
        let Some(outcome) = &game.outcome else { return };
        let on_time = format!("{} time", Side::BOTH[game.moves.len() % 2].opponent());
        let is_expired = evidence.expired.contains(&game.id);
        let is_told_so = endings.iter().any(|ending| ending.contains("ran out of time"));
        if [*outcome == on_time, game.ended_by("time"), is_told_so] != [is_expired; 3] {
            self.findings.push(format!("wrong time-out: {endings:?} in {game:?}"));
        }
        self.tally.add("games finished", 1);
        self.tally.add("games finished on time", is_expired.into());
    }

    /// Discord takes only the first answer, but a second attempt in other words shows that the bot acted again.
    fn interactions_acted_once(&mut self, evidence: &Evidence) {
        let mut answered = BTreeSet::new();
        for (path, text) in evidence.answers.iter().filter(|(_, text)| !text.contains("I am busy")) {
            if !answered.insert(path) {
                self.findings.push(format!("acted on twice: {path}, {text}"));
            }
        }
    }

    fn uncounted_games_have_a_reason(&mut self, evidence: &Evidence) {
        let winner = |game: &StoredGame| {
            let side = Side::BOTH.into_iter().find(|&side| outcome_for(game, side) == Outcomes::WIN);
            side.map(|side| standing(game, side))
        };
        let pair = |game: &StoredGame| (game.community, BTreeSet::from(game.players));
        for game in &evidence.games {
            let is_same_win = |other: &StoredGame| {
                (&other.setup, &other.moves) == (&game.setup, &game.moves) && winner(other) == winner(game)
            };
            let has_reason = match game.uncounted.as_deref() {
                None => continue,
                Some("unplayed") => !game.has_begun(),
                Some("repeat") => on_record(evidence).any(is_same_win),
                Some("daily-limit") => evidence.games.iter().filter(|other| pair(other) == pair(game)).count() > 10,
                Some(_) => false,
            };
            if !has_reason {
                self.findings.push(format!("left off the record: {game:?}"));
            }
        }
    }

    fn scores_add_up(&mut self, evidence: &Evidence) {
        let mut recount: BTreeMap<Standing, [i64; 6]> = BTreeMap::new();
        for game in on_record(evidence) {
            let checks = game.replay().and_then(|game| game.checks()).unwrap_or_default();
            for side in Side::BOTH {
                let outcome = outcome_for(game, side);
                let won = outcome == Outcomes::WIN;
                let score = [
                    1,
                    won.into(),
                    (outcome == Outcomes::DRAW).into(),
                    (won && (game.ended_by("checkmate") || game.ended_by("no-move"))).into(),
                    (won && game.is_check_win_of(side)).into(),
                    i64::from(checks[side.index()]),
                ];
                let total = recount.entry(standing(game, side)).or_default();
                *total = std::array::from_fn(|at| total[at] + score[at]);
            }
        }
        for stored in evidence.scores.iter().filter(|stored| **stored != recount) {
            self.findings.push(format!("wrong scores: {stored:?}, where the games give {recount:?}"));
        }
    }

    fn ratings_add_up(&mut self, evidence: &Evidence) {
        let mut games: Vec<&StoredGame> = on_record(evidence).collect();
        games.sort_by_key(|game| game.rated_as);
        let mut recount: BTreeMap<Standing, Glicko2Rating> = BTreeMap::new();
        for game in &games {
            let before = Side::BOTH.map(|side| recount.get(&standing(game, side)).copied().unwrap_or_default());
            let ending = evidence.boards.iter().find(|board| board.game == game.id && board.is_final);
            for side in Side::BOTH {
                let mine = before[side.index()];
                let result = (before[side.opponent().index()], outcome_for(game, side));
                let after = glicko2_rating_period(&mine, &[result], &Glicko2Config::new());
                let change =
                    format!(" {} ({:+})", after.rating.round(), (after.rating.round() - mine.rating.round()) as i64);
                // A question mark only says that a rating is provisional.
                if !ending.is_some_and(|ending| ending.text.replace('?', "").contains(&change)) {
                    self.findings.push(format!("wrong rating shown: {ending:?} should have{change}"));
                }
                recount.insert(standing(game, side), after);
            }
        }
        let recount: BTreeMap<Standing, [f64; 3]> =
            recount.into_iter().map(|(who, it)| (who, [it.rating, it.deviation, it.volatility])).collect();
        if recount != evidence.ratings {
            self.findings.push(format!("wrong ratings: {:?}, where the games give {recount:?}", evidence.ratings));
        }
        self.tally.add("games finished and rated", games.len());
    }
}
