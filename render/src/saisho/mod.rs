//! Saisho Shogi, as a picture and as text.

mod diagram;
mod drops;
mod net;
mod picture;
mod scene;

pub use diagram::diagram;
pub use picture::{picture, warm_up};
pub use scene::Scene;
