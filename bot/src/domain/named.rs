//! Enums whose cases have a fixed name, by which players type them and the database stores them.

pub trait Named: Copy + PartialEq + 'static {
    const ALL: &'static [Self];
    /// In the order of [`Named::ALL`].
    const NAMES: &'static [&'static str];

    fn name(self) -> &'static str;

    fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|case| case.name() == name)
    }
}

/// Defines a [`Named`] enum, as in `pub enum Switch { On = "on", Off = "off" }`. JSON has the same names.
macro_rules! named_enum {
    ($(#[$meta:meta])* pub enum $type:ident { $($(#[$case_meta:meta])* $case:ident = $name:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $type {
            $($(#[$case_meta])* #[serde(rename = $name)] $case),+
        }

        impl $crate::domain::Named for $type {
            const ALL: &'static [Self] = &[$(Self::$case),+];
            const NAMES: &'static [&'static str] = &[$($name),+];

            fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }
    };
}
pub(crate) use named_enum;
