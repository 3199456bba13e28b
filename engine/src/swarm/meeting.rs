//! The members of one swarm meeting those of another, as shots do a crowd.

use super::member::box_at;
use super::{Member, Swarm};
use crate::geom::{IVec2, Ray, Rect};

impl Swarm {
    /// Lends `visit` each of its members with each of the others that its box has passed over in its
    /// last move, nearest first. One that is removed meets no more.
    pub(crate) fn meet(
        &mut self,
        others: &mut Self,
        visit: &mut dyn FnMut(&mut Member, &mut Member),
    ) {
        if self.is_empty() || others.is_empty() {
            return;
        }
        let (size, other_size) = (self.rules.checked_size(), others.rules.checked_size());
        let reach = (size + other_size).max_element();
        others.scratch.buckets.fill(&others.members, reach as f32, |_, at| at);
        let mut met = std::mem::take(&mut self.scratch.met);
        [&mut *self, &mut *others].into_iter().for_each(|swarm| {
            swarm.scratch.is_gone.clear();
            swarm.scratch.is_gone.resize(swarm.len(), false);
        });
        for place in 0..self.len() {
            let member = self.members.get(place);
            let from = if member.age.is_running() { member.at - member.vel } else { member.at };
            let (start, end) = (box_at(from, size), box_at(member.at, size));
            // The way of its top left pixel, into the places where that makes the two boxes overlap.
            let way = Ray { from: start.min().as_vec2() + 0.5, to: end.min().as_vec2() + 0.5 };
            let (swept, near) = (start.union(end), start.union(end).grown(reach / 2 + 1));
            met.extend(others.scratch.buckets.near(near).filter_map(|other| {
                let rect = box_at(others.members.motion(other).0, other_size);
                let room = Rect::between(rect.min() - size + IVec2::ONE, rect.max());
                rect.overlaps(swept).then(|| Some((way.through(room)?.0, other)))?
            }));
            met.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            for (_, other) in met.drain(..) {
                if !self.scratch.is_gone[place] && !others.scratch.is_gone[other] {
                    let (mut member, mut target) =
                        (self.members.get(place), others.members.get(other));
                    visit(&mut member, &mut target);
                    self.put_back(place, member);
                    others.put_back(other, target);
                }
            }
        }
        self.scratch.met = met;
        for Self { members, scratch, .. } in [self, others] {
            members.remove((0..members.len()).rev().filter(|&place| scratch.is_gone[place]));
        }
    }

    /// Takes over from the empty swarm that stood in for it, with all that was done to that.
    pub(crate) fn relieve(self, stand_in: &mut Self) {
        let added = std::mem::take(&mut stand_in.members);
        (stand_in.members, stand_in.scratch) = (self.members, self.scratch);
        (stand_in.impacts, stand_in.piercing) = (self.impacts, self.piercing);
        (0..added.len()).for_each(|place| stand_in.members.push(added.get(place)));
    }

    fn put_back(&mut self, place: usize, member: Member) {
        let Member { age, serial, .. } = self.members.get(place);
        match member.checked() {
            Some(member) => self.members.set(place, Member { age, serial, ..member }),
            None => self.scratch.is_gone[place] = true,
        }
    }
}
