//! Writes [`Text`] in Discord's Markdown.

use super::mentions;
use crate::text::{Span, Text, clip};

const LONGEST_MESSAGE: usize = 2000;
const ZERO_WIDTH_SPACE: char = '\u{200b}';

fn escape(text: &str, special: &str) -> String {
    text.chars().flat_map(|c| special.contains(c).then_some('\\').into_iter().chain([c])).collect()
}

/// Makes a player's text show as typed: no Markdown, mention, emoji code or link.
fn quote(text: &str) -> String {
    let escaped = escape(text, "\\*_~`|<>[]()#-");
    // A backslash does not stop `@everyone` or a bare link, but an invisible break does.
    // `discord.gg/code` needs no scheme to become an invitation, so its slash gets one too.
    escaped
        .chars()
        .flat_map(|c| [c].into_iter().chain(matches!(c, '@' | ':' | '/').then_some(ZERO_WIDTH_SPACE)))
        .collect()
}

pub fn markdown(text: &Text) -> String {
    let write = |span: &Span| match span {
        Span::Words(words) => escape(words, "\\*_~`|"),
        Span::Quote(typed) => quote(typed),
        Span::Code(code) => format!("`{code}`"),
        Span::Command(command) => mentions::of(command).unwrap_or_else(|| format!("`/{command}`")),
        Span::Link(url) => format!("<{url}>"),
        Span::Mention { user, .. } => format!("<@{user}>"),
        Span::Time(at) => format!("<t:{0}:f> (<t:{0}:R>)", at.0 / 1000),
        Span::Channel(id) => format!("<#{id}>"),
        Span::Jump { community, channel, message: Some(message) } => {
            let server = if community.starts_with(|c: char| !c.is_ascii_digit()) { "@me" } else { community };
            format!(" https://discord.com/channels/{server}/{channel}/{message}")
        }
        Span::Jump { channel, .. } => format!(" <#{channel}>"),
        Span::BoldStart | Span::BoldEnd => "**".to_owned(),
        Span::SpoilerStart | Span::SpoilerEnd => "||".to_owned(),
    };
    clip(&text.0.iter().map(write).collect::<String>(), LONGEST_MESSAGE)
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
        ] {
            assert_eq!(markdown(&Text::quote(typed)), written);
        }
    }
}
