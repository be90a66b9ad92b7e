//! Writes [`Text`] in Discord's Markdown.

use super::mentions;
use crate::text::{Span, Text, clip, isolated};

const LONGEST_MESSAGE: usize = 2000;
const EMPHASIS: &str = "\\*_~`|";

fn escape(text: &str, special: &str) -> String {
    text.chars().flat_map(|c| special.contains(c).then_some('\\').into_iter().chain([c])).collect()
}

/// Makes a player's text show as typed: no Markdown, list, mention, emoji code or link.
fn quote(text: &str) -> String {
    let mut escaped = escape(text, "\\*_~`|<>[]()#-");
    let digits = escaped.bytes().take_while(u8::is_ascii_digit).count();
    if digits > 0 && (escaped[digits..] == *"." || escaped[digits..].starts_with(". ")) {
        escaped.insert(digits, '\\');
    }
    // A backslash does not stop `@everyone` or a bare link, but an invisible break does.
    // `discord.gg/code` needs no scheme to become an invitation, so its slash gets one too.
    escaped.replace('@', "@\u{200b}").replace(':', ":\u{200b}").replace('/', "/\u{200b}")
}

/// Code spans have no escapes, so a backtick is replaced with a look-alike.
fn in_backticks(code: &str) -> String {
    format!("`{}`", code.replace('`', "ˋ"))
}

/// Whether a span is a player's text that is only a number. With a full stop after it, it could start a list.
fn is_typed_number(span: &Span) -> bool {
    matches!(span, Span::Quote(typed) | Span::Name { name: typed, .. } if typed.bytes().all(|byte| byte.is_ascii_digit()))
}

pub fn markdown(text: &Text) -> String {
    let follows_number =
        |at: usize| text.0[..at].iter().rfind(|span| !span.plain().is_empty()).is_some_and(is_typed_number);
    let write = |(at, span): (usize, &Span)| match span {
        Span::Words(words) if words.starts_with('.') && follows_number(at) => format!("\\{}", escape(words, EMPHASIS)),
        Span::Words(words) => escape(words, EMPHASIS),
        Span::Quote(typed) | Span::Name { name: typed, .. } => isolated(typed, quote(typed)),
        Span::Code(code) => in_backticks(code),
        Span::Command(command) => mentions::of(command).unwrap_or_else(|| in_backticks(&format!("/{command}"))),
        Span::Link(url) => format!("<{url}>"),
        Span::Mention { user, name } => isolated(name, format!("<@{user}>")),
        Span::Time(at) | Span::TimeLeft(at) => format!("<t:{0}:f> (<t:{0}:R>)", at.0 / 1000),
        Span::Channel(id) => format!("<#{id}>"),
        Span::Jump { community, channel, message: Some(message) } => {
            let server = if community.starts_with(|c: char| !c.is_ascii_digit()) { "@me" } else { community };
            format!(" https://discord.com/channels/{server}/{channel}/{message}")
        }
        Span::Jump { channel, .. } => format!(" <#{channel}>"),
        Span::BoldStart | Span::BoldEnd => "**".to_owned(),
        Span::SpoilerStart | Span::SpoilerEnd => "||".to_owned(),
    };
    clip(&text.0.iter().enumerate().map(write).collect::<String>(), LONGEST_MESSAGE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_players_text_is_inert() {
        for (typed, written) in [
            ("`@everyone`", "\\`@\u{200b}everyone\\`"),
            ("<@&1>", "\\<@\u{200b}&1\\>"),
            ("[x](http://y)", "\\[x\\]\\(http:\u{200b}/\u{200b}/\u{200b}y\\)"),
            ("# **a**_b_\\", "\\# \\*\\*a\\*\\*\\_b\\_\\\\"),
            ("1. x", "1\\. x"),
            ("12.", "12\\."),
            ("1.5 kyu", "1.5 kyu"),
            ("> - x", "\\> \\- x"),
            ("علي*", "\u{200e}\u{2068}علي\\*\u{2069}"),
        ] {
            assert_eq!(markdown(&Text::quote(typed)), written);
        }
    }

    #[test]
    fn a_name_makes_no_markup_together_with_what_stands_around_it() {
        assert_eq!(markdown(&Text::join([Text::quote("7"), Text::words(". Next")], "")), "7\\. Next");
        assert_eq!(markdown(&Text::command("profile `**a")), "`/profile ˋ**a`");
        assert_eq!(markdown(&Text::mention("9", "דן")), "\u{200e}\u{2068}<@9>\u{2069}");
        assert_eq!(markdown(&Text::mention("9", "dan")), "<@9>");
    }
}
