//! Reads a command from text: `challenge bob side:black`.

use unicode_normalization::UnicodeNormalization;

use super::{Invocation, LONGEST_INPUT, OptionKind, OptionSpec, ParseError, nearest};

/// Turns full-width forms into plain ones, and drops the invisible marks that editors leave.
pub fn fold(text: &str) -> String {
    // The marks go first, since one of them would keep a letter and its accent apart.
    let is_visible = |c: &char| !matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}');
    text.chars().filter(is_visible).nfkc().collect()
}

/// Reads a command that has had its prefix taken off.
pub fn parse(text: &str) -> Result<Invocation, ParseError> {
    if text.chars().count() > LONGEST_INPUT {
        return Err(ParseError::TooLong);
    }
    let text = fold(text);
    let mut words = text.split_whitespace();
    let mut invocation = Invocation::bare(words.next().unwrap_or_default())?;

    // A value runs until the next known option name, so it may hold spaces and colons.
    let mut bare: Vec<&str> = Vec::new();
    let mut named: Vec<(&'static OptionSpec, Vec<&str>)> = Vec::new();
    for word in words {
        let in_free_text = named.last().is_some_and(|(option, _)| option.kind.is_free_text());
        match labelled(word).map(|(name, value)| (invocation.option(name), value)) {
            Some((Ok(option), value)) => named.push((option, Vec::from_iter((!value.is_empty()).then_some(value)))),
            Some((Err(unknown @ ParseError::UnknownOption { guess: Some(_), .. }), _)) => return Err(unknown),
            Some((Err(unknown), _)) if !in_free_text => return Err(unknown),
            _ => named.last_mut().map_or(&mut bare, |(_, value)| value).push(word),
        }
    }

    for (option, value) in named {
        // In `side:black bob` the value plainly ends early.
        let length = (1..=value.len()).rev().find(|&length| option.kind.read(&value[..length].join(" ")).is_some());
        let (value, rest) = value.split_at(length.unwrap_or(value.len()));
        invocation.set(option, &value.join(" "))?;
        bare.extend(rest);
    }
    place_bare_words(&mut invocation, &bare)?;
    invocation.complete()
}

/// The two halves of a word that looks like `name:value`.
pub(super) fn labelled(word: &str) -> Option<(&str, &str)> {
    word.split_once([':', '=']).filter(|(name, _)| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphabetic()))
}

/// Whether a word without an option name can only be meant for `option`.
fn clearly_suits(option: &OptionSpec, word: &str) -> bool {
    match option.kind {
        OptionKind::Flag => option.name.eq_ignore_ascii_case(word),
        OptionKind::Cube => word.eq_ignore_ascii_case("shuffled") || word.parse::<saisho_rules::cube::Cube>().is_ok(),
        // A number by itself never annuls a game.
        OptionKind::GameId if option.name != "id" => false,
        kind => !kind.is_free_text() && kind.read(word).is_some(),
    }
}

fn place_bare_words(invocation: &mut Invocation, words: &[&str]) -> Result<(), ParseError> {
    let command = invocation.spec;
    let unset = |invocation: &Invocation| -> Vec<&'static OptionSpec> {
        command.listed_options().filter(|option| invocation.get(option.name).is_none()).collect()
    };
    if let Some(option) = unset(invocation)
        .into_iter()
        .find(|option| option.kind == OptionKind::Move || option.required && option.kind.is_free_text())
    {
        return if words.is_empty() { Ok(()) } else { invocation.set(option, &words.join(" ")) };
    }
    let mut words = words.iter().copied().peekable();
    while let Some(word) = words.next() {
        let options = unset(invocation);
        let first_of = |test: &dyn Fn(&OptionSpec) -> bool| options.iter().copied().find(|option| test(option));
        // Two words may name one choice, as in `void shogi` and `3 days`.
        let pair = words.peek().map(|next| format!("{word} {next}")).unwrap_or_default();
        if let Some(option) = first_of(&|option| !option.kind.is_free_text() && clearly_suits(option, &pair)) {
            invocation.set(option, &pair)?;
            words.next();
        } else if let Some(option) = first_of(&|option| clearly_suits(option, word)) {
            invocation.set(option, if option.kind == OptionKind::Flag { "yes" } else { word })?;
        } else if let Some(option) = first_of(&|option| option.required || option.kind == OptionKind::Player) {
            invocation.set(option, word)?;
        } else {
            let guess = nearest(word, options.iter().flat_map(|option| option.kind.choices()));
            return Err(ParseError::Stray { command, typed: word.to_owned(), guess });
        }
    }
    Ok(())
}
