//! The types that an option can have, and how each is read and written.

use std::slice::Iter;

use saisho_engine::Level;
use saisho_rules::cube::Roll;
use saisho_rules::shogi::Handicap;
use saisho_rules::{GameKind, Side};
use strum::{IntoStaticStr, VariantArray, VariantNames};

use super::{HelpTopic, OptionKind, OptionSpec};
use crate::domain::{
    Byoyomi, DailyHour, Delay, ExerciseId, Format, GameId, Grade, Language, Length, Named, NotationName, Notices,
    OfferKind, Organisers, Period, Pieces, PlayerId, Ranking, Season, StudyId, Switch, TimeLimit, TournamentId,
};

/// The type of an option's value.
pub trait Value: Sized {
    const KIND: OptionKind;

    /// `text` must already be in its canonical spelling.
    fn read(text: &str) -> Option<Self>;
    fn write(&self) -> String;
}

/// The type of a command's field: a [`Value`] if the option is required, an `Option` of one if not, or a struct of
/// several options.
pub trait Field: Sized {
    const OPTIONS: &[OptionSpec];

    /// Consumes one item of `values` for each of the field's options.
    fn read(values: &mut Iter<Option<String>>) -> Option<Self>;
    fn write(&self, values: &mut Vec<Option<String>>);
}

impl<T: Value> Field for T {
    const OPTIONS: &[OptionSpec] = &[OptionSpec { name: "", kind: T::KIND, required: true, listed: true }];

    fn read(values: &mut Iter<Option<String>>) -> Option<Self> {
        Value::read(values.next()?.as_ref()?)
    }

    fn write(&self, values: &mut Vec<Option<String>>) {
        values.push(Some(Value::write(self)));
    }
}

impl<T: Value> Field for Option<T> {
    const OPTIONS: &[OptionSpec] = &[OptionSpec { name: "", kind: T::KIND, required: false, listed: true }];

    fn read(values: &mut Iter<Option<String>>) -> Option<Self> {
        values.next()?.as_ref().map_or(Some(None), |text| Value::read(text).map(Some))
    }

    fn write(&self, values: &mut Vec<Option<String>>) {
        values.push(self.as_ref().map(Value::write));
    }
}

/// A player's id, mention or name, as typed. The adapter resolves it to a user.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayerName(pub String);

/// A move as typed. Parsing it needs the game.
#[derive(Clone, Debug, PartialEq)]
pub struct MoveText(pub String);

/// A cube as typed. The service parses it, so that it can say which face of a bad code is wrong.
#[derive(Clone, Debug, PartialEq)]
pub struct CubeText(pub String);

/// A start time as typed. Parsing it needs the time now, and the community's zone.
#[derive(Clone, Debug, PartialEq)]
pub struct StartText(pub String);

/// A time zone as typed. The service parses it, so that it can list the zones that a name may mean.
#[derive(Clone, Debug, PartialEq)]
pub struct ZoneName(pub String);

/// What a button of a tournament's panel asks its organiser to type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum TournamentField {
    Name,
    Starts,
}

/// Several words, such as a name. In a text command it takes all the bare words if they do not fit other options.
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase(pub String);

/// A name or id by which the adapter can find a file.
#[derive(Clone, Debug, PartialEq)]
pub struct FileName(pub String);

impl FileName {
    /// Whether the file has the extension of a game record.
    pub fn is_of_a_record(&self) -> bool {
        let extension =
            self.0.trim_end_matches(['"', '\'']).rsplit_once('.').map(|(_, extension)| extension.to_lowercase());
        extension.is_some_and(|extension| ["kif", "kifu", "ki2", "ki2u", "csa", "jkf", "txt"].contains(&&*extension))
    }
}

/// A record or a position, exactly as it was pasted.
#[derive(Clone, Debug, PartialEq)]
pub struct Pasted(pub String);

/// The commands of a study board, other than moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum StudyWord {
    Next,
    Back,
    Start,
    End,
    Return,
    Best,
    Flip,
    Post,
    Play,
    Challenge,
    Computer,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Days(pub u16);

/// An edit to a planned line that is being entered with buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum DraftEdit {
    Undo,
    Save,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum TableFormat {
    Csv,
    Json,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum SideChoice {
    Black,
    White,
    Random,
}

impl SideChoice {
    /// `None` for a random side.
    pub fn side(self) -> Option<Side> {
        Side::from_name(self.name())
    }
}

/// What `/leaderboard` ranks by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RankBy {
    /// The results of games between people.
    Games(Ranking),
    /// Today's daily race.
    Daily,
}

impl RankBy {
    pub fn name(self) -> &'static str {
        match self {
            Self::Games(ranking) => ranking.name(),
            Self::Daily => "daily",
        }
    }
}

/// What `/admin channels` does with the channel that it is given in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum ChannelChange {
    Add,
    Remove,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum ExportFormat {
    Text,
    Kif,
    Kifu,
    Csa,
}

/// Implements [`Value`]. Each row gives a type, its option kind, its parser and its formatter.
macro_rules! values {
    ($($type:ty: $kind:expr, $read:expr, $write:expr;)+) => {$(
        impl Value for $type {
            const KIND: OptionKind = $kind;

            fn read(text: &str) -> Option<Self> {
                let read: fn(&str) -> Option<Self> = $read;
                read(text)
            }

            fn write(&self) -> String {
                let write: fn(&Self) -> String = $write;
                write(self)
            }
        }
    )+};
}

values! {
    bool: OptionKind::Flag, |text| Some(text == "yes"), |yes| if *yes { "yes" } else { "no" }.to_owned();
    usize: OptionKind::Number, |text| text.parse().ok(), ToString::to_string;
    String: OptionKind::Text, |text| Some(text.to_owned()), Clone::clone;
    PlayerName: OptionKind::Player, |text| Some(Self(text.to_owned())), |name| name.0.clone();
    MoveText: OptionKind::Move, |text| Some(Self(text.to_owned())), |typed| typed.0.clone();
    CubeText: OptionKind::Cube, |text| Some(Self(text.to_owned())), |typed| typed.0.clone();
    StartText: OptionKind::Start, |text| Some(Self(text.to_owned())), |typed| typed.0.clone();
    ZoneName: OptionKind::Zone, |text| Some(Self(text.to_owned())), |typed| typed.0.clone();
    Delay: OptionKind::Delay, Delay::read, ToString::to_string;
    GameId: OptionKind::GameId, |text| text.parse().ok().map(Self), ToString::to_string;
    ExerciseId: OptionKind::Number, |text| text.parse().ok().map(Self), ToString::to_string;
    PlayerId: OptionKind::Number, |text| text.parse().ok().map(Self), ToString::to_string;
    TournamentId: OptionKind::Number, |text| text.parse().ok().map(Self), ToString::to_string;
    Phrase: OptionKind::Phrase, |text| Some(Self(text.to_owned())), |phrase| phrase.0.clone();
    StudyId: OptionKind::Number, |text| text.parse().ok().map(Self), |id| id.0.to_string();
    FileName: OptionKind::File, |text| Some(Self(text.to_owned())), |name| name.0.clone();
    Pasted: OptionKind::Paste, |text| Some(Self(text.to_owned())), |pasted| pasted.0.clone();
    Handicap:
        OptionKind::Choice(&[
            "lance", "bishop", "rook", "rook-lance", "2-piece", "4-piece", "6-piece", "8-piece", "10-piece",
        ]),
        Self::from_name,
        |handicap| handicap.name().to_owned();
    RankBy:
        OptionKind::Choice(&["wins", "check-wins", "mates", "checks", "rating", "daily"]),
        |text| Ranking::ALL.iter().copied().map(Self::Games).chain([Self::Daily]).find(|by| by.name() == text),
        |by| by.name().to_owned();
    DailyHour: OptionKind::Hour, DailyHour::read, ToString::to_string;
    Byoyomi: OptionKind::Byoyomi, Byoyomi::read, ToString::to_string;
    Days: OptionKind::Days, |text| text.parse().ok().map(Self), |days| days.0.to_string();
    Season: OptionKind::Season, Season::read, ToString::to_string;
    GameKind: OptionKind::Game, Self::from_name, ToString::to_string;
    TimeLimit: OptionKind::Time, TimeLimit::read, ToString::to_string;
    Level:
        OptionKind::Choice(&["1", "2", "3", "4", "5", "6"]),
        |text| Self::up_to_outside(text.parse().ok()?),
        |level| level.number().to_string();
    Roll:
        OptionKind::Subcommand(&["left", "right", "front"]),
        |text| Self::VARIANTS.iter().copied().find(|roll| roll.name() == text),
        |roll| roll.name().to_owned();
}

macro_rules! choices {
    ($($type:ty),+) => {
        values! { $($type: OptionKind::Choice(Self::NAMES), Self::from_name, |choice| choice.name().to_owned();)+ }
    };
}

choices!(ChannelChange, ExportFormat, Grade, HelpTopic, Language, Length, NotationName, OfferKind);
choices!(DraftEdit, Format, Notices, Organisers, Period, Pieces, SideChoice, Switch, TableFormat, TournamentField);
