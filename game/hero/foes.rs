//! What comes of touching an enemy: the shield, a stomp, or death.

use bb_engine::prelude::*;

use super::Hero;
use crate::rules::harm::{hurt, hurt_box};
use crate::rules::{Cause, Cue, EnemyType, Fate, Stomp, World, kind_of, layers};

/// His feet may have been this far below an enemy's top and still land on it, in pixels.
const STOMP_SLACK: i32 = 5;
/// Hazards that are this many pixels from his hurt box on both sides leave him no room.
const GAP: i32 = 3;
/// In pixels a tick, when jump is held. Otherwise the bounce is cut short as a jump is.
const BOUNCE_SPEED: f32 = 6.0;
const REBOUND: Ticks = Ticks(6);

const STOMP: Cue = Cue::sound("stomp").stretch(0.25);

impl Hero {
    pub(super) fn meet(&mut self, me: SpriteId, other: SpriteId, world: &mut World) {
        let (hero, foe) = (&world[me], &world[other]);
        let kind = kind_of(world, other);
        let Some(enemy) = kind.enemy.filter(|_| world.state.fate == Fate::Alive) else { return };
        let down = hero.down();
        let sunk = -hero.rect().gap_to(foe.rect(), down);
        let closing = self.fell - down.to_local(foe.screen_vel()).y as i32;
        let from_above = closing > 0
            && sunk - closing <= STOMP_SLACK
            && !hero.on_ground()
            && hero.gravity().dir().is_some();
        let bounces = kind.stomp == Stomp::Bounces;

        if world.state.shield.is_running()
            && !matches!(enemy, EnemyType::Indestructible | EnemyType::Boss)
        {
            hurt(world, other, Cause::Shield);
        } else if from_above && bounces {
            STOMP.give(me, world);
            hurt(world, other, Cause::Stomp);
            world.move_by(me, down.vec() * -sunk);
            self.controller.bounce(me, BOUNCE_SPEED, world);
            self.rebound = REBOUND;
        } else if (hurt_box(hero).overlaps(foe.rect()) || is_between_hazards(hero, world))
            && enemy != EnemyType::Boss
            && !(bounces && self.rebound.is_running())
        {
            self.suffer(me, Cause::Touch, world);
        }
    }
}

/// The gap between two flames in a row is wider than his hurt box, and must be no place to stand.
fn is_between_hazards(hero: &Sprite, world: &World) -> bool {
    [Dir::Left, Dir::Right].into_iter().all(|side| {
        world.first_at(hurt_box(hero).beside(hero.to_screen(side), GAP), layers::HAZARD).is_some()
    })
}
