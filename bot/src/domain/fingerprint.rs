//! Knowing users again without keeping their ids.

use sha2::{Digest, Sha256};

use super::CommunityId;

/// A hash of some users' ids in one community. It is stored, so the way it is made never changes.
pub struct Fingerprint(pub Vec<u8>);

impl Fingerprint {
    /// The same in whatever order the users are given.
    pub fn of<const N: usize>(community: CommunityId, mut users: [&str; N]) -> Self {
        users.sort_unstable();
        Self(Sha256::digest(format!("{community}\n{}", users.join("\n"))).to_vec())
    }
}
