//! A level as a graph of places, with the ticks that each step seems to take, and floods over it.
//!
//! The level is flooded once in each mode, which is a gravity and a solid colour. Gravity zones and
//! colour switches lead from one mode to another.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bb_engine::prelude::*;

use super::IsLate;
use super::barriers::Barriers;
use super::choices::RANGE;
use super::ground::{CellKind, Footholds};
use super::mode::Mode;
use super::reach::{CELL, JumpReach};
use crate::elements::{color_switch, gravity};
use crate::rules::{Cause, Hue, Message, World};

/// Each prize that is left adds this much, so that taking one is always a gain.
pub(crate) const ERRAND: u32 = 10 * CELL;
/// The most places in a flood.
const FLOOD_PLACES: u64 = 16_000_000;
/// A flood looks at the clock once in so many places.
const BETWEEN_LOOKS: u32 = 1 << 14;

/// The ticks from each place to the end.
pub(crate) type Flood = Vec<u32>;

/// A place, with its mode and cell.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub place: u32,
    mode: usize,
    cell: Cell,
}

pub(crate) struct Graph {
    modes: Vec<Mode>,
    /// The gravity that a cell sets, and a [`bit`] for each colour that can be switched on from it.
    zones: Grid<Option<Gravity>>,
    switches: Grid<u8>,
    pub exits: Vec<Rect>,
    /// Once this holds, work is cut short and estimates are poor.
    pub is_late: IsLate,
    pub barriers: Barriers,
}

impl Graph {
    pub(crate) fn new(start: &World, exits: Vec<Rect>, is_late: IsLate) -> Self {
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

        let (footholds, mut modes) = (Footholds::watch(start, &is_late), Vec::<Mode>::new());
        let room = FLOOD_PLACES / (tiles.cols() as u64 * tiles.rows() as u64);
        let most_modes = (room / Mode::DEPTH).max(1) as usize;
        for hue in hues {
            thrown.state.hue = hue;
            thrown.step(Buttons::NONE);
            for &gravity in gravities.iter().take(most_modes - modes.len()) {
                if !modes.is_empty() && is_late() {
                    break;
                }
                let mut cell_kinds = footholds.cell_kinds(&thrown, gravity);
                if room < Mode::DEPTH {
                    // A level this large has no room to tell one part of a jump from another.
                    cell_kinds = cell_kinds
                        .map(|&it| if it == CellKind::Wall { it } else { CellKind::Footing });
                }
                modes.push(Mode::new(
                    gravity,
                    hue,
                    &cell_kinds,
                    modes.last().map_or(0, |it| it.end),
                ));
            }
        }
        let barriers = Barriers::new(start, &footholds.beats);
        Self { modes, zones, switches, exits, is_late, barriers }
    }

    /// The mode that the hero is in.
    pub(crate) fn mode_of(&self, world: &World) -> &Mode {
        let his = (world[world.state.hero].gravity(), world.state.hue);
        self.modes.iter().find(|mode| (mode.gravity, mode.hue) == his).unwrap_or(&self.modes[0])
    }

    pub(crate) fn places(&self) -> u64 {
        self.modes.last().map_or(0, |mode| mode.end.into())
    }

    /// The places of a cell, in every mode.
    pub(crate) fn nodes(&self, cell: Cell) -> impl Iterator<Item = Node> {
        self.modes.iter().enumerate().flat_map(move |(mode, places)| {
            places.places(cell).map(move |(place, _)| Node { place, mode, cell })
        })
    }

    /// Dijkstra's search, against the way that the hero goes, from places that have these ticks to go.
    pub(crate) fn spread(&self, starts: Vec<(u32, Node)>, world: &World) -> Flood {
        let tolls = self.barriers.tolls(world);
        let mut spread =
            Dijkstra { ticks: vec![u32::MAX; self.places() as usize], open: BinaryHeap::new() };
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
            let turns = self.zone(to) == Some(mode.gravity)
                && mode.place(to, JumpReach::FALLING) == Some(place);
            let switches = self.switches[to] & bit(mode.hue) != 0;
            for (number, other) in self.modes.iter().enumerate().filter(|_| turns || switches) {
                for (before, reach) in other.places(to) {
                    if turns && other.hue == mode.hue && other.gravity != mode.gravity {
                        spread.offer(ticks, before, number, to);
                    } else if switches
                        && other.gravity == mode.gravity
                        && mode.place(to, reach) == Some(place)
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
struct Dijkstra {
    ticks: Flood,
    open: BinaryHeap<Reverse<Offer>>,
}

impl Dijkstra {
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
