//! Enums whose variants have fixed names, which players type and the database stores.

use strum::{VariantArray, VariantNames};

/// Implemented for every enum that derives strum's `VariantArray`, `VariantNames` and `IntoStaticStr`.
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
