//! Snapshots of the pictures, and what holds for all of them. `UPDATE_SNAPSHOTS=1` rewrites the snapshots.

mod chart;
mod cubes;
mod fog;
mod graph;
mod guide;
mod japanese;
mod long_games;
mod paper;
mod race;
mod replay;
mod scaling;
mod shogi;
mod support;
