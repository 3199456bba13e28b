//! A flood from the goals back through the level, as a guess at how far the hero has to go.
//!
//! The level is flooded once in each mode, which is a gravity and a solid colour. Gravity zones and
//! colour switches lead from one mode to another.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use bb_engine::hash;
use bb_engine::prelude::*;

use super::choices::RANGE;
use super::ground::{Fittings, Space, is_dirt};
use crate::elements::{color_switch, gravity};
use crate::rules::{Cause, Hue, Message, TILE, World};

/// The ticks that it takes to run through a cell.
const CELL: u32 = 7;
/// What these seem to take, as a multiple of running.
const FLYING_UP: u32 = 40;
const FLYING_ACROSS: u32 = 6;
const DIGGING: u32 = 12;
/// Each prize that is left adds this much, so that taking one is always a gain.
const ERRAND: u32 = 10 * CELL;
/// More than any way that the flood can find.
const FAR: u32 = 1 << 18;
/// The best order of the prizes is worked out if that floods no more than so many cells. Otherwise
/// the nearest comes first.
const TOUR_CELLS: u64 = 4_000_000;
/// The most cells in one flood, and in all that are remembered.
const CELLS: u64 = 16_000_000;
/// The most terrains that are remembered.
const TERRAINS: usize = 100_000;

struct Mode {
    gravity: Gravity,
    hue: Hue,
    spaces: Grid<Space>,
}

/// For each mode, the ticks from each cell to the end.
type Flood = Vec<Grid<u32>>;
type Floods = HashMap<u64, Arc<Flood>>;

pub struct Guide {
    modes: Vec<Mode>,
    /// The gravity that a cell sets, and the colours that can be switched on from it.
    zones: HashMap<Cell, Gravity>,
    switches: HashMap<Cell, Vec<Hue>>,
    exits: Vec<Rect>,
    floods: Mutex<Floods>,
    /// The cells that hold dirt at the start, and what [`Guide::digs`] is for each exact terrain.
    dirt: Vec<Cell>,
    digs: Mutex<HashMap<u64, u64>>,
}

impl Guide {
    pub fn new(start: &World, exits: Vec<Rect>) -> Self {
        let tiles = &start.tiles;
        let mut gravities = vec![start[start.state.hero].gravity()];
        let mut zones = HashMap::new();
        for zone in start.find_all(gravity::KIND.name).map(|id| &start[id]) {
            gravities.extend((!gravities.contains(&zone.gravity())).then_some(zone.gravity()));
            zones.extend(
                tiles
                    .cells_in(zone.rect())
                    .map(|cell| (cell, zone.gravity()))
                    .take(TOUR_CELLS as usize - zones.len()),
            );
        }
        // A switch's colour is learnt by throwing it.
        let (mut thrown, mut hues) = (start.clone(), vec![start.state.hue]);
        let mut switches = HashMap::<_, Vec<_>>::new();
        for id in start.find_all(color_switch::KIND.name) {
            thrown.send(id, Message::Hurt(Cause::Arrow));
            let (hue, rect) = (thrown.state.hue, start[id].rect());
            hues.extend((!hues.contains(&hue)).then_some(hue));
            let reach =
                |dir| tiles.first_solid(rect, dir, RANGE).map_or(RANGE, |wall| wall.distance);
            let line = rect
                .beside(Dir::Left, reach(Dir::Left))
                .union(rect.beside(Dir::Right, reach(Dir::Right)));
            tiles.cells_in(line).for_each(|cell| switches.entry(cell).or_default().push(hue));
        }

        let (fittings, mut modes) = (Fittings::watch(start), Vec::new());
        let room = (CELLS / (tiles.cols() as u64 * tiles.rows() as u64)).max(1);
        for hue in hues {
            thrown.state.hue = hue;
            thrown.step(Buttons::NONE);
            for &gravity in gravities.iter().take(room as usize - modes.len()) {
                modes.push(Mode { gravity, hue, spaces: fittings.spaces(&thrown, gravity) });
            }
        }
        let dirt =
            tiles.cells_in(start.terrain.bounds()).filter(|&cell| is_dirt(start, cell)).collect();
        Self {
            modes,
            zones,
            switches,
            exits,
            floods: Mutex::default(),
            dirt,
            digs: Mutex::default(),
        }
    }

    /// A hash of the cells that have been dug out. Holes a few pixels apart are mostly the same.
    pub fn digs(&self, world: &World) -> u64 {
        if self.dirt.is_empty() {
            return 0;
        }
        let mut known = self.digs.lock().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= TERRAINS {
            known.clear();
        }
        *known.entry(hash::of(&world.terrain).0).or_insert_with(|| {
            let dug = self.dirt.iter().filter(|&&cell| !is_dirt(world, cell));
            hash::of(&dug.collect::<Vec<_>>()).0
        })
    }

    /// A guess at the ticks that the hero needs to take these prizes and leave.
    pub fn distance(&self, world: &World, prizes: &[Rect]) -> u32 {
        let floods = &mut self.floods.lock().unwrap_or_else(PoisonError::into_inner);
        let (flood, hero) = (self.flood(world, prizes, floods), &world[world.state.hero]);
        let is_his = |mode: &Mode| (mode.gravity, mode.hue) == (hero.gravity(), world.state.hue);
        let ticks = &flood[self.modes.iter().position(is_his).unwrap_or(0)];
        let at = hero.rect().centre().clamp(IVec2::ZERO, world.tiles.bounds().max() - 1);
        let cell = world.tiles.cell_at(at);
        let here = ticks[cell].min(far(prizes.len() + 1));
        // Within a cell, the side toward the goal is nearer to it.
        let offset = at - world.tiles.cell_rect(cell).centre();
        let onward = Dir::ALL
            .into_iter()
            .filter(|&dir| ticks.get(cell.step(dir)).is_some_and(|&next| next < here));
        let gain = onward.map(|dir| offset.dot(dir.vec())).max().unwrap_or(0);
        here.saturating_add_signed(-gain * CELL as i32 / TILE)
    }

    fn flood(&self, world: &World, prizes: &[Rect], floods: &mut Floods) -> Arc<Flood> {
        let key = hash::of(&(prizes, self.digs(world))).0;
        if let Some(flood) = floods.get(&key) {
            return flood.clone();
        }
        let cells = self.modes.len() as u64 * self.modes[0].spaces.size().area();
        let plans_tour = prizes.len() < 16 && cells << prizes.len() <= TOUR_CELLS;
        let mut sources = Vec::new();
        for (at, &goal) in if prizes.is_empty() { &self.exits } else { prizes }.iter().enumerate() {
            let onward = (plans_tour && !prizes.is_empty())
                .then(|| self.flood(world, &[&prizes[..at], &prizes[at + 1..]].concat(), floods));
            for cell in world.tiles.cells_in(goal) {
                for mode in 0..self.modes.len() {
                    let ticks = onward.as_ref().map_or(u32::MAX, |onward| onward[mode][cell]);
                    let errand = if prizes.is_empty() { 0 } else { ERRAND };
                    sources.push((ticks.min(far(prizes.len())).saturating_add(errand), mode, cell));
                }
            }
        }
        let flood = Arc::new(self.spread(world, sources));
        if (floods.len() as u64 + 1) * cells > CELLS {
            floods.clear();
        }
        floods.insert(key, flood.clone());
        flood
    }

    /// Dijkstra's search, against the way that the hero goes.
    fn spread(&self, world: &World, sources: Vec<(u32, usize, Cell)>) -> Flood {
        let mut flood: Flood =
            self.modes.iter().map(|mode| mode.spaces.map(|_| u32::MAX)).collect();
        let mut open = BinaryHeap::new();
        let offer = |flood: &mut Flood,
                     open: &mut BinaryHeap<_>,
                     (ticks, mode, cell): (u32, usize, Cell)| {
            if ticks < flood[mode][cell] {
                flood[mode][cell] = ticks;
                open.push(Reverse((ticks, mode, cell.row, cell.col)));
            }
        };
        sources.into_iter().for_each(|source| offer(&mut flood, &mut open, source));
        while let Some(Reverse((ticks, at, row, col))) = open.pop() {
            let (mode, to) = (&self.modes[at], Cell { col, row });
            if ticks > flood[at][to] {
                continue;
            }
            let dirt = is_dirt(world, to);
            for dir in Dir::ALL {
                let from = to.step(dir.opposite());
                if let Some(effort) = self.effort(mode, from, dir) {
                    let price = CELL * if dirt { effort + DIGGING } else { effort };
                    offer(&mut flood, &mut open, (ticks.saturating_add(price), at, from));
                }
            }
            let turns = self.zones.get(&to) == Some(&mode.gravity);
            let switches = self.switches.get(&to).is_some_and(|hues| hues.contains(&mode.hue));
            for (before, other) in self.modes.iter().enumerate() {
                if turns && other.hue == mode.hue {
                    offer(&mut flood, &mut open, (ticks, before, to));
                } else if switches
                    && other.gravity == mode.gravity
                    && other.spaces[to] != Space::Wall
                {
                    offer(&mut flood, &mut open, (ticks.saturating_add(ERRAND), before, to));
                }
            }
        }
        flood
    }

    /// What a step from a cell seems to take as a multiple of running, unless it cannot be taken.
    fn effort(&self, mode: &Mode, from: Cell, dir: Dir) -> Option<u32> {
        let here = *mode.spaces.get(from).filter(|&&space| space != Space::Wall)?;
        if self.zones.get(&from).is_some_and(|&gravity| gravity != mode.gravity) {
            return None;
        }
        Some(match mode.gravity.dir() {
            Some(down) if dir == down.opposite() && here != Space::Low => FLYING_UP,
            Some(down) if dir != down && mode.spaces[from.step(dir)] == Space::Aloft => {
                FLYING_ACROSS
            }
            _ => 1,
        })
    }
}

/// What so many errands are taken to cost where the flood knows no way.
fn far(errands: usize) -> u32 {
    FAR.saturating_mul(errands as u32)
}
