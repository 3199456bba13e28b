//! Animations that are part of play, and the events of their frames.

use std::collections::BTreeMap;

use serde::Serialize;
use smallvec::SmallVec;

use super::clips::{Clip, Clips, Role};
use super::{Game, SpriteId, World};
use crate::geom::Rect;
use crate::intern::Name;
use crate::time::Ticks;

/// What an [animated](World::animate) sprite's `frame` hook is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameEvent {
    /// A frame of this tag has come up. Frames are counted from 0 within the tag.
    Frame(&'static str, usize),
    /// A slice of this name has appeared, which the frame before did not have. It is in lower case, with
    /// its words joined by underscores.
    Slice(&'static str),
    /// This tag has finished or, if it loops, come round.
    End(&'static str),
}

/// Where a sprite is in its animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playing {
    /// The tag, as it was given to [`World::animate`].
    pub tag: &'static str,
    /// The frame that shows, counted from 0 within the tag.
    pub frame: usize,
    /// For how long it has played.
    pub age: Ticks,
    /// Whether it has finished, and holds its last frame. One that loops never has.
    pub is_over: bool,
}

/// By the sprite's serial number, so the oldest is first.
pub(super) type Playheads = BTreeMap<u64, Playhead>;

#[derive(Clone, Serialize)]
pub(super) struct Playhead {
    pub id: SpriteId,
    sheet: Name,
    pub tag: Name,
    started: Ticks,
    /// The first age whose events have yet to be told.
    untold: u32,
    /// Those that this swing has hit.
    pub struck: Vec<SpriteId>,
}

impl Playhead {
    /// Its clip and its age, unless its sheet lacks the tag.
    pub(crate) fn at<'c>(&self, now: Ticks, clips: &'c Clips) -> Option<(&'c Clip, u32)> {
        Some((clips.named(self.sheet, &self.tag)?, now.0 - self.started.0))
    }

    /// The events of the first age that has some and has not been told.
    fn advance(&mut self, now: Ticks, clips: &Clips) -> SmallVec<[FrameEvent; 4]> {
        let mut events = SmallVec::new();
        let Some((clip, present)) = self.at(now, clips) else { return events };
        while self.untold <= present && events.is_empty() {
            let (age, tag, length) = (self.untold, self.tag.as_str(), clip.length.0);
            self.untold += 1;
            let ends = if clip.loops { age > 0 && age % length == 0 } else { age == length };
            events.extend(ends.then_some(FrameEvent::End(tag)));
            let (step, is_new) = clip.step(age);
            if is_new {
                let before = age.checked_sub(1).map_or(&[][..], |age| &clip.step(age).0.slices);
                let new = step.slices.iter().filter(|it| before.iter().all(|old| old.0 != it.0));
                events.push(FrameEvent::Frame(tag, step.frame));
                events.extend(new.map(|slice| FrameEvent::Slice(slice.0.as_str())));
                if ends || step.boxes(Role::Hitbox).next().is_none() {
                    self.struck.clear();
                }
            }
        }
        events
    }
}

impl<G: Game> World<G> {
    /// Plays a tag as part of play, from its start unless it is the sprite's animation already. The
    /// sprite's `frame` hook then hears of its frames, and its hitboxes and hurtboxes are in force.
    ///
    /// The tag is from the sheet of the sprite's kind, so a skin in `look.sheet` cannot change play. One
    /// that the sheet lacks is over at once, and is reported when it is drawn.
    ///
    /// # Panics
    /// If that sheet is not among the world's [`clips`](Self::clips).
    #[track_caller]
    pub fn animate(&mut self, id: SpriteId, tag: &str) {
        if self.playhead(id).is_none_or(|playhead| playhead.tag != tag) {
            self.animate_anew(id, tag);
        } else {
            self[id].play(tag);
        }
    }

    /// As [`Self::animate`], from the start in any case.
    #[track_caller]
    pub fn animate_anew(&mut self, id: SpriteId, tag: &str) {
        let Some(sprite) = self.store.get_mut(id) else { return };
        let (sheet, serial) = (sprite.kind, sprite.serial);
        assert!(self.clips.has_sheet(sheet), "load the sheet `{sheet}` into `world.clips` first");
        sprite.replay(tag);
        sprite.has_extras = true;
        let (tag, started, struck) = (Name::new(tag), self.tick, Vec::new());
        self.store
            .playheads
            .insert(serial, Playhead { id, sheet, tag, started, untold: 0, struck });
    }

    /// Takes a sprite's animation out of play. Its look plays on.
    pub fn stop_animating(&mut self, id: SpriteId) {
        if let Some(serial) = self.get(id).map(|sprite| sprite.serial) {
            self.store.playheads.remove(&serial);
        }
    }

    /// Where a sprite is in the tag that it was last given by [`Self::animate`].
    pub fn animation(&self, id: SpriteId) -> Option<Playing> {
        let playhead = self.playhead(id)?;
        let (clip, age) = playhead.at(self.tick, &self.clips)?;
        let (tag, frame) = (playhead.tag.as_str(), clip.step(age).0.frame);
        Some(Playing { tag, frame, age: Ticks(age), is_over: clip.is_over(age) })
    }

    /// Whether a sprite's animation is this tag, and is not over.
    pub fn is_animating(&self, id: SpriteId, tag: &str) -> bool {
        self.animation(id).is_some_and(|playing| playing.tag == tag && !playing.is_over)
    }

    /// The slices of the frame that an animated sprite is at, by name, as they lie on the screen.
    pub fn slices(&self, id: SpriteId) -> impl Iterator<Item = (&'static str, Rect)> {
        let at = self.playhead(id).and_then(|playhead| playhead.at(self.tick, &self.clips));
        let slices = at.into_iter().flat_map(|(clip, age)| &clip.step(age).0.slices);
        slices.map(move |slice| (slice.0.as_str(), self[id].on_screen(slice.2)))
    }

    fn playhead(&self, id: SpriteId) -> Option<&Playhead> {
        self.store.playheads.get(&self.store.lingering(id)?.serial)
    }

    /// Tells each animated sprite of what its frames have done since it was last told.
    #[inline(never)]
    pub(super) fn tell_frames(&mut self) {
        let mut next = 0;
        while let Some((&serial, playhead)) = self.store.playheads.range_mut(next..).next() {
            let (id, tag, started) = (playhead.id, playhead.tag, playhead.started);
            let events = playhead.advance(self.tick, &self.clips);
            let (untold, age) = (playhead.untold, Ticks(self.tick.0 - started.0));
            // The look ages in the sprite's turn, which may have come after the animation began.
            if self[id].look.animation == tag {
                self[id].look.age = age;
            }
            // A hook that begins another animation hears no more of this one.
            let goes_on = |world: &Self| {
                let playhead = world.playhead(id);
                playhead.is_some_and(|it| (it.tag, it.started, it.untold) == (tag, started, untold))
            };
            for &event in &events {
                if goes_on(self) {
                    self.run_hook(id, |behaviour, world| behaviour.frame(id, event, world));
                }
            }
            next = serial + u64::from(events.is_empty() || untold > age.0 || !goes_on(self));
        }
    }
}
