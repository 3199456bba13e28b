//! The level itself, from back to front: scenery, the author's art, sprites, effects and the dark.

use std::cell::{Ref, RefCell};

use bb_engine::draw::{Colour, Darkness, Depth, DrawList};
use bb_engine::files::FileError;
use bb_engine::prelude::*;
use bb_engine::sheets::AnimationOptimizer;
use bb_engine::tiled::{self, Art, Piece};

use super::effects::Effects;
use super::lighting;
use super::scenery::{self, Scenery};
use crate::level::{Level, Source, is_own_tile};
use crate::registry;
use crate::rules::{World, kind_of};

/// The author's layers under the game's own, among them, and over them.
const ART_DEPTHS: [Depth; 3] =
    [Depth(scenery::GROUND.0 - 1), Depth(-1), Depth(scenery::WATER.0 + 1)];

/// Drop shadows lie on the ground, whoever drew it, and behind every sprite.
const SHADOWS: Depth = ART_DEPTHS[1];
const SHADOW: Colour = Colour::hex(0x7080a8);

pub struct Stage {
    scenery: Scenery,
    art: Vec<(Depth, Art)>,
    darkness: Option<Darkness>,
    /// Room to put sprites in order.
    sorted: RefCell<Vec<SpriteId>>,
}

impl Stage {
    /// `darkness` is used if the level is dark.
    pub fn new(
        level: &Level,
        darkness: Darkness,
        sheets: &mut AnimationOptimizer,
    ) -> Result<Self, FileError> {
        let taken: Vec<_> = level.things.iter().map(|thing| thing.sprite().rect()).collect();
        let scenery = Scenery::new(level.about.theme, &level.tiles, &taken, sheets);
        let art = level.source.as_ref().map(|source| art(source, sheets)).transpose()?;
        Ok(Self {
            scenery,
            art: art.unwrap_or_default(),
            darkness: level.about.dark.then_some(darkness),
            sorted: RefCell::default(),
        })
    }

    pub fn draw(&self, world: &World, effects: &Effects, time: Ticks, list: &mut DrawList) {
        self.scenery.draw(list, time);
        self.scenery.draw_dirt(list, &world.terrain);
        for (depth, art) in &self.art {
            art.draw(&mut list.world(*depth), time);
        }
        list.sprites_with(world, |id, pose| effects.react(id, pose));
        list.shadows(world, SHADOWS, SHADOW);
        let painters = registry::KINDS.iter().filter(|kind| kind.paint.is_some());
        let painted = painters.flat_map(|kind| world.find_all(kind.name));
        for &id in &*self.oldest_first(world, painted) {
            let paint = kind_of(world, id).paint;
            paint.inspect(|paint| list.with_sprite(id, |list| paint(world, id, list)));
        }
        effects.draw(list);
        if let Some(darkness) = self.darkness {
            let sources = self.oldest_first(world, lighting::sources(world, list.view()));
            lighting::draw(darkness, world, &sources, effects, time, list);
        }
    }

    fn oldest_first(
        &self,
        world: &World,
        ids: impl Iterator<Item = SpriteId>,
    ) -> Ref<'_, Vec<SpriteId>> {
        let mut sorted = self.sorted.take();
        sorted.clear();
        sorted.extend(ids);
        sorted.sort_unstable_by_key(|&id| world[id].serial());
        self.sorted.replace(sorted);
        self.sorted.borrow()
    }
}

fn is_thing(object: &tiled::Object) -> bool {
    registry::named(&object.class).or_else(|| registry::named(&object.name)).is_some()
}

fn art(
    Source { map, files }: &Source,
    sheets: &mut AnimationOptimizer,
) -> Result<Vec<(Depth, Art)>, FileError> {
    let is_played = |layer: &&tiled::Layer| {
        layer.cells().is_some_and(|cells| cells.tiles().iter().any(|tile| is_own_tile(tile)))
            || layer.objects().iter().any(is_thing)
    };
    let place = |layer| map.layers.element_offset(layer);
    let mut played = map.layers.iter().filter(is_played).map(place);
    let first = played.next().flatten();
    let last = played.next_back().flatten().or(first);

    let group = |(group, depth)| {
        let art = Art::picking(map, &**files, sheets, |layer, piece| {
            let at = map.layers.element_offset(layer);
            let own = match piece {
                Piece::Tile(tile) => is_own_tile(tile),
                Piece::Object(object) => is_thing(object),
                Piece::Image => false,
            };
            !own && group == usize::from(at >= first) + usize::from(at > last)
        });
        Ok((depth, art?))
    };
    ART_DEPTHS.into_iter().enumerate().map(group).collect()
}
