//! The small answers to actions: puffs and sparks, squash and stretch, flashes.

use bb_engine::draw::{Colour, Depth, DrawList, Sprite};
use bb_engine::prelude::{Facing, Rect, SpriteId, Ticks, vec2};

use crate::rules::Event;

/// No effect or reaction lasts longer.
const LONGEST: Ticks = Ticks(60);
/// A stretch has eased away after this many ticks.
const STRETCH: u32 = 10;
const FLASH: u32 = 5;
const EFFECTS: Depth = Depth(90);

#[derive(Default)]
pub struct Effects {
    /// The events in view that are still being shown, oldest first, each with its age.
    shown: Vec<(Event, Ticks)>,
    /// The longest freeze that the last tick asked for.
    pub freeze: Ticks,
}

impl Effects {
    pub fn tick(&mut self, events: &[Event], in_view: Rect) {
        self.shown.retain_mut(|(_, age)| {
            age.count_up();
            *age < LONGEST
        });
        let seen = events.iter().filter(|event| in_view.contains(event.at.as_ivec2()));
        self.freeze = seen.clone().map(|event| event.cue.freeze).max().unwrap_or_default();
        self.shown.extend(seen.map(|&event| (event, Ticks::ZERO)));
    }

    /// A sprite's pose with its latest squash and flash.
    pub fn react<'a>(&self, id: SpriteId, mut pose: Sprite<'a>) -> Sprite<'a> {
        let recent = |ticks| {
            let young = self.shown.iter().rev().take_while(move |(_, age)| age.0 < ticks);
            young.filter(move |(event, _)| event.source == id)
        };
        if let Some((event, age)) = recent(STRETCH).find(|(event, _)| event.cue.stretch != 0.0) {
            let left = 1.0 - age.0 as f32 / STRETCH as f32;
            let stretch = event.cue.stretch * left * left;
            pose = pose.scaled(vec2(1.0 - stretch, 1.0 + stretch));
        }
        if recent(FLASH).any(|(event, _)| event.cue.flash) {
            pose.silhouette(Colour::WHITE)
        } else {
            pose
        }
    }

    pub fn draw(&self, list: &mut DrawList) {
        for (event, age) in &self.shown {
            let Some(tag) = event.cue.effect else { continue };
            let sheet = list.sheets.get("fx");
            let animation = list.sheets.animation(sheet, tag);
            if *age < list.sheets.length(animation) {
                let sprite = Sprite::new(list.sheets.play(animation, *age), event.at.as_ivec2());
                let sprite =
                    sprite.turned(event.down.quarters()).mirrored(event.facing == Facing::Left);
                list.world(EFFECTS).sprite(sprite);
            }
        }
    }
}
