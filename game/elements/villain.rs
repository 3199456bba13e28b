//! The villain: a glimpse of the Baron and his captive, who taunts the hero and flies off.

use std::sync::Arc;

use bb_engine::draw::{Colour, Depth, DrawList, Light, Pose};
use bb_engine::prelude::*;
use serde::Serialize;

use crate::hero;
use crate::rules::{Cue, Hbf, Kind, Property, TILE, Thing, World, layers};

/// The villain's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(32, 76),
    layer: layers::APART,
    visible: false,
    shadow: false,
    light: |world, me| world.behaviour::<Villain>(me)?.light(),
    properties: &[SAYS.spec],
    paint: Some(paint),
    ..Kind::new("villain", HELP, spawn)
};

const HELP: &str = "The Baron, with the princess in his cage. He taunts the hero and flies off, through anything, as the hero comes near. He is only scenery.";
const SAYS: Property<Option<Arc<str>>> =
    Property::text("says", "His taunt, in a few words. With none he only laughs.");

/// He taunts a hero who is within this many pixels of him, and flees from one within this many.
const SIGHT: IVec2 = ivec2(12 * TILE, 5 * TILE);
const TOO_NEAR: i32 = 4 * TILE;
/// He stays for at least as long as it takes to notice him, and at most so long.
const STAY: [Ticks; 2] = [Ticks(30), Ticks::seconds(4.0)];
/// He turns to the hero once in this many ticks.
const GLANCE: u32 = 10;
const LAUGHING: Ticks = Ticks(50);
/// By now he is far out of sight.
const FLIGHT: Ticks = Ticks::seconds(2.5);
/// What he gains in each tick of it, away from the hero and upward, in pixels a tick.
const THRUST: Vec2 = vec2(0.09, -0.045);
/// In front of the ground, the sprites and the water.
const DEPTH: Depth = Depth(160);
const GLOW: Light = Light::new(Colour::hex(0xffd0e8), 88);

const LAUGH: Cue = Cue::sound("villain_laugh");
const FLY: Cue = Cue::sound("villain_fly");

/// None of it can change play: his box stays where it was placed, and only his picture flies.
#[derive(Clone, Serialize)]
struct Villain {
    #[serde(skip)]
    says: Option<Arc<str>>,
    #[serde(skip)]
    facing: Facing,
    /// The time since he saw the hero, and since he fled.
    #[serde(skip)]
    taunting: Option<Ticks>,
    #[serde(skip)]
    fleeing: Option<Ticks>,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let (sprite, says) = (thing.sprite(), thing.get(SAYS).filter(|it| !it.trim().is_empty()));
    let villain = Villain { says, facing: sprite.facing, taunting: None, fleeing: None };
    world.spawn(sprite, villain)
}

impl Villain {
    fn is_gone(&self) -> bool {
        self.fleeing >= Some(FLIGHT)
    }

    /// How far he had flown some ticks ago, in his own frame.
    fn flown(&self, ago: u32) -> IVec2 {
        let time = self.fleeing.map_or(0, |time| time.0.saturating_sub(ago)) as f32;
        (THRUST * vec2(self.facing.sign(), 1.0) * time * time / 2.0).as_ivec2()
    }

    fn light(&self) -> Option<Light> {
        (!self.is_gone()).then(|| GLOW.offset(self.flown(0)))
    }
}

/// What each villain is saying, for how long he has been, and the top of his head.
pub(crate) fn taunts(world: &World) -> impl Iterator<Item = (&str, Ticks, IVec2)> {
    world.find_all(KIND.name).filter_map(|id| {
        let villain = world.behaviour::<Villain>(id).filter(|villain| !villain.is_gone())?;
        let (rect, words) = (world[id].rect(), villain.says.as_deref()?);
        // His words hang in the air for a hero who is too quick for them.
        let is_heard = villain.fleeing.is_none_or(|time| time < Ticks::seconds(1.0));
        Some((words, villain.taunting.filter(|_| is_heard)?, ivec2(rect.centre().x, rect.y - 2)))
    })
}

/// How far the chair has bobbed up or down at a time, in pixels.
pub(crate) fn bob(time: Ticks) -> i32 {
    [0, -1, -2, -2, -1, 0, 1, 1][time.0 as usize / 9 % 8]
}

fn paint(world: &World, me: SpriteId, list: &mut DrawList) {
    let Some(villain) = world.behaviour::<Villain>(me).filter(|it| !it.is_gone()) else { return };
    let (sprite, time) = (&world[me], world.tick());
    let laughs = villain.taunting.is_some_and(|time| time < LAUGHING);
    // The cage trails a little behind the chair.
    for (tag, ago) in [("caged", 1), (if laughs { "laugh" } else { "ride" }, 0)] {
        let by = (villain.flown(0) + villain.flown(ago)) / 2 + IVec2::Y * bob(time);
        let body =
            sprite.rect().moved(Rect::new(by.x, by.y, 0, 0).turned(sprite.down().quarters()).min());
        if body.grown(TILE).overlaps(list.view()) {
            let picture = list.sheets.picture(KIND.name, tag, time);
            let pose = Pose::standing(picture, body, sprite.down());
            list.world(DEPTH).sprite(pose.mirrored(villain.facing == Facing::Left));
        }
    }
}

impl Behaviour<Hbf> for Villain {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        if self.is_gone() {
            return;
        }
        [&mut self.taunting, &mut self.fleeing].into_iter().flatten().for_each(Ticks::count_up);
        let Some(hero) = hero::target(world).map(Sprite::rect).filter(|_| self.fleeing.is_none())
        else {
            return;
        };
        let rect = world[me].rect();
        if world.tick().0 % GLANCE == GLANCE - 1 {
            self.facing = Facing::of(world[me].offset_to(hero).x).unwrap_or(self.facing);
        }
        let sees = Rect::between(rect.min() - SIGHT, rect.max() + SIGHT).overlaps(hero);
        if self.taunting.is_none() && sees {
            self.taunting = Some(Ticks::ZERO);
            return LAUGH.give(me, world);
        }
        let Some(time) = self.taunting else { return };
        if time >= STAY[usize::from(!rect.grown(TOO_NEAR).overlaps(hero))] {
            (self.facing, self.fleeing) = (self.facing.opposite(), Some(Ticks::ZERO));
            FLY.give(me, world);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn his_light_flies_off_the_way_that_he_does() {
        for facing in [Facing::Left, Facing::Right] {
            let villain = Villain { says: None, facing, taunting: None, fleeing: Some(Ticks(30)) };
            assert_eq!(Facing::of(villain.light().unwrap().offset.x as f32), Some(facing));
        }
    }
}
