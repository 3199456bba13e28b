//! What the game knows about a kind before any of it is spawned.

use bb_engine::draw::{Depth, DrawList, Light};
use bb_engine::prelude::*;

use super::{Spec, TILE, Thing, World, layers};

/// What is drawn at this depth shines by itself: the dark does not cover it.
pub(crate) const GLOWING: Depth = Depth(210);
/// What is drawn at this depth lies over the backdrop and the props, and the ground covers it.
pub(crate) const BEHIND_GROUND: Depth = Depth(-30);

/// What an enemy is made of, which decides what can kill it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EnemyType {
    /// Dies to arrows and stomps, in blood.
    Organic,
    /// Takes three arrows, and explodes.
    Mechanical,
    /// Nothing harms it.
    Indestructible,
    /// It is told of all harm, and its kind says what wounds it. Only its hitboxes hurt.
    Boss,
}

/// What comes of the hero landing on an enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stomp {
    /// He bounces, and it is hurt if it is organic.
    Bounces,
    /// It is as bad for him as any other touch.
    Stings,
}

/// What a wind does to a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Windage {
    /// Nothing.
    Unmoved,
    /// It keeps its footing, and is blown only in the air.
    Airborne,
    /// It is blown along the ground too, and an updraft lifts it off.
    Light,
    /// It does not fall, and goes wherever the wind does.
    Floating,
}

/// How a thing takes its place in the cell or Tiled object that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placing {
    /// It keeps its own size and stands centred on the bottom.
    Stands,
    /// It fills all of it.
    Fills,
    /// It lies along the top, level with the floor beside it, and is as many whole tiles wide.
    Bridges,
    /// Only play makes it.
    Never,
}

impl Placing {
    /// The widest that a thing which bridges can be, in tiles.
    pub(crate) const LONGEST_BRIDGE: i32 = 32;
}

/// A kind of thing. Write one as `Kind { .., ..Kind::new(name, help, spawn) }`.
#[derive(Debug)]
pub struct Kind {
    /// Its name in levels and traces, and that of its sheet.
    pub name: &'static str,
    /// What it does, for an author.
    pub help: &'static str,
    /// Puts one into the world.
    pub spawn: fn(&Thing, &mut World) -> SpriteId,
    /// Its box when it stands upright, in pixels.
    pub size: IVec2,
    /// How it is placed.
    pub placing: Placing,
    /// Whether its own picture is drawn. What fills an area paints that instead, or is not seen.
    pub(crate) visible: bool,
    /// Whether a hum tells that its `needs` has come to be met, or has ceased to be.
    pub(crate) hums: bool,
    /// Its collision layer.
    pub layer: Layer,
    /// From 0 to 99. Greater depths are drawn in front.
    pub depth: i32,
    /// Whether it has a drop shadow.
    pub shadow: bool,
    /// The light that it gives in a dark level, as in `|_, _| Some(GLOW)`. It shines from the middle
    /// of the box, and its offset turns with the sprite.
    pub(crate) light: fn(&World, SpriteId) -> Option<Light>,
    /// Its type, if it is an enemy or a hazard.
    pub enemy: Option<EnemyType>,
    /// The hits that kill it, unless its level says otherwise.
    pub hits: i32,
    /// What a stomp on it does.
    pub stomp: Stomp,
    /// Whether arrows that come from the front glance off it.
    pub(crate) parries: bool,
    /// What a wind does to it.
    pub windage: Windage,
    /// The speed of its jump in pixels a tick, which a spring multiplies.
    pub jump: f32,
    /// Whether it holds on to walls and ceilings. A gravity zone then tells it, and leaves it to turn.
    pub(crate) clings: bool,
    /// Whether it belongs in water, so that placing it anywhere else is a mistake.
    pub aquatic: bool,
    /// Whether any of this kind would kill a hero who waited in a box, though it does not touch him.
    pub(crate) endangers: fn(&World, Rect) -> bool,
    /// Whether any of this kind would at once destroy a sprite of a layer that appeared in a box.
    pub(crate) destroys: fn(&World, Rect, Layer) -> bool,
    /// A number for each phase of its behaviour, such as resting, warning and attacking. The solver
    /// tells two moments apart by it where the sprite's place and motion are the same.
    pub(crate) phase: fn(&World, SpriteId) -> u8,
    /// Its own properties. [`Thing::properties`] adds those that most kinds share.
    pub properties: &'static [Spec],
    /// Draws what its animation does not show, such as a beam. It runs even for a sprite that is
    /// out of view or not `visible`.
    pub paint: Option<fn(&World, SpriteId, &mut DrawList)>,
}

impl Kind {
    /// A marker of one tile that only the hero touches.
    pub(crate) const fn new(
        name: &'static str,
        help: &'static str,
        spawn: fn(&Thing, &mut World) -> SpriteId,
    ) -> Self {
        Self {
            name,
            help,
            spawn,
            size: IVec2::splat(TILE),
            placing: Placing::Stands,
            visible: true,
            hums: false,
            layer: layers::MARKER,
            depth: 20,
            shadow: true,
            light: |_, _| None,
            enemy: None,
            hits: 1,
            stomp: Stomp::Bounces,
            parries: false,
            windage: Windage::Unmoved,
            jump: 4.5,
            clings: false,
            aquatic: false,
            endangers: |_, _| false,
            destroys: |_, _, _| false,
            phase: |_, _| 0,
            properties: &[],
            paint: None,
        }
    }

    /// Makes it an enemy, with what is usual for the type.
    pub(crate) const fn enemy(self, enemy: EnemyType) -> Self {
        let (hits, stomp) = match enemy {
            EnemyType::Organic => (1, Stomp::Bounces),
            EnemyType::Mechanical => (3, Stomp::Bounces),
            EnemyType::Indestructible => (1, Stomp::Stings),
            EnemyType::Boss => (2, Stomp::Bounces),
        };
        Self { enemy: Some(enemy), hits, stomp, layer: layers::ENEMY, depth: 50, ..self }
    }

    /// Makes it fill its cell or object, which its `paint` draws.
    pub(crate) const fn filling(self) -> Self {
        Self { placing: Placing::Fills, visible: false, shadow: false, ..self }
    }

    /// Makes it a zone that only an editor shows, by its sheet's `idle`.
    pub(crate) const fn unseen(self) -> Self {
        Self { paint: None, ..self.filling() }
    }

    /// Whether it is a zone that is not drawn in play.
    pub fn is_unseen(&self) -> bool {
        !self.visible && self.paint.is_none()
    }

    /// A sprite of this kind that stands in `area`, with its feet toward `down`.
    pub fn sprite(&self, area: Rect, down: Dir) -> Sprite {
        let rect = match self.placing {
            Placing::Fills => area,
            Placing::Bridges => {
                let tiles = (area.turned(down.quarters()).w + TILE / 2) / TILE;
                let width = tiles.clamp(1, Placing::LONGEST_BRIDGE) * TILE;
                area.edge(down.opposite(), self.size.y).stand(ivec2(width, self.size.y), down)
            }
            Placing::Stands | Placing::Never => area.stand(self.size, down),
        };
        let mut sprite = Sprite::new(self.name, rect).on(self.layer).with_gravity(down.into());
        (sprite.look.depth, sprite.look.shadow) = (self.depth, self.shadow);
        sprite.look.visible = self.visible;
        sprite
    }
}

/// A sprite's kind.
pub fn kind_of(world: &World, id: SpriteId) -> &'static Kind {
    let (mut kinds, name) = (world.state.kinds.iter(), world[id].kind());
    kinds.find(|kind| kind.name == name).expect("every sprite is made from a kind")
}
