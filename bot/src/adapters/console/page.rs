//! Lays a message out for a terminal: wrapped between words, and compact if it would not fit otherwise.

use textwrap::core::display_width;
use textwrap::{WordSeparator, WordSplitter};

/// The blank line after a message, and the prompt.
const PROMPT_ROWS: usize = 2;

#[derive(Clone, Copy)]
pub struct Size {
    columns: usize,
    rows: usize,
}

impl Size {
    /// The terminal's size. Other output has no limit, unless `COLUMNS` and `LINES` set one.
    pub fn of_output() -> Self {
        let set = |name| std::env::var(name).ok().and_then(|value| value.parse().ok()).unwrap_or(usize::MAX);
        match terminal_size::terminal_size_of(std::io::stdout()) {
            Some((width, height)) => Self { columns: width.0.into(), rows: height.0.into() },
            None => Self { columns: set("COLUMNS"), rows: set("LINES") },
        }
    }

    fn wrap(self, text: &str) -> Vec<String> {
        let options = textwrap::Options::new(self.columns).word_separator(WordSeparator::AsciiSpace);
        textwrap::wrap(text, options.word_splitter(WordSplitter::NoHyphenation)).into_iter().map(String::from).collect()
    }

    fn fits(self, lines: &[String]) -> bool {
        let rows: usize = lines.iter().map(|line| display_width(line).div_ceil(self.columns.max(1)).max(1)).sum();
        rows + PROMPT_ROWS <= self.rows
    }
}

pub struct Choice {
    pub label: String,
    /// The choice's description, or the command to type for it.
    pub hint: String,
}

pub struct Page {
    pub diagram: Option<String>,
    pub compact_diagram: Option<String>,
    pub text: String,
    pub choices: Vec<Choice>,
    /// The line that says where the file was saved. It is never wrapped, so that the path can be copied.
    pub saved: Option<String>,
}

fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(display_width(text))))
}

impl Page {
    fn choices_in_rows(&self, size: Size) -> Vec<String> {
        let width = self.choices.iter().map(|choice| display_width(&choice.label)).max().unwrap_or(0);
        let row = |(number, choice): (usize, &Choice)| {
            format!("{number:>4}  {}  {}", padded(&choice.label, width), choice.hint)
        };
        (1..).zip(&self.choices).map(row).flat_map(|row| size.wrap(&row)).collect()
    }

    /// Only the numbers and labels of the choices, as many to a line as fit.
    fn choices_side_by_side(&self, size: Size) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for (number, choice) in (1_usize..).zip(&self.choices) {
            let entry = format!("[{number}] {}", choice.label);
            match lines.last_mut().filter(|line| display_width(line) + 2 + display_width(&entry) <= size.columns) {
                Some(line) => *line = format!("{line}  {entry}"),
                None => lines.push(entry),
            }
        }
        lines
    }

    /// The most detailed layout that fits, or else the shortest.
    pub fn laid_out(&self, size: Size) -> String {
        let form = |diagram: &Option<String>, choices: Vec<String>| -> Vec<String> {
            let diagram = diagram.iter().flat_map(|diagram| diagram.lines().map(str::to_owned));
            diagram.chain(size.wrap(&self.text)).chain(choices).chain(self.saved.clone()).collect()
        };
        let fuller = [&self.diagram, &self.compact_diagram].map(|diagram| form(diagram, self.choices_in_rows(size)));
        let lines = fuller.into_iter().find(|lines| size.fits(lines));
        lines.unwrap_or_else(|| form(&self.compact_diagram, self.choices_side_by_side(size))).join("\n") + "\n"
    }
}
