//! A flood from the goals back through the level, as a guess at how far the hero has to go.
//!
//! The level is flooded once in each mode, which is a gravity and a solid colour. Gravity zones and
//! colour switches lead from one mode to another.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Mutex, PoisonError};

use bb_engine::prelude::*;

use super::IsLate;
use super::barriers::Barriers;
use super::choices::RANGE;
use super::floods::{Floods, Known, far};
use super::ground::{Fittings, Space};
use super::leap::{CELL, Leap};
use super::mode::Mode;
use crate::elements::{color_switch, gravity};
use crate::rules::{Cause, Hue, Message, TILE, World};

/// Each prize that is left adds this much, so that taking one is always a gain.
pub const ERRAND: u32 = 10 * CELL;
/// The most places in a flood.
const FLOOD_PLACES: u64 = 16_000_000;
/// A flood looks at the clock once in so many places.
const BETWEEN_LOOKS: u32 = 1 << 14;

/// The ticks from each place to the end.
pub type Flood = Vec<u32>;

/// A place, with its mode and cell.
#[derive(Clone, Copy)]
pub struct Spot {
    pub place: u32,
    mode: usize,
    cell: Cell,
}

pub struct Guide {
    modes: Vec<Mode>,
    /// The gravity that a cell sets, and a [`bit`] for each colour that can be switched on from it.
    zones: Grid<Option<Gravity>>,
    switches: Grid<u8>,
    pub exits: Vec<Rect>,
    known: Mutex<Known>,
    /// Once this holds, work is cut short and guesses are poor.
    pub is_late: IsLate,
    pub barriers: Barriers,
}

/// A guess at the ticks that the hero still needs.
pub struct Guess {
    /// From his cell, with what is left of his jump.
    pub rough: u32,
    /// From where he is in that cell.
    pub fine: u32,
}

impl Guide {
    pub fn new(start: &World, exits: Vec<Rect>, is_late: IsLate) -> Self {
        let tiles = &start.tiles;
        let mut gravities = vec![start[start.state.hero].gravity()];
        let mut zones = Grid::from_tiles(tiles, |_| None);
        for zone in start.find_all(gravity::KIND.name).map(|id| &start[id]) {
            gravities.extend((!gravities.contains(&zone.gravity())).then_some(zone.gravity()));
            tiles.cells_in(zone.rect()).for_each(|cell| zones[cell] = Some(zone.gravity()));
        }
        // A switch's colour is learnt by throwing it.
        let (mut thrown, mut hues) = (start.clone(), vec![start.state.hue]);
        let mut switches = Grid::from_tiles(tiles, |_| 0);
        for id in start.find_all(color_switch::KIND.name).take_while(|_| !is_late()) {
            thrown.send(id, Message::Hurt(Cause::Arrow));
            let (hue, rect) = (thrown.state.hue, start[id].rect());
            hues.extend((!hues.contains(&hue)).then_some(hue));
            let reach =
                |dir| tiles.first_solid(rect, dir, RANGE).map_or(RANGE, |wall| wall.distance);
            let line = rect
                .beside(Dir::Left, reach(Dir::Left))
                .union(rect.beside(Dir::Right, reach(Dir::Right)));
            tiles.cells_in(line).for_each(|cell| switches[cell] |= bit(hue));
        }

        let (fittings, mut modes) = (Fittings::watch(start, &is_late), Vec::<Mode>::new());
        let room = FLOOD_PLACES / (tiles.cols() as u64 * tiles.rows() as u64);
        let most_modes = (room / Mode::DEPTH).max(1) as usize;
        for hue in hues {
            thrown.state.hue = hue;
            thrown.step(Buttons::NONE);
            for &gravity in gravities.iter().take(most_modes - modes.len()) {
                if !modes.is_empty() && is_late() {
                    break;
                }
                let mut spaces = fittings.spaces(&thrown, gravity);
                if room < Mode::DEPTH {
                    // A level this large has no room to tell one part of a jump from another.
                    spaces = spaces.map(|&it| if it == Space::Wall { it } else { Space::Footing });
                }
                modes.push(Mode::new(gravity, hue, &spaces, modes.last().map_or(0, |it| it.end)));
            }
        }
        let barriers = Barriers::new(start, &fittings.beats);
        Self { modes, zones, switches, exits, known: Mutex::default(), is_late, barriers }
    }

    /// How far it is to take these prizes and leave.
    pub fn guess(&self, world: &World, prizes: &[Rect]) -> Guess {
        let (barriers, hero) = (self.barriers.state(world), &world[world.state.hero]);
        let flood = {
            let known = &mut self.known.lock().unwrap_or_else(PoisonError::into_inner);
            Floods { guide: self, world, barriers, known }.through(prizes)
        };
        let is_his = |mode: &&Mode| (mode.gravity, mode.hue) == (hero.gravity(), world.state.hue);
        let mode = self.modes.iter().find(is_his).unwrap_or(&self.modes[0]);
        let at = hero.rect().centre().clamp(IVec2::ZERO, world.tiles.bounds().max() - 1);
        let (cell, leap) = (world.tiles.cell_at(at), Leap::of(hero));
        let rough = mode.place(cell, leap).map_or(u32::MAX, |place| flood[place as usize]);
        let rough = rough.min(far(prizes.len() + 1));
        // Within a cell, the side toward the goal is nearer to it.
        let offset = at - world.tiles.cell_rect(cell).centre();
        let gains = Dir::ALL.into_iter().filter_map(|dir| {
            let (next, ticks) = mode.step(cell, leap, dir)?;
            let is_onward = flood[next as usize].saturating_add(ticks) <= rough;
            is_onward.then(|| offset.dot(dir.vec()) * ticks.min(CELL) as i32 / TILE)
        });
        Guess { rough, fine: rough.saturating_add_signed(-gains.max().unwrap_or(0)) }
    }

    pub fn places(&self) -> u64 {
        self.modes.last().map_or(0, |mode| mode.end.into())
    }

    /// The places of a cell, in every mode.
    pub fn spots(&self, cell: Cell) -> impl Iterator<Item = Spot> {
        self.modes.iter().enumerate().flat_map(move |(mode, places)| {
            places.places(cell).map(move |(place, _)| Spot { place, mode, cell })
        })
    }

    /// Dijkstra's search, against the way that the hero goes, from places that have these ticks to go.
    pub fn spread(&self, starts: Vec<(u32, Spot)>, world: &World) -> Flood {
        let tolls = self.barriers.tolls(world);
        let mut spread =
            Spread { ticks: vec![u32::MAX; self.places() as usize], open: BinaryHeap::new() };
        starts.into_iter().for_each(|(ticks, it)| spread.offer(ticks, it.place, it.mode, it.cell));
        for count in 0_u32.. {
            let is_late = count.is_multiple_of(BETWEEN_LOOKS) && (self.is_late)();
            let Some((ticks, place, number, to)) = spread.next().filter(|_| !is_late) else {
                break;
            };
            let (mode, after_toll) = (&self.modes[number], ticks.saturating_add(tolls[to]));
            for dir in Dir::ALL {
                let from = to.step(dir.opposite());
                if self.zone(from).is_none_or(|gravity| gravity == mode.gravity) {
                    for (before, step) in mode.steps_to(place, from, dir) {
                        spread.offer(after_toll.saturating_add(step), before, number, from);
                    }
                }
            }
            let turns =
                self.zone(to) == Some(mode.gravity) && mode.place(to, Leap::FALLING) == Some(place);
            let switches = self.switches[to] & bit(mode.hue) != 0;
            for (number, other) in self.modes.iter().enumerate().filter(|_| turns || switches) {
                for (before, leap) in other.places(to) {
                    if turns && other.hue == mode.hue && other.gravity != mode.gravity {
                        spread.offer(ticks, before, number, to);
                    } else if switches
                        && other.gravity == mode.gravity
                        && mode.place(to, leap) == Some(place)
                    {
                        spread.offer(ticks.saturating_add(ERRAND), before, number, to);
                    }
                }
            }
        }
        spread.ticks
    }

    fn zone(&self, cell: Cell) -> Option<Gravity> {
        *self.zones.get(cell)?
    }
}

/// The ticks from a place, its number and mode, and the column and row of its cell.
type Offer = (u32, u32, u32, [i32; 2]);

/// A flood in the making.
struct Spread {
    ticks: Flood,
    open: BinaryHeap<Reverse<Offer>>,
}

impl Spread {
    fn offer(&mut self, ticks: u32, place: u32, mode: usize, cell: Cell) {
        if ticks < self.ticks[place as usize] {
            self.ticks[place as usize] = ticks;
            self.open.push(Reverse((ticks, place, mode as u32, [cell.col, cell.row])));
        }
    }

    /// The nearest place that has not been spread from: its ticks, number, mode and cell.
    fn next(&mut self) -> Option<(u32, u32, usize, Cell)> {
        let mut open = std::iter::from_fn(|| self.open.pop());
        let Reverse((ticks, place, mode, [col, row])) =
            open.find(|Reverse((ticks, place, ..))| *ticks == self.ticks[*place as usize])?;
        Some((ticks, place, mode as usize, Cell { col, row }))
    }
}

fn bit(hue: Hue) -> u8 {
    1 << hue as u8
}
