use rand::prelude::*;

use super::*;
use crate::domain::Language;
use crate::text::Locale;

fn explained(error: &ParseError) -> String {
    words::explain(Locale::new(Language::English), error).plain()
}

#[test]
fn commands_are_read_as_people_type_them() {
    for (typed, meant) in [
        ("ROLL   Left", "roll left"),
        ("ｒｏｌｌ　ｌｅｆｔ　ｉｄ：３", "roll left id:3"),
        ("roll forward #3", "roll front id:3"),
        ("roll id:3 left", "roll left id:3"),
        ("roll direction:left", "roll left"),
        ("challenge @bob:example.org saisho", "challenge opponent:@bob:example.org game:saisho"),
        (
            "challenge Saisho Shogi 20 shuffled White bob",
            "challenge opponent:bob game:saisho side:white cube:shuffled length:20",
        ),
        ("challenge side: black bob", "challenge opponent:bob side:black"),
        ("challenge opponent:Bob Smith LENGTH=50", "challenge opponent:Bob Smith length:50"),
        ("challenge cube:Tn Fs Lw Rw Fe Rs side:black", "challenge side:black cube:Tn Fs Lw Rw Fe Rs"),
        ("move roll left id:2", "move roll left id:2"),
        ("drop position:6e", "drop 6e"),
        ("leaderboard check wins week", "leaderboard by:check-wins period:week"),
        ("challenge bob 3 days 20 rated:no", "challenge opponent:bob length:20 time:3d rated:no"),
        ("challenge time:1h 30m bushi", "challenge game:bushi time:90m"),
        ("join abcd efgh", "join abcd efgh"),
        ("settings pings:no", "settings pings:off"),
        ("admin timezone New York", "admin timezone:New York"),
        ("tournament edit 2 postpone 3 days", "tournament edit id:2 postpone:3d"),
        ("tournament create swiss starts fri 7:30 pm", "tournament create format:swiss starts:fri 7:30 pm"),
        ("tournament", "tournament list"),
        ("Tournament JOIN 3", "tournament join id:3"),
        ("tournament create swiss 5 shogi", "tournament create format:swiss rounds:5 game:shogi"),
        ("tournament create round robin name:Cup 2027", "tournament create name:Cup 2027 format:round-robin"),
        (
            "tournament create Friday Shogi Knockout 2027 starts:fri 19:00",
            "tournament create name:Friday Shogi Knockout 2027 format:knockout starts:fri 19:00 game:shogi",
        ),
        ("ladder shogi", "ladder show game:shogi"),
        ("ladder challenge bob", "ladder challenge opponent:bob"),
        ("admin news", "admin news:yes"),
        ("admin news off puzzle 09:00", "admin news:no puzzle:9"),
        ("challenge side:先手 time:3日 将棋", "challenge game:shogi side:black time:3d"),
        ("play gote 最小将棋 100手 time:1手12時間", "play game:saisho side:white length:100 time:12h"),
        ("challenge time:10+30", "challenge time:10m+30s"),
        ("challenge 10m byoyomi:30", "challenge time:10m byoyomi:30s"),
        ("vacation 0", "vacation days:0"),
        ("plan 3c3d 2g2f id:2", "plan moves:3c3d 2g2f id:2"),
        ("plan clear", "plan clear:yes"),
        ("board 7", "board id:7"),
        ("pick path:7g id:2", "pick 7g id:2"),
        ("move move:id:3", "move move:id:3"),
        ("join code:ab cd=7", "join code:ab cd=7"),
        ("join e\u{200b}\u{301}", "join é"),
    ] {
        assert_eq!(parse(typed).map(|command| command.to_string()), Ok(meant.to_owned()), "{typed}");
    }
}

#[test]
fn a_mistake_is_explained_and_the_nearest_match_suggested() {
    for (typed, expected) in [
        ("rotat", "Did you mean /rotate?"),
        ("left", "Did you mean /roll left?"),
        ("roll lfet", "Did you mean left?"),
        ("roll", "/roll left, /roll right or /roll front"),
        ("challenge bob sdie:black", "Did you mean side?"),
        ("challenge bob blakc", "Did you mean black?"),
        ("challenge length:30", "20, 50 or 100"),
        ("challenge side:black side:white", "twice"),
        ("board id:-1", "whole number"),
        ("board id:99999999999999999999", "whole number"),
        ("challenge time:15 days", "from 1m to 14d"),
        ("admin 7", "did not understand"),
        ("drop", "position"),
        ("tournament jion", "Did you mean /tournament join?"),
        ("tournamnet", "Did you mean /tournament?"),
        ("admin puzzle:24", "0 to 23"),
        ("xyzzy", "/help"),
        (&"a".repeat(501), "500"),
    ] {
        let explanation = explained(&parse(typed).unwrap_err());
        assert!(explanation.contains(expected), "{typed}: {explanation}");
    }
}

#[test]
fn whatever_is_read_prints_and_reads_back_the_same() {
    let mut rng = StdRng::seed_from_u64(4);
    let mut pieces = vec![" ", " ", " ", ":", "#", "7", "歩", "é", "\u{feff}", "bob", "*6e", "shuffled"];
    for option in COMMANDS.iter().flat_map(|spec| spec.options) {
        pieces.push(option.name);
        pieces.extend(option.kind.choices());
    }
    let mut accepted = 0;
    for _ in 0..20_000 {
        let tail: String = (0..rng.random_range(0..6)).map(|_| *pieces.choose(&mut rng).unwrap()).collect();
        let typed = format!("{} {tail}", COMMANDS.choose(&mut rng).unwrap().word);
        match parse(&typed) {
            Ok(command) => {
                accepted += 1;
                assert_eq!(parse(&command.to_string()), Ok(command), "{typed}");
            }
            Err(error) => assert!(!explained(&error).is_empty()),
        }
    }
    assert!(accepted > 1000);
}

#[test]
fn every_value_that_an_option_offers_is_read_into_its_field() {
    let samples = |option: &OptionSpec| match option.kind {
        OptionKind::Time => vec!["3d", "none"],
        OptionKind::Season => vec!["2026-11"],
        OptionKind::Byoyomi => vec!["30s"],
        OptionKind::Delay => vec!["15m"],
        kind if kind.choices().is_empty() => vec!["7"],
        kind => kind.choices(),
    };
    for spec in COMMANDS {
        for (at, option) in spec.options.iter().enumerate() {
            for value in samples(option) {
                let needed = spec.options.iter().filter(|other| other.required && *other != option);
                let values = needed.map(|other| (other.name, samples(other)[0])).chain([(option.name, value)]);
                let command = Draft::read(spec.word, values.map(|(name, value)| (name.into(), value.into()))).unwrap();
                assert_eq!(command.values()[at].as_deref(), Some(value), "{command}");
                let is_game_id = option.name == "id" && option.kind == OptionKind::GameId;
                assert_eq!(command.game_id().is_some(), is_game_id, "{command}");
                assert_eq!(command.exercise_id().is_some(), option.name == "exercise", "{command}");
                assert_eq!(command.player().is_some(), option.kind == OptionKind::Player, "{command}");
            }
        }
    }
}
