//! The poses and scenes that have been seen.

use hashbrown::HashSet;

use super::sight::Sight;

/// What was new in a state. The lesser is tried first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Novelty {
    Pose,
    Scene,
}

#[derive(Default)]
pub(super) struct Archive {
    poses: HashSet<u64>,
    scenes: HashSet<u64>,
}

impl Archive {
    pub(crate) fn novelty(&self, sight: &Sight) -> Option<Novelty> {
        if self.poses.contains(&sight.pose) {
            (!self.scenes.contains(&sight.scene)).then_some(Novelty::Scene)
        } else {
            Some(Novelty::Pose)
        }
    }

    pub(crate) fn note(&mut self, sight: &Sight) {
        self.poses.insert(sight.pose);
        self.scenes.insert(sight.scene);
    }
}
