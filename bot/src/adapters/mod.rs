pub mod console;
pub mod discord;
mod logins;
#[cfg(feature = "matrix")]
pub mod matrix;
mod report;

pub use logins::{DiscordConfig, MatrixConfig, Secret};
pub use report::{Report, counted};
