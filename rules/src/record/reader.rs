//! Reads the plain-text record.

use super::lines::{self, Line};
use super::writer::{checksum, result};
use super::{RecordError, RecordFault, VERSION};
use crate::input::{compact_lowercase, excerpt};
use crate::{Game, GameKind, Outcome, Reason, Setup, SetupError, Side};

/// Reads a record made by [`write`](super::write), even if an editor or a chat has since changed its spacing or markup.
///
/// It returns the whole game or an error, never a partial game.
pub fn read(text: &str) -> Result<Game, RecordError> {
    let lines = lines::split(text);
    let mut reader = Reader::after_version(&lines)?;
    reader.field("Black")?;
    reader.field("White")?;
    let mut game = reader.start()?;
    reader.moves(&mut game)?;
    reader.result(&mut game)?;
    reader.end(&game)?;
    Ok(game)
}

struct Reader<'a> {
    /// The line that was read last.
    line: &'a Line,
    rest: &'a [Line],
}

impl<'a> Reader<'a> {
    /// Skips whatever comes before the record, such as the head of a chat message.
    fn after_version(lines: &'a [Line]) -> Result<Self, RecordError> {
        for (index, line) in lines.iter().enumerate() {
            match line.version() {
                Some(VERSION) => return Ok(Self { line, rest: &lines[index + 1..] }),
                Some(other) => return Err(line.error(RecordFault::Version(other))),
                None => {}
            }
        }
        let is_kif = |line: &&Line| ["#KIF", "手合割:", "手数--"].iter().any(|mark| line.text.starts_with(mark));
        let no_record = RecordError { line: 1, fault: RecordFault::NotARecord };
        Err(lines.iter().find(is_kif).map_or(no_record, |line| line.error(RecordFault::Kif)))
    }

    /// Moves to the next line. If there is none, the error names `expected` as the missing label.
    fn advance(&mut self, expected: &'static str) -> Result<&'a Line, RecordError> {
        (self.line, self.rest) =
            self.rest.split_first().ok_or_else(|| self.line.error(RecordFault::CutShort(expected)))?;
        Ok(self.line)
    }

    fn field(&mut self, label: &'static str) -> Result<&'a str, RecordError> {
        let line = self.advance(label)?;
        line.value_of(label).ok_or_else(|| line.error(RecordFault::MissingLine(label)))
    }

    /// Reads a field, and parses its value in lower case without spaces. `form` describes the valid values for the
    /// error.
    fn value<T>(
        &mut self,
        label: &'static str,
        form: &'static str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, RecordError> {
        let text = self.field(label)?;
        let fault = || RecordFault::Value { label, form, found: excerpt(text) };
        parse(&compact_lowercase(text)).ok_or_else(|| self.line.error(fault()))
    }

    /// Reads the settings. Each is validated as it is read, so that an error points to the right line.
    fn start(&mut self) -> Result<Game, RecordError> {
        let setup = Setup::new(self.value("Game", "saisho, bushi, void or shogi", GameKind::from_name)?);
        match setup.kind {
            GameKind::Saisho | GameKind::Bushi => self.start_cubes(setup),
            GameKind::Void | GameKind::Shogi => self.start_shogi(setup),
        }
    }

    fn start_shogi(&mut self, mut setup: Setup) -> Result<Game, RecordError> {
        let sfen = self.field("Start")?;
        setup.sfen = (compact_lowercase(sfen) != "usual").then(|| sfen.to_owned());
        Game::new(&setup).map_err(|error| self.line.error(sfen_fault(sfen, error)))
    }

    fn start_cubes(&mut self, mut setup: Setup) -> Result<Game, RecordError> {
        setup.cube = Some(self.field("Cube")?.parse().map_err(|error| self.line.error(RecordFault::Cube(error)))?);
        self.game(&setup)?;
        if setup.kind.counts_checks() {
            setup.length = Some(self.value("Length", "a number of moves", |text| text.parse().ok())?);
            self.game(&setup)?;
        }
        setup.fog = self.value("Fog", "yes or no", |text| matches!(text, "yes" | "no").then_some(text == "yes"))?;
        self.game(&setup)
    }

    fn game(&self, setup: &Setup) -> Result<Game, RecordError> {
        Game::new(setup).map_err(|error| self.line.error(error))
    }

    fn moves(&mut self, game: &mut Game) -> Result<(), RecordError> {
        while self.rest.first().is_none_or(|line| line.value_of("Result").is_none()) {
            let line = self.advance("Result")?;
            let number = game.moves().len() + 1;
            let (_, text) = (line.text.split_once(|c: char| c.is_whitespace() || matches!(c, '.' | ')')))
                .filter(|(written, _)| written.parse() == Ok(number))
                .ok_or_else(|| line.error(RecordFault::MissingMove(number)))?;
            game.read_move(&restore_move(text))
                .and_then(|found| game.play(found))
                .map_err(|error| line.error(RecordFault::Move(number, error)))?;
        }
        Ok(())
    }

    fn result(&mut self, game: &mut Game) -> Result<(), RecordError> {
        let form = "running, aborted, or a result such as `black wins by resignation` or `draw by agreement`";
        let stated = self.value("Result", form, read_result)?;
        let played = game.outcome();
        match stated {
            Some(
                outcome @ (Outcome::Aborted
                | Outcome::Win(_, Reason::Resignation | Reason::Time | Reason::Forfeit)
                | Outcome::Draw(Reason::Agreement | Reason::MoveLimit)),
            ) => game.conclude(outcome),
            // An invalid declaration leaves the game running, which the comparison below reports.
            Some(Outcome::Win(_, Reason::Impasse)) => drop(game.enter("declare")),
            _ => {}
        }
        if game.outcome() == stated {
            return Ok(());
        }
        Err(self.line.error(RecordFault::Contradiction { stated: result(stated), played: result(played) }))
    }

    fn end(&mut self, game: &Game) -> Result<(), RecordError> {
        let (stated, sum) = self.value("End", "the count of moves, and a checksum of 8 digits", read_end)?;
        let found = game.moves().len();
        if stated != found {
            return Err(self.line.error(RecordFault::MoveCount { stated, found }));
        }
        if sum != checksum(game) {
            return Err(self.line.error(RecordFault::Checksum));
        }
        self.rest.first().map_or(Ok(()), |line| Err(line.error(RecordFault::AfterEnd)))
    }
}

fn sfen_fault(sfen: &str, error: SetupError) -> RecordFault {
    let board = sfen.split_whitespace().next().unwrap_or_default();
    let has_one_case = board == board.to_lowercase() || board == board.to_uppercase();
    if has_one_case && board.matches(['k', 'K']).count() == 2 { RecordFault::SfenCase } else { error.into() }
}

/// Restores the asterisk of a shogi drop, which was removed as markup. `G5e` would otherwise be read as a board move.
fn restore_move(text: &str) -> String {
    let text = compact_lowercase(text.trim_start_matches(['.', ')', ' ']));
    match text.as_bytes() {
        &[piece @ b'a'..=b'z', b'1'..=b'9', _] => format!("{}*{}", char::from(piece).to_ascii_uppercase(), &text[1..]),
        _ => text,
    }
}

/// The inverse of [`result`], for text in lower case without spaces.
fn read_result(text: &str) -> Option<Option<Outcome>> {
    let for_reason =
        |&reason| [Outcome::Win(Side::Black, reason), Outcome::Win(Side::White, reason), Outcome::Draw(reason)];
    let mut outcomes = Reason::ALL.iter().flat_map(for_reason).map(Some).chain([Some(Outcome::Aborted), None]);
    outcomes.find(|&outcome| compact_lowercase(&result(outcome)) == text)
}

/// Reads the number of moves and the checksum, from text in lower case without spaces.
fn read_end(text: &str) -> Option<(usize, String)> {
    let (count, sum) = text.split_once("checksum")?;
    let count = count.strip_suffix("moves").or_else(|| count.strip_suffix("move"))?.parse().ok()?;
    (sum.len() == 8).then(|| (count, sum.to_owned()))
}
