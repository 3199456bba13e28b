//! On ladders.

use super::body::Body;
use super::intent::Steer;
use super::jump::Jump;
use super::tuning::Climb;
use crate::geom::{Dir, Gravity, Rect};
use crate::tiles::Shape;
use crate::world::{Moved, Obstacle, Sprite};

impl Climb {
    /// The middle of a sprite's width, as tall as it is: the part that has to be on the ladder.
    fn hands(&self, sprite: &Sprite) -> Rect {
        let [left, right] = [Dir::Left, Dir::Right].map(|side| sprite.to_screen(side));
        let width = sprite.rect().turned(sprite.down().quarters()).w;
        let grasp = i32::from(self.grasp).min((width - 1) / 2);
        sprite.rect().edge(left, width - grasp).edge(right, width - 2 * grasp)
    }

    /// Takes or leaves a ladder, and returns whether the sprite is on one.
    pub(super) fn holds_ladder(&self, body: &mut dyn Body, steer: Steer, jump: &Jump) -> bool {
        let (sprite, tiles) = (body.sprite(), body.tiles());
        let hands = self.hands(sprite);
        let at_ladder = || tiles.touches_ladder(hands);
        let rung_below = || tiles.touches_ladder(hands.beside(sprite.down(), 1));
        let holds = if sprite.gravity() == Gravity::None {
            false
        } else if sprite.climbing {
            // It keeps hold of the top while something draws it back up as fast as it goes down.
            (at_ladder() || steer.is_down() && rung_below())
                && (!sprite.on_ground() || steer.is_up())
        } else if steer.is_up() {
            at_ladder() && !jump.is_rising()
        } else {
            let on_ladder_top = sprite.ground() == Some(Obstacle::Tile(Shape::Ladder));
            steer.is_down() && on_ladder_top && rung_below() && !jump.press.is_open()
        };
        let sprite = body.sprite_mut();
        if std::mem::replace(&mut sprite.climbing, holds) && !holds {
            sprite.vel.y = 0.0;
        }
        holds
    }

    /// Moves at the sprite's speed. Going mostly up or down draws it to the ladder's middle, which lets
    /// it through a hole no wider than the ladder.
    pub(super) fn travel(&self, body: &mut dyn Body, steer: Steer) -> Moved {
        if steer.heading().is_some_and(|heading| heading.x == 0.0) {
            let (sprite, tiles) = (body.sprite(), body.tiles());
            let hands = self.hands(sprite);
            let near = tiles.cells_in(hands.union(hands.beside(sprite.down(), 1)));
            let rungs = near.filter(|&cell| tiles.get(cell).shape == Shape::Ladder);
            let offsets = rungs.map(|cell| sprite.offset_to(tiles.cell_rect(cell)).x);
            let nearest = offsets.min_by(|a, b| (a.abs().total_cmp(&b.abs())).then(a.total_cmp(b)));
            if let Some(offset) = nearest {
                body.sprite_mut().vel.x = offset.min(self.speed.x).max(-self.speed.x);
            }
        }
        body.travel()
    }
}
