//! Drawing a swarm's members, as one run of quads.

use super::{Colour, Depth, DrawList, Pose};
use crate::geom::Dir;
use crate::swarm::{Member, Swarm};
use crate::time::Ticks;

impl DrawList {
    /// Draws the members of a swarm that are in view, with a last word on each pose, as for a fade or
    /// a rotation. Each plays the animation from its birth, and is mirrored while it goes left.
    ///
    /// [`Self::sprites`] does this for each swarm that is `visible`, so clear that on one that is
    /// drawn here.
    pub fn swarm_with(
        &mut self,
        swarm: &Swarm,
        mut adjust: impl for<'a> FnMut(&Member, Pose<'a>) -> Pose<'a>,
    ) {
        if swarm.is_empty() {
            return;
        }
        let sheet = self.sheets.get(&swarm.sheet);
        let animation = self.sheets.animation(sheet, &swarm.animation);
        let mut shown = (Ticks::ZERO, self.sheets.play(animation, Ticks::ZERO));
        let frames = self.sheets.frames(animation).map(|frame| self.sheets.frame(sheet, frame));
        let reaches =
            frames.chain([shown.1]).map(|picture| picture.size() + picture.anchor().abs());
        let overhang = reaches.map(|reach| reach.max_element()).max().unwrap_or(0);

        let (view, placed) = (self.view_with_lag(), self.motion.placing());
        let mut pen = self.world(Depth(swarm.depth));
        swarm.members_in(view.grown(overhang)).for_each(|member| {
            if member.age() != shown.0 {
                shown = (member.age(), pen.sheets().play(animation, member.age()));
            }
            let pose = Pose::standing(shown.1, swarm.rect_of(&placed(member)), Dir::Down);
            pen.sprite(adjust(&member, pose.mirrored(member.vel.x < 0.0)));
        });
    }

    pub(super) fn swarm(&mut self, swarm: &Swarm) {
        self.swarm_with(swarm, |_, pose| pose);
    }

    /// Draws the members that are in view as their boxes.
    pub(super) fn swarm_boxes(&mut self, swarm: &Swarm, colour: Colour) {
        let (view, placed) = (self.view_with_lag(), self.motion.placing());
        let mut pen = self.world(Depth(swarm.depth));
        swarm.members_in(view).for_each(|member| pen.rect(swarm.rect_of(&placed(member)), colour));
    }
}
