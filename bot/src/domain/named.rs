//! Enums whose cases have a fixed name, by which players type them and the database stores them.

use strum::{VariantArray, VariantNames};

/// Any enum that derives these three from strum has it.
pub trait Named: Copy + PartialEq + VariantArray + VariantNames + Into<&'static str> {
    const ALL: &'static [Self] = <Self as VariantArray>::VARIANTS;
    const NAMES: &'static [&'static str] = <Self as VariantNames>::VARIANTS;

    fn name(self) -> &'static str {
        self.into()
    }

    fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|case| case.name() == name)
    }
}

impl<T: Copy + PartialEq + VariantArray + VariantNames + Into<&'static str>> Named for T {}
