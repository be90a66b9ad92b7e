//! Finds where each game begins, in a file that holds several in KIF or KI2.

use super::kif_line::Line;

/// The index of the first line of each game after the first: a head that follows moves, and has moves of its own.
///
/// Some programs repeat the heading over a variation or a page. That begins no game, since the numbers go on.
pub(super) fn later_games(lines: &[(usize, &str)]) -> Vec<usize> {
    let mut starts = Vec::new();
    let mut has_played = false;
    let mut in_new_variation = false;
    let mut head = None;
    let mut head_has_diagram = false;
    for (index, (_, text)) in lines.iter().enumerate() {
        match Line::of(text) {
            Line::Variation(_) => (head, in_new_variation) = (None, true),
            line if line.is_head() && has_played && !in_new_variation => {
                head = head.or(Some(index));
                head_has_diagram |= matches!(line, Line::Rank);
            }
            line @ (Line::Numbered(..) | Line::Moves) => {
                let goes_on = matches!(line, Line::Numbered(2.., _)) && !head_has_diagram;
                starts.extend(head.take().filter(|_| !goes_on));
                (has_played, in_new_variation, head_has_diagram) = (true, false, false);
            }
            _ => {}
        }
    }
    starts.extend(head.filter(|_| head_has_diagram));
    starts
}
