//! How far a jump from a cell goes, found by letting the hero make it.

use std::collections::{BTreeMap, BTreeSet};

use bb_engine::draw::{Colour, Depth, DrawList};
use bb_engine::platformer::Tuning;
use bb_engine::prelude::*;

use super::cells::{area_of, cell_at, open_near};
use super::edits::Edits;
use super::marks::GOOD;
use super::{Document, things};
use crate::elements::gravity;
use crate::level;
use crate::rules::buttons::{DOWN, INVINCIBLE, JUMP, LEFT, RIGHT, UP};
use crate::rules::{Fate, TILE, World};
use crate::view::lettering::INK;

const DEPTH: Depth = Depth(320);
const WASH: Colour = GOOD.faded(0.22);
/// A jump is followed for this many ticks.
const LONGEST: u32 = 90;
/// The ticks after which the way is let go, for the shorter jumps, and those for which it is at first
/// not held, for the jumps round a ledge overhead.
const LET_GO: [u32; 8] = [0, 4, 8, 12, 18, 24, 30, 38];
const WAIT: [u32; 3] = [6, 12, 18];

pub(super) struct Reach {
    pub cell: Cell,
    /// The version of the document that the rest is from.
    version: Option<u64>,
    /// The hero's feet in each tick of the longest jump each way.
    arcs: Vec<Vec<IVec2>>,
    /// The cells that his feet can come to, and those in which he can land, with their floors.
    passed: BTreeSet<(i32, i32)>,
    landings: BTreeMap<(i32, i32), Dir>,
}

impl Reach {
    pub(super) fn from_cell(cell: Cell) -> Self {
        let (version, arcs, passed, landings) = Default::default();
        Self { cell, version, arcs, passed, landings }
    }

    pub(super) fn keep_up_with(&mut self, edits: &Edits) {
        if self.version == Some(edits.version()) {
            return;
        }
        *self = Self { version: Some(edits.version()), ..Self::from_cell(self.cell) };
        let Some(start) = standing(edits.document(), self.cell) else { return };
        for side in [Dir::Left, Dir::Right] {
            // The longest jump is at a run, from the very edge.
            let (mut running, id) = (start.clone(), start.state.hero);
            let (way, rect) = (start[id].to_screen(side), start[id].rect());
            let (button, width) = match way {
                Dir::Left => (LEFT, rect.w),
                Dir::Right => (RIGHT, rect.w),
                Dir::Up => (UP, rect.h),
                Dir::Down => (DOWN, rect.h),
            };
            let brink = rect.moved(way.vec() * ((TILE + width) / 2 - 1));
            if running.fits(id, brink) {
                running.place(id, brink);
            }
            running[id].vel.x = side.vec().x as f32 * Tuning::DEFAULT.run_speed;
            let longest = self.jump(&running, button, 0..LONGEST);
            self.arcs.push(longest);
            for held in LET_GO.map(|end| 0..end).into_iter().chain(WAIT.map(|first| first..LONGEST))
            {
                self.jump(&start, button, held.clone());
                self.jump(&running, button, held);
            }
        }
    }

    /// A jump as high as he can, with a way held in some of its ticks. Returns his feet in each.
    fn jump(&mut self, start: &World, way: Button, held: std::ops::Range<u32>) -> Vec<IVec2> {
        let (mut world, mut feet) = (start.clone(), Vec::new());
        for tick in 0..LONGEST {
            let buttons = JUMP | INVINCIBLE;
            world.step(if held.contains(&tick) { buttons | way } else { buttons });
            let hero = &world[world.state.hero];
            let at = hero.rect().edge(hero.down(), 1).centre();
            let Cell { col, row } = cell_at(at);
            feet.push(at);
            self.passed.insert((col, row));
            if hero.on_ground() {
                self.landings.insert((col, row), hero.down());
            }
            if hero.on_ground() || world.state.fate != Fate::Alive {
                break;
            }
        }
        feet
    }

    pub(super) fn draw(&self, list: &mut DrawList) {
        let (pen, area) =
            (&mut list.world(DEPTH), |&(col, row): &(i32, i32)| area_of(Cell { col, row }));
        self.passed.iter().for_each(|cell| pen.rect(area(cell), WASH));
        self.landings.iter().for_each(|(cell, &down)| pen.rect(area(cell).edge(down, 2), GOOD));
        for (side, colour) in [(4, INK), (2, GOOD)] {
            let dots = self.arcs.iter().flat_map(|arc| arc.iter().step_by(2));
            dots.for_each(|&at| pen.rect(Rect::around(at, IVec2::splat(side)), colour));
        }
        pen.rect_outline(area_of(self.cell), GOOD);
    }
}

/// A world with the hero on his feet in a cell, which is given a floor if it has none. It has the
/// springs, zones and blocks round him, and no enemy.
fn standing(document: &Document, cell: Cell) -> Option<World> {
    let (mut tiles, mut hero) = (document.tiles.clone(), document.things[document.hero()].clone());
    let cell = open_near(cell, &tiles)?;
    let down = down_in(document, cell);
    let under = tiles.get(cell.step(down));
    if !under.shape.has_solid() {
        tiles.set(cell.step(down), Tile { shape: Shape::OneWay(down.opposite()), ..under });
    }
    hero.area = area_of(cell);
    hero.orient(down, if down.is_horizontal() { Dir::Down } else { Dir::Right });
    let shapes_jumps = |thing: &&crate::rules::Thing| {
        use crate::rules::layers::{SOLID, ZONE};
        [SOLID, ZONE].contains(&thing.kind.layer) && things::is_near(thing, area_of(cell))
    };
    let things = Vec::from_iter(
        [hero].into_iter().chain(document.things.iter().filter(shapes_jumps).cloned()),
    );
    let (mut world, _) = level::populated(tiles, Terrain::default(), &things, 0);
    world.travel(world.state.hero);
    world.step(Buttons::from(INVINCIBLE));
    world.is_alive(world.state.hero).then_some(world)
}

/// The way that the hero falls in a cell. Gravity outlasts its zone, so outside one it is whichever
/// of the level's gives him a floor there.
fn down_in(document: &Document, cell: Cell) -> Dir {
    let zones = document.things.iter().filter(|thing| thing.kind.name == gravity::KIND.name);
    let mut zones = zones.filter_map(|zone| Some((zone.area, zone.get(gravity::DIRECTION).dir()?)));
    let own = document.things[document.hero()].sprite().down();
    let mut ways = [own].into_iter().chain(zones.clone().map(|zone| zone.1));
    let here = zones.find(|zone| zone.0.contains(area_of(cell).centre())).map(|zone| zone.1);
    let has_floor = |&way: &Dir| document.tiles.get(cell.step(way)).shape != Shape::Empty;
    here.or_else(|| ways.find(has_floor)).unwrap_or(own)
}
