//! How far a jump from a cell goes, found by letting the hero make it.

use std::collections::BTreeSet;

use bb_engine::draw::{Colour, Depth, DrawList};
use bb_engine::platformer::Tuning;
use bb_engine::prelude::*;

use super::cells::{area_of, cell_at, open_near};
use super::edits::Edits;
use super::marks::GOOD;
use super::{Document, things};
use crate::level;
use crate::rules::buttons::{INVINCIBLE, JUMP, LEFT, RIGHT};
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
    /// The cells that his feet can come to, and those in which he can land.
    passed: BTreeSet<(i32, i32)>,
    landings: BTreeSet<(i32, i32)>,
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
        for (way, button) in [(-1, LEFT), (1, RIGHT)] {
            // The longest jump is at a run, from the very edge.
            let (mut running, id) = (start.clone(), start.state.hero);
            let brink =
                start[id].rect().moved(ivec2(way * (TILE + start[id].rect().w) / 2 - way, 0));
            if running.fits(id, brink) {
                running.place(id, brink);
            }
            running[id].vel.x = way as f32 * Tuning::DEFAULT.run_speed;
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
                self.landings.insert((col, row));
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
        self.landings.iter().for_each(|cell| pen.rect(area(cell).edge(Dir::Down, 2), GOOD));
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
    let under = tiles.get(cell.step(Dir::Down));
    if !under.shape.has_solid() {
        tiles.set(cell.step(Dir::Down), Tile { shape: Shape::OneWay(Dir::Up), ..under });
    }
    hero.area = area_of(cell);
    hero.orient(Dir::Down, Dir::Right);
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
