//! Parses a command from text: `challenge bob side:black`.

use super::error::nearest;
use super::spec::labelled;
use super::{Analyse, Command, Draft, FileName, LONGEST_INPUT, OptionKind, OptionSpec, ParseError, Pasted, unalias};
use crate::domain::CubeChoice;
use crate::text::fold;

/// Parses a command whose prefix has been removed.
pub fn parse(text: &str) -> Result<Command, ParseError> {
    if let Some(command) = parse_analyse(text) {
        return Ok(command.into());
    }
    if text.chars().count() > LONGEST_INPUT {
        return Err(ParseError::TooLong);
    }
    let text = fold(text);
    let mut words = text.split_whitespace().peekable();
    let mut draft = Draft::new(words.next().unwrap_or_default())?;
    if let (Some(_), Some(second)) = (draft.spec.second_word(), words.peek()) {
        match Draft::new(&format!("{} {second}", draft.spec.first_word())) {
            Ok(member) => {
                draft = member;
                words.next();
            }
            Err(typo @ ParseError::UnknownCommand { guess: Some(_), .. })
                if !draft.unset().any(|option| clearly_fits(option, second)) =>
            {
                return Err(typo);
            }
            Err(_) => {}
        }
    }

    // A value runs until the next known option name, so it may hold spaces and colons.
    let mut bare: Vec<&str> = Vec::new();
    let mut named: Vec<(&'static OptionSpec, Vec<&str>)> = Vec::new();
    for word in words {
        let in_free_text = named.last().is_some_and(|(option, _)| option.kind.is_free_text());
        // Players' names can have hyphens, so a hyphenated label counts only if the command has such an option.
        let label =
            labelled(word).or_else(|| word.split_once([':', '=']).filter(|(name, _)| draft.option(name).is_ok()));
        match label.map(|(name, value)| (draft.option(name), value)) {
            Some((Ok(option), value)) => named.push((option, Vec::from_iter((!value.is_empty()).then_some(value)))),
            Some((Err(unknown @ ParseError::UnknownOption { guess: Some(_), .. }), _)) => return Err(unknown),
            Some((Err(unknown), _)) if !in_free_text => return Err(unknown),
            _ => named.last_mut().map_or(&mut bare, |(_, value)| value).push(word),
        }
    }

    for (option, value) in named {
        // Take the longest valid value. In `side:black bob`, that leaves `bob` as a bare word.
        let (value, rest) = value.split_at(longest_value(option, &value).unwrap_or(value.len()));
        draft.set(option, &value.join(" "))?;
        bare.extend(rest);
    }
    let before = draft.clone();
    let phrase = before.unset().find(|option| option.kind == OptionKind::Phrase);
    match (place_bare_words(&mut draft, &bare), phrase) {
        (Err(_), Some(phrase)) => as_phrase(before, phrase, &bare),
        (placed, _) => placed.and_then(|()| draft.finish()),
    }
}

/// How many of these words, at most, make a valid value for the option.
fn longest_value(option: &OptionSpec, words: &[&str]) -> Option<usize> {
    (1..=words.len()).rev().find(|&length| option.kind.standardise(&words[..length].join(" ")).is_some())
}

/// Parses `analyse` from a whole, unnormalised message, so that a pasted record keeps all of its lines.
pub fn analysis_in(message: &str) -> Option<Analyse> {
    let mut read = 0;
    let is_command_word = |word: &&str| {
        read += word.len();
        ["analyse", "analyze"].iter().any(|spelling| fold(word).trim_end().to_lowercase().ends_with(spelling))
    };
    message.split_inclusive(char::is_whitespace).find(is_command_word)?;
    parse_analyse(&format!("{} {}", Analyse::SPEC.word, &message[read..]))
}

/// Parses `analyse` with a file or pasted text, which is kept verbatim: records have newlines and full-width signs.
fn parse_analyse(text: &str) -> Option<Analyse> {
    let (word, rest) = text.trim().split_once(char::is_whitespace)?;
    Draft::new(&fold(word)).ok().filter(|draft| draft.spec == Analyse::SPEC)?;
    let rest = rest.trim_start();
    let file = |name: &str| Some(Analyse { file: Some(FileName(name.trim().to_owned())), ..Analyse::default() });
    let pasted = |text: &str| Some(Analyse { text: Some(Pasted(text.trim().to_owned())), ..Analyse::default() });
    match labelled(rest) {
        Some(("file" | "text", "")) => None,
        Some(("file", name)) if !name.contains(" text:") && !name.contains(" id:") => file(name),
        Some(("text", text)) => pasted(text),
        Some((name, _)) if Analyse::SPEC.options.iter().any(|option| option.name.eq_ignore_ascii_case(name)) => None,
        _ if OptionKind::GameId.standardise(rest.trim_start_matches("id ")).is_some() => None,
        _ if !rest.contains(['\n', ':']) && FileName(rest.to_owned()).is_of_a_record() => file(rest),
        _ => pasted(rest),
    }
}

/// Uses all the bare words as one phrase. A name such as `Friday Shogi Knockout` also sets the game and format.
fn as_phrase(mut draft: Draft, phrase: &'static OptionSpec, words: &[&str]) -> Result<Command, ParseError> {
    draft.set(phrase, &words.join(" "))?;
    for word in words {
        let is_named = |option: &&OptionSpec| ["game", "format"].contains(&option.name) && clearly_fits(option, word);
        let named = draft.unset().find(is_named);
        named.map(|option| draft.set(option, word)).transpose()?;
    }
    draft.finish()
}

/// Whether a word without an option name can only be meant for `option`.
fn clearly_fits(option: &OptionSpec, word: &str) -> bool {
    match option.kind {
        OptionKind::Flag => option.name.eq_ignore_ascii_case(word),
        OptionKind::Cube => CubeChoice::read(unalias(word)).is_ok(),
        _ if option.must_be_named() => false,
        kind => !kind.is_free_text() && kind.standardise(word).is_some(),
    }
}

fn place_bare_words(draft: &mut Draft, words: &[&str]) -> Result<(), ParseError> {
    let unset = |draft: &Draft| -> Vec<&'static OptionSpec> { draft.unset().filter(|option| option.listed).collect() };
    let takes_all_words =
        |option: &&OptionSpec| option.kind == OptionKind::Move || option.required && option.kind.is_free_text();
    if let Some(option) = unset(draft).into_iter().find(takes_all_words) {
        return if words.is_empty() { Ok(()) } else { draft.set(option, &words.join(" ")) };
    }
    let mut words = words.iter().copied().peekable();
    while let Some(word) = words.next() {
        let options = unset(draft);
        let first_of = |test: &dyn Fn(&OptionSpec) -> bool| options.iter().copied().find(|option| test(option));
        // Two words may name one choice, as in `void shogi` and `3 days`.
        let pair = words.peek().map(|next| format!("{word} {next}")).unwrap_or_default();
        let takes_next = |option: &OptionSpec| {
            !option.kind.is_free_text()
                && words.clone().next().is_some_and(|next| option.kind.standardise(next).is_some())
        };
        if let Some(option) =
            first_of(&|option| option.name.eq_ignore_ascii_case(word) && (option.must_be_named() || takes_next(option)))
        {
            // As in `admin ban bob`, `admin news off` and `tournament edit postpone 3 days`.
            let rest = Vec::from_iter(words.clone());
            let length = if option.kind == OptionKind::Player { None } else { longest_value(option, &rest) };
            draft.set(option, &Vec::from_iter(words.by_ref().take(length.unwrap_or(1))).join(" "))?;
        } else if let Some(option) = first_of(&|option| !option.kind.is_free_text() && clearly_fits(option, &pair)) {
            draft.set(option, &pair)?;
            words.next();
        } else if let Some(option) = first_of(&|option| clearly_fits(option, word)) {
            draft.set(option, if option.kind == OptionKind::Flag { "yes" } else { word })?;
        } else if let Some(option) =
            first_of(&|option| option.required || option.kind == OptionKind::Player && !option.must_be_named())
        {
            draft.set(option, word)?;
        } else {
            let guess = nearest(word, options.iter().flat_map(|option| option.kind.choices()));
            return Err(ParseError::Stray { command: draft.spec, typed: word.to_owned(), guess });
        }
    }
    Ok(())
}
