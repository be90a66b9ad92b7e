//! Links to where a game is played.

use crate::domain::Seat;
use crate::text::Span;

/// To the seat's latest board or challenge, or else to its channel. A seat in direct messages has no link.
pub fn to_seat(seat: &Seat) -> Option<Span> {
    let place = &seat.place.address;
    let message = seat.board.clone().or_else(|| seat.card.clone());
    place.user().is_none().then(|| Span::jump_to(place, message))
}
