//! Where the camera looks: at the hero, from within the camera zone that he is in.

use std::collections::HashMap;

use bb_engine::draw::Camera;
use bb_engine::prelude::*;

use super::SIZE;
use super::clumps::clumps;
use crate::elements::camera;
use crate::rules::{Fate, World};

/// The camera looks this far above the hero's head, in pixels, since more happens there.
const HEADROOM: i32 = 16;

pub(super) struct Tracking {
    /// Each zone's box, and the sprite whose `needs` it goes by.
    zones: Vec<(Rect, SpriteId)>,
    /// The box of the one that holds the view.
    holder: Option<Rect>,
}

impl Tracking {
    pub(super) fn new(world: &World) -> Self {
        let cell_of = |id: SpriteId| world.tiles.cell_at(world[id].rect().min());
        let is_a_cell = |&id: &_| world.tiles.cell_rect(cell_of(id)) == world[id].rect();
        let (cells, whole): (Vec<_>, Vec<_>) =
            world.find_all(camera::KIND.name).partition(is_a_cell);
        let ids: HashMap<_, _> = cells.iter().map(|&id| (cell_of(id), id)).collect();
        let joined = clumps(&Vec::from_iter(cells.into_iter().map(cell_of))).into_iter();
        let joined = joined.filter_map(|clump| {
            let rect = clump.iter().map(|&cell| world.tiles.cell_rect(cell)).reduce(Rect::union)?;
            Some((rect, ids[&clump[0]]))
        });
        let zones = whole.into_iter().map(|id| (world[id].rect(), id)).chain(joined).collect();
        Self { zones, holder: None }
    }

    /// Cuts to the hero.
    pub(super) fn snap(&mut self, camera: &mut Camera, world: &World) {
        self.holder = None;
        let target = self.aim(camera, world);
        camera.snap(target);
    }

    /// Moves the camera on by a tick.
    pub(super) fn follow(&mut self, camera: &mut Camera, world: &World) {
        let target = self.aim(camera, world);
        camera.follow(target);
    }

    /// Gives the camera its room, and returns the point to follow. A zone takes the view when the
    /// hero's middle enters it and keeps it until all of him has left. The smallest wins.
    fn aim(&mut self, camera: &mut Camera, world: &World) -> IVec2 {
        let (hero, state) = (&world[world.state.hero], &world.state);
        let pulled = hero.gravity().dir().filter(|_| state.fate != Fate::Dead);
        let focus = hero.rect().centre() - pulled.map_or(IVec2::ZERO, Dir::vec) * HEADROOM;
        camera.rooms.clear();
        if self.zones.is_empty() {
            return focus;
        }
        let is_holder = |zone: Rect| self.holder == Some(zone);
        let holds = |&zone: &Rect| {
            zone.contains(hero.rect().centre()) || is_holder(zone) && zone.overlaps(hero.rect())
        };
        let working = self.zones.iter().filter(|zone| state.signals.is_met(zone.1));
        let rank = |zone: &Rect| (i64::from(zone.w) * i64::from(zone.h), !is_holder(*zone));
        self.holder = working.map(|zone| zone.0).filter(holds).min_by_key(rank);
        let bounds = world.tiles.bounds();
        let room = self.holder.map_or(bounds, |zone| room_of(zone, bounds));
        camera.rooms.push(room);
        focus.clamp(room.min(), room.max() - 1)
    }
}

/// A zone grown to the size of the view if it is smaller, and moved so as to show nothing outside the map.
fn room_of(zone: Rect, bounds: Rect) -> Rect {
    let zone = zone.intersection(bounds).unwrap_or(bounds);
    let size = zone.size().max(SIZE).min(bounds.size());
    let corner = (zone.min() - (size - zone.size()) / 2).clamp(bounds.min(), bounds.max() - size);
    Rect::between(corner, corner + size)
}
