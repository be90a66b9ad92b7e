//! Writes [`Text`] as a Matrix message's plain body and HTML, and reads the pills (mentions) in users' HTML.

use matrix_sdk::ruma::matrix_uri::MatrixId;
use matrix_sdk::ruma::{EventId, MatrixToUri, MatrixUri, OwnedUserId, RoomId, ServerName, UserId};
use ruma_html::{Children, ElementData, Html, NodeData};

use crate::text::{Span, Text, isolated};

/// How much of a user's HTML is parsed. A command is one short line, and these bound the parser's time and the
/// depth of the tree.
const MOST_HTML_BYTES: usize = 4096;
const MOST_TAGS: usize = 100;

/// An invisible break keeps a player's text from pinging the room or turning into a link.
fn defuse(typed: &str) -> String {
    typed.replace('@', "@\u{200b}").replace("://", ":\u{200b}//")
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;").replace('\n', "<br>")
}

/// The settings that affect how text is written.
#[derive(Clone, Copy)]
pub struct Markup<'a> {
    /// The command prefix. It replaces `/`, since clients keep some `/` commands for themselves.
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
                Span::Mention { user, .. } if let Ok(user) = UserId::parse(user) => {
                    format!("<a href=\"{}\">{inner}</a>", escape(&user.matrix_to_uri().to_string()))
                }
                Span::Jump { channel, message: Some(event), .. }
                    if let (Ok(room), Ok(event)) = (RoomId::parse(channel), EventId::parse(event)) =>
                {
                    let link = room.matrix_to_event_uri_via(event, ServerName::parse(self.via).ok());
                    format!(" <a href=\"{}\">↗</a>", escape(&link.to_string()))
                }
                Span::BoldStart => "<b>".to_owned(),
                Span::BoldEnd => "</b>".to_owned(),
                Span::SpoilerStart => "<span data-mx-spoiler>".to_owned(),
                Span::SpoilerEnd => "</span>".to_owned(),
                Span::Words(_) | Span::Quote(_) | Span::Name { .. } | Span::Mention { .. } => inner,
                Span::Time(_) | Span::TimeLeft(_) | Span::Channel(_) | Span::Jump { .. } => inner,
            }
        };
        text.0.iter().map(write).collect()
    }
}

/// The user whom an element links to, if it is a pill.
fn linked_user(element: &ElementData) -> Option<OwnedUserId> {
    let attributes = element.attrs.borrow();
    let link = &attributes.iter().find(|attribute| &*attribute.name.local == "href")?.value;
    // ruma panics on an empty path segment, as in `https://matrix.to/#///x`.
    if &*element.name.local != "a" || link.matches("//").count() > 1 {
        return None;
    }
    let target = MatrixToUri::parse(link).map(|uri| uri.id().clone());
    match target.or_else(|_| MatrixUri::parse(link).map(|uri| uri.id().clone())).ok()? {
        MatrixId::User(user) => Some(user),
        _ => None,
    }
}

/// Appends the text of `nodes`, with each pill as its user id. Returns whether there was a pill.
fn push_text(nodes: Children, text: &mut String) -> bool {
    let mut has_pill = false;
    for node in nodes {
        match node.data() {
            NodeData::Text(words) => text.push_str(&words.borrow()),
            NodeData::Element(element) if let Some(user) = linked_user(element) => {
                text.push_str(&format!("{user} "));
                has_pill = true;
            }
            NodeData::Element(element) => {
                has_pill |= push_text(node.children(), text);
                text.extend(matches!(&*element.name.local, "br" | "p").then_some('\n'));
            }
            NodeData::Document | NodeData::Other => {}
        }
    }
    has_pill
}

/// The text of some HTML, with each pill as its user id. `None` if it has no pill.
pub fn text_with_user_ids(html: &str) -> Option<String> {
    // The quote that starts a reply is cut off first, so that it does not count against the limits.
    let html = html.rsplit("</mx-reply>").next()?;
    let end = html.match_indices('<').nth(MOST_TAGS).map_or(html.len(), |(at, _)| at);
    let parsed = Html::parse(&html[..html.floor_char_boundary(end.min(MOST_HTML_BYTES))]);
    let mut text = String::new();
    push_text(parsed.children(), &mut text).then_some(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn deep_nesting_and_malformed_links_are_harmless() {
        let pill = "<a href='https://matrix.to/#/@bob:x'>Bob</a>";
        for rest in ["<b>".repeat(20_000), "é".repeat(30_000), "<a href='https://matrix.to/#///x'>x</a>".to_owned()] {
            assert!(text_with_user_ids(&format!("{pill}!{rest}")).unwrap().starts_with("@bob:x !"));
        }
    }

    #[test]
    fn a_right_to_left_name_is_isolated_in_both_bodies() {
        let markup = Markup { prefix: "!", via: "localhost" };
        let text = Text::sentences([Text::quote("<דן"), Text::words("3–2"), Text::quote("1. x")]);
        assert_eq!(markup.plain(&text), "\u{200e}\u{2068}<דן\u{2069} 3–2 1. x");
        assert_eq!(markup.html(&text), "\u{200e}\u{2068}&lt;דן\u{2069} 3–2 1. x");
    }
}
