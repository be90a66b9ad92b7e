//! Writes [`Text`] as a Matrix message's plain body and as its HTML, and reads the pills in others' HTML.

use matrix_sdk::ruma::matrix_uri::MatrixId;
use matrix_sdk::ruma::{EventId, MatrixToUri, MatrixUri, OwnedUserId, RoomId, ServerName, UserId};

use crate::text::{Span, Text, isolated};

/// An invisible break keeps a player's text from pinging the room or turning into a link.
fn defuse(typed: &str) -> String {
    typed.replace('@', "@\u{200b}").replace("://", ":\u{200b}//")
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;").replace('\n', "<br>")
}

/// What it takes to write for one bot.
#[derive(Clone, Copy)]
pub struct Markup<'a> {
    /// Commands are written with it, since clients keep some `/` commands for themselves.
    pub prefix: &'a str,
    /// The bot's own server, through which any of its rooms can be reached.
    pub via: &'a str,
}

impl Markup<'_> {
    fn span_as_plain(self, span: &Span) -> String {
        let prefix = self.prefix;
        match span {
            Span::Command(command) if prefix.ends_with(char::is_alphanumeric) => format!("{prefix} {command}"),
            Span::Command(command) => format!("{prefix}{command}"),
            Span::Quote(name) | Span::Name { name, .. } | Span::Mention { name, .. } => isolated(name, defuse(name)),
            Span::SpoilerStart | Span::SpoilerEnd => "||".to_owned(),
            other => other.plain(),
        }
    }

    pub fn plain(self, text: &Text) -> String {
        text.0.iter().map(|span| self.span_as_plain(span)).collect()
    }

    pub fn html(self, text: &Text) -> String {
        let write = |span: &Span| {
            let inner = escape(&self.span_as_plain(span));
            match span {
                Span::Code(_) | Span::Command(_) => format!("<code>{inner}</code>"),
                Span::Link(_) => format!("<a href=\"{inner}\">{inner}</a>"),
                Span::Mention { user, .. } => match UserId::parse(user) {
                    Ok(user) => format!("<a href=\"{}\">{inner}</a>", escape(&user.matrix_to_uri().to_string())),
                    Err(_) => inner,
                },
                Span::Jump { channel, message: Some(event), .. } => {
                    match (RoomId::parse(channel), EventId::parse(event)) {
                        (Ok(room), Ok(event)) => {
                            let link = room.matrix_to_event_uri_via(event, ServerName::parse(self.via).ok());
                            format!(" <a href=\"{}\">↗</a>", escape(&link.to_string()))
                        }
                        _ => inner,
                    }
                }
                Span::BoldStart => "<b>".to_owned(),
                Span::BoldEnd => "</b>".to_owned(),
                Span::SpoilerStart => "<span data-mx-spoiler>".to_owned(),
                Span::SpoilerEnd => "</span>".to_owned(),
                Span::Words(_)
                | Span::Quote(_)
                | Span::Name { .. }
                | Span::Time(_)
                | Span::Channel(_)
                | Span::Jump { .. } => inner,
            }
        };
        text.0.iter().map(write).collect()
    }
}

/// The user whom a tag links to, given what stands between its angle brackets.
fn linked_user(tag: &str) -> Option<OwnedUserId> {
    let link = tag.strip_prefix("a ")?.split_once("href=")?.1.split(['"', '\'']).nth(1)?;
    let target = MatrixToUri::parse(link)
        .map(|uri| uri.id().clone())
        .or_else(|_| MatrixUri::parse(link).map(|uri| uri.id().clone()));
    match target.ok()? {
        MatrixId::User(user) => Some(user),
        _ => None,
    }
}

/// The text of some HTML, with each pill as its user id. `None` if it has no pill.
pub fn text_with_user_ids(html: &str) -> Option<String> {
    let mut rest = html.rsplit("</mx-reply>").next()?;
    let (mut text, mut has_pill) = (String::new(), false);
    while let Some((before, (tag, after))) =
        rest.split_once('<').and_then(|(before, after)| Some((before, after.split_once('>')?)))
    {
        text.push_str(before);
        rest = after;
        if let Some(user) = linked_user(tag) {
            text.push_str(&format!("{user} "));
            rest = after.split_once("</a>")?.1;
            has_pill = true;
        } else if tag.starts_with("br") || tag == "/p" {
            text.push('\n');
        }
    }
    let entities = [("&nbsp;", " "), ("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#39;", "'"), ("&amp;", "&")];
    has_pill.then(|| entities.iter().fold(text + rest, |text, (entity, character)| text.replace(entity, character)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_right_to_left_name_is_isolated_in_both_bodies() {
        let markup = Markup { prefix: "!", via: "localhost" };
        let text = Text::sentences([Text::quote("<דן"), Text::words("3–2"), Text::quote("1. x")]);
        assert_eq!(markup.plain(&text), "\u{200e}\u{2068}<דן\u{2069} 3–2 1. x");
        assert_eq!(markup.html(&text), "\u{200e}\u{2068}&lt;דן\u{2069} 3–2 1. x");
    }
}
