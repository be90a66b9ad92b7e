//! The database's ids, with a type for each table.

macro_rules! id_types {
    ($($name:ident),*) => {$(
        /// Row ids start at 1, so the default of 0 means "not stored".
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(serde::Serialize, serde::Deserialize, sqlx::Type)]
        #[sqlx(transparent)]
        pub struct $name(pub i64);

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

id_types!(CommunityId, ExerciseId, GameId, PostId, PlaceId, PlayerId, StudyId, TaskId, TournamentId);
