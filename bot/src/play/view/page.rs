//! One page of a list.

use crate::chat::{Action, Message, Role};
use crate::command::Command;
use crate::text::{Locale, Text, say};

pub struct Page {
    /// Counted from 1.
    number: usize,
    pages: usize,
    size: usize,
}

impl Page {
    /// The page that was asked for, or the last one if that number is too high.
    pub fn new(asked: Option<usize>, items: usize, size: usize) -> Self {
        let pages = items.div_ceil(size).max(1);
        Self { number: asked.unwrap_or(1).clamp(1, pages), pages, size }
    }

    pub fn pages(&self) -> usize {
        self.pages
    }

    pub fn number(&self) -> usize {
        self.number
    }

    /// How many items come before it.
    pub fn skipped(&self) -> usize {
        (self.number - 1) * self.size
    }

    pub fn slice<'a, T>(&self, items: &'a [T]) -> &'a [T] {
        items.chunks(self.size).nth(self.number - 1).unwrap_or_default()
    }

    pub fn footer(&self, locale: Locale) -> Text {
        if self.pages == 1 { Text::default() } else { say!(locale, "page-of", page = self.number, pages = self.pages) }
    }

    /// Buttons to the neighbouring pages, given the command that shows a page.
    pub fn buttons<C: Into<Command>>(&self, locale: Locale, show: impl Fn(Option<usize>) -> C) -> Vec<Action> {
        [(self.number - 1, say!(locale, "button-previous")), (self.number + 1, say!(locale, "button-next"))]
            .into_iter()
            .filter(|(number, _)| (1..=self.pages).contains(number))
            .map(|(number, label)| Action::new(Role::Other, label, show(Some(number))))
            .collect()
    }
}

/// Packs these lines into as few public messages as any network allows.
pub fn in_messages(lines: impl IntoIterator<Item = Text>) -> Vec<Message> {
    const LONGEST_MESSAGE: usize = 1900;
    let mut messages: Vec<Message> = Vec::new();
    for line in lines {
        match messages.last_mut().filter(|last| last.text.written_length() + line.written_length() < LONGEST_MESSAGE) {
            Some(last) => last.text = Text::lines([std::mem::take(&mut last.text), line]),
            None => messages.push(Message::public(line)),
        }
    }
    messages
}
