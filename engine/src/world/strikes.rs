//! Hitboxes meeting hurtboxes.

use super::clips::{Clips, Role};
use super::space::Space;
use super::{Game, SpriteId, World};
use crate::geom::Rect;
use crate::time::Ticks;

/// A hitbox has met a hurtbox. The attacker's `hit` hook is told, and then the target's `hurt`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strike {
    /// The sprite whose hitbox it was. For a sword, [`World::owner`] gives who holds it.
    pub attacker: SpriteId,
    /// The sprite that was hit.
    pub target: SpriteId,
    /// The tag that the attacker was playing.
    pub tag: &'static str,
    /// The name of the attacker's slice.
    pub hitbox: &'static str,
    /// The name of the target's slice. It is empty if the target has none, and its box was hit.
    pub hurtbox: &'static str,
    /// Where the two overlap.
    pub area: Rect,
}

impl<G: Game> World<G> {
    /// All are found before any is told, and the dead linger until all have been, so two can trade blows.
    #[inline(never)]
    pub(super) fn tell_strikes(&mut self) {
        let strikes = self.space().strikes(self.tick, &self.clips);
        for strike in &strikes {
            let serial = self[strike.attacker].serial;
            self.store.playheads.entry(serial).and_modify(|it| it.struck.push(strike.target));
        }
        self.undisturbed(|world| {
            for strike @ Strike { attacker, target, .. } in strikes {
                if world.is_alive(target) {
                    world.lift(attacker, |behaviour, world| behaviour.hit(attacker, strike, world));
                    world.lift(target, |behaviour, world| behaviour.hurt(target, strike, world));
                }
            }
        });
    }
}

impl Space<'_> {
    /// By the age of the attacker, and then of the target.
    fn strikes(self, now: Ticks, clips: &Clips) -> Vec<Strike> {
        let mut strikes = Vec::<Strike>::new();
        for playhead in self.store.playheads.values() {
            let live = playhead.at(now, clips).filter(|(clip, age)| !clip.is_over(*age));
            let Some((clip, age)) = live else { continue };
            let (attacker, tag, first) = (playhead.id, playhead.tag.as_str(), strikes.len());
            let holder = |id| self.store.lineage(id).last();
            for (hitbox, drawn) in clip.step(age).0.boxes(Role::Hitbox) {
                let (hitbox, rect) = (hitbox.as_str(), self[attacker].on_screen(drawn));
                let layers = self.matrix.partners(self[attacker].layer);
                for target in self.store.at(rect.grown(clips.reach()), layers) {
                    let is_spared = holder(target) == holder(attacker)
                        || playhead.struck.contains(&target)
                        || strikes[first..].iter().any(|strike| strike.target == target);
                    if !is_spared
                        && let Some((hurtbox, area)) = self.wound(target, rect, now, clips)
                    {
                        strikes.push(Strike { attacker, target, tag, hitbox, hurtbox, area });
                    }
                }
            }
            strikes[first..].sort_unstable_by_key(|strike| self[strike.target].serial);
        }
        strikes
    }

    /// The first of a sprite's hurtboxes that a hitbox overlaps, and where.
    fn wound(
        self,
        id: SpriteId,
        hitbox: Rect,
        now: Ticks,
        clips: &Clips,
    ) -> Option<(&'static str, Rect)> {
        let sprite = &self[id];
        let at = self.store.playheads.get(&sprite.serial).and_then(|it| it.at(now, clips));
        match at.filter(|(clip, _)| clip.has_hurtboxes) {
            None => Some(("", sprite.rect.intersection(hitbox)?)),
            Some((clip, age)) => clip.step(age).0.boxes(Role::Hurtbox).find_map(|(name, drawn)| {
                Some((name.as_str(), sprite.on_screen(drawn).intersection(hitbox)?))
            }),
        }
    }
}
