//! Short ways to set a scene: a level from text, and a closure as a behaviour.

use serde::{Serialize, Serializer};

use super::{Behaviour, Game, Sprite, SpriteId, World};
use crate::geom::{Dir, Rect};
use crate::limits::COORDINATE;
use crate::tiles::{TextError, Tile, TileMap};

/// The side of a tile of [`World::from_text`], in pixels.
const TILE: u32 = 16;

#[derive(Clone)]
struct EachTick<F>(F);

/// A closure keeps its state in the world, so it adds nothing to the hash.
impl<F> Serialize for EachTick<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit()
    }
}

impl<G: Game, F> Behaviour<G> for EachTick<F>
where
    F: Fn(SpriteId, &mut World<G>) + Send + Sync + 'static,
{
    fn update(&mut self, me: SpriteId, world: &mut World<G>) {
        self.0(me, world);
    }
}

impl<G: Game> World<G> {
    /// A world with seed 0 from a sketch of 16 px tiles, walled on the left and right.
    ///
    /// Each character that [`Tile::from_char`] does not know goes to `spawn` with the pixels of its
    /// cell, row by row. If that gives `None`, the character is an error.
    ///
    /// ```
    /// use bb_engine::prelude::*;
    ///
    /// let world = World::from_text((), ".o\n##", |world, letter, cell| match letter {
    ///     'o' => Some(world.spawn(Sprite::standing("coin", cell, 8, 8), ())),
    ///     _ => None,
    /// })?;
    /// assert_eq!(world[world.find("coin").unwrap()].rect(), Rect::new(20, 8, 8, 8));
    /// # Ok::<(), bb_engine::tiles::TextError>(())
    /// ```
    pub fn from_text(
        state: G,
        text: &str,
        spawn: impl FnMut(&mut Self, char, Rect) -> Option<SpriteId>,
    ) -> Result<Self, TextError> {
        let mut world = Self::new(state, TileMap::default(), 0);
        world.load_text(text, spawn).map(|()| world)
    }

    /// As [`World::from_text`], into this world: for a [change of room](World::change_room).
    pub fn load_text(
        &mut self,
        text: &str,
        mut spawn: impl FnMut(&mut Self, char, Rect) -> Option<SpriteId>,
    ) -> Result<(), TextError> {
        let (text, mut letters) = (text.trim_start_matches('\u{feff}').trim_end(), Vec::new());
        let tiles = TileMap::from_text(text, TILE, |character, cell| {
            let tile = Tile::from_char(character);
            letters.extend(tile.is_none().then_some((character, cell)));
            Some(tile.unwrap_or_default())
        })?;
        self.tiles = tiles.with_walls(&[Dir::Left, Dir::Right]);
        for (character, cell) in letters {
            let area = self.tiles.cell_rect(cell);
            spawn(self, character, area).ok_or(TextError::Unknown { character, cell })?;
        }
        Ok(())
    }

    /// As [`World::spawn`], with a function or closure as the `update` hook and no other.
    ///
    /// What a closure captures is not in the state hash. Keep what changes in the sprite, its
    /// variables or the world's state. Nor can the hash tell two closures of one function apart.
    ///
    /// ```
    /// use bb_engine::prelude::*;
    ///
    /// let mut world = World::new((), TileMap::default(), 0);
    /// let ant = Sprite::new("ant", Rect::new(0, 0, 4, 4));
    /// let ant = world.spawn_with(ant, |me, world| _ = world.walk(me, 2.0));
    /// world.step(Buttons::NONE);
    /// assert_eq!(world[ant].rect().x, 2);
    /// ```
    pub fn spawn_with(
        &mut self,
        sprite: Sprite,
        update: impl Fn(SpriteId, &mut Self) + Clone + Send + Sync + 'static,
    ) -> SpriteId {
        self.spawn(sprite, EachTick(update))
    }
}

impl Sprite {
    /// As [`Sprite::new`], with a box of `width` by `height` that stands in the middle of the bottom
    /// of `place`: a cell, or an object's bounds.
    pub fn standing(kind: impl AsRef<str>, place: Rect, width: i32, height: i32) -> Self {
        Self::new(kind, place.stand([width, height].into(), Dir::Down))
    }

    /// A sprite that is never seen and lies far out of the way, to hold triggers or a rule of the game.
    pub fn unseen(kind: impl AsRef<str>) -> Self {
        let mut sprite = Self::new(kind, Rect::new(-COORDINATE, -COORDINATE, 1, 1));
        (sprite.look.visible, sprite.ghost) = (false, true);
        sprite
    }

    /// Starts it not drawn, as a trigger zone is.
    pub fn hidden(mut self) -> Self {
        self.look.visible = false;
        self
    }

    /// Starts it drawn at this depth. Greater is in front.
    pub fn at_depth(mut self, depth: i32) -> Self {
        self.look.depth = depth;
        self
    }
}
