mod lessons;
mod puzzles;
mod reviews;
