//! The level itself, from back to front: scenery, the author's art, sprites, effects and the dark.

use std::cell::{Ref, RefCell};

use bb_engine::draw::{Colour, Darkness, Depth, DrawList};
use bb_engine::files::FileError;
use bb_engine::prelude::*;
use bb_engine::sheets::AnimationOptimizer;
use bb_engine::tiled::Art;

use super::effects::Effects;
use super::scenery::{self, Scenery};
use super::secrets::Secrets;
use super::{lighting, marks, own_art};
use crate::level::Level;
use crate::registry;
use crate::rules::{World, kind_of};

/// The author's layers under the game's own, among them, and over them.
const ART_DEPTHS: [Depth; 3] =
    [Depth(scenery::GROUND.0 - 1), Depth(-1), Depth(scenery::WATER.0 + 1)];

/// Drop shadows lie on the ground, whoever drew it, and behind every sprite.
const SHADOWS: Depth = ART_DEPTHS[1];
const SHADOW: Colour = Colour::hex(0x7080a8);

pub(crate) struct Stage {
    pub(super) scenery: Scenery,
    secrets: Option<Secrets>,
    art: Vec<(Depth, Art)>,
    darkness: Option<Darkness>,
    /// Room to put sprites in order.
    sorted: RefCell<Vec<SpriteId>>,
}

impl Stage {
    /// `darkness` is used if the level is dark.
    pub(crate) fn new(
        level: &Level,
        darkness: Darkness,
        sheets: &mut AnimationOptimizer,
    ) -> Result<Self, FileError> {
        let seen = level.things.iter().filter(|thing| !thing.kind.is_unseen());
        let taken = seen.map(|thing| thing.sprite().rect());
        let mut theme = level.theme()?;
        let background = level.source.as_ref().and_then(|source| source.map.background);
        theme.sky =
            background.filter(|_| theme.bare).map_or(theme.sky, |it| Colour { a: u8::MAX, ..it });
        let themed = level.source.as_ref().map(|it| own_art::themed(it, &level.tiles, theme.bare));
        let tiles = themed.as_ref().unwrap_or(&level.tiles);
        let mut dress = |themed: &TileMap, all: &TileMap| {
            // What a secret hides must not leave a gap in the props.
            let shown = taken.clone().filter(|rect| all.at(rect.centre()) != Tile::SOLID);
            let mut scenery = Scenery::new(&theme, themed, &Vec::from_iter(shown), sheets);
            if let Some(source) = &level.source {
                scenery.share_with(all, own_art::dirt(source, &level.tiles)?);
            }
            Ok(scenery)
        };
        let scenery = dress(tiles, &level.tiles)?;
        let secrets = Secrets::new(level, tiles, dress)?;
        let art = level.source.as_ref().map(|source| own_art::art(source, sheets)).transpose()?;
        Ok(Self {
            scenery,
            secrets,
            art: ART_DEPTHS.into_iter().zip(art.into_iter().flatten()).collect(),
            darkness: level.about.dark.then_some(darkness),
            sorted: RefCell::default(),
        })
    }

    /// Fades the secrets by some ticks: out where the hero is, and in elsewhere.
    pub(crate) fn fade(&mut self, world: &World, ticks: u32) {
        self.secrets.iter_mut().for_each(|secrets| secrets.fade(world, ticks));
    }

    /// Lets an author see into every secret.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn give_secrets_away(&mut self) {
        self.secrets.iter_mut().for_each(Secrets::give_away);
    }

    pub(crate) fn draw(&self, world: &World, effects: &Effects, time: Ticks, list: &mut DrawList) {
        self.secrets.as_ref().and_then(Secrets::disguise).unwrap_or(&self.scenery).draw(list, time);
        self.scenery.draw_dirt(list, &world.terrain);
        // Secrets draw the layers in front, which fade with them.
        let drawn_here = if self.secrets.is_some() { ART_DEPTHS.len() - 1 } else { usize::MAX };
        for (depth, art) in self.art.iter().take(drawn_here) {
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
        marks::draw(world, list);
        effects.draw(list);
        self.secrets.iter().for_each(|it| it.draw(self.art.get(drawn_here), time, list));
        if let Some(darkness) = self.darkness {
            let sources = self.oldest_first(world, lighting::sources(world, list.view()));
            let false_walls = self.secrets.as_ref().map(|it| it.false_walls(list.view()));
            lighting::draw(
                darkness,
                world,
                &false_walls.unwrap_or_default(),
                &sources,
                effects,
                time,
                list,
            );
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
