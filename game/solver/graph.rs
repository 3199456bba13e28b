//! A level as a graph of places, with the ticks that each step seems to take.
//!
//! The level is in it once for each mode, which is a gravity and a solid colour. Gravity zones and
//! colour switches lead from one mode to another.

use bb_engine::prelude::*;

use super::IsLate;
use super::choices::RANGE;
use super::ground::{CellKind, Footholds};
use super::mode::{Mode, Stance};
use super::reach::CELL;
use crate::elements::{color_switch, gravity};
use crate::rules::{Cause, Hue, Message, TILE, World};

/// The most places in a graph.
const PLACES: u64 = 16_000_000;
/// What a shot seems to take, and its flight through each cell, in ticks.
const SHOT: u32 = 3 * CELL;
const FLIGHT: u32 = 3;

/// A place, as its mode, cell and stance.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub mode: usize,
    pub cell: Cell,
    pub stance: Stance,
}

/// A way from one mode to another colour.
#[derive(Clone, Copy)]
pub(crate) struct Throw {
    pub from: usize,
    pub to: Hue,
    pub ticks: u32,
}

pub(crate) struct Graph {
    pub modes: Vec<Mode>,
    /// The gravity that a cell sets.
    pub zones: Grid<Option<Gravity>>,
    /// The switches that can be touched or shot from a cell, if there are any at all.
    pub throws: Option<Grid<Vec<Throw>>>,
    /// The colour of each switch.
    pub switches: Vec<(SpriteId, Hue)>,
    /// Once this holds, work is cut short and estimates are poor.
    pub is_late: IsLate,
}

impl Graph {
    pub(crate) fn new(start: &World, footholds: &Footholds, is_late: IsLate) -> Self {
        let tiles = &start.tiles;
        let mut gravities = vec![start[start.state.hero].gravity()];
        let mut zones = Grid::from_tiles(tiles, |_| None);
        for zone in start.find_all(gravity::KIND.name).map(|id| &start[id]) {
            gravities.extend((!gravities.contains(&zone.gravity())).then_some(zone.gravity()));
            tiles.cells_in(zone.rect()).for_each(|cell| zones[cell] = Some(zone.gravity()));
        }
        // A switch's colour is learnt by throwing it.
        let (mut thrown, mut hues, mut switches) =
            (start.clone(), vec![start.state.hue], Vec::new());
        for id in start.find_all(color_switch::KIND.name).take_while(|_| !is_late()) {
            thrown.send(id, Message::Hurt(Cause::Arrow));
            let hue = thrown.state.hue;
            hues.extend((!hues.contains(&hue)).then_some(hue));
            switches.push((id, hue));
        }

        let mut modes = Vec::<Mode>::new();
        let room = PLACES / (tiles.cols() as u64 * tiles.rows() as u64);
        let most_modes = (room as usize / Stance::COUNT).max(1);
        for hue in hues {
            thrown.state.hue = hue;
            thrown.step(Buttons::NONE);
            for &gravity in gravities.iter().take(most_modes - modes.len()) {
                if !modes.is_empty() && is_late() {
                    break;
                }
                let mut cell_kinds = footholds.cell_kinds(&thrown, gravity);
                if room < Stance::COUNT as u64 {
                    // A level this large has no room to tell one part of a jump from another.
                    cell_kinds = cell_kinds
                        .map(|&it| if it == CellKind::Wall { it } else { CellKind::Footing });
                }
                let first = modes.last().map_or(0, |it| it.end);
                modes.push(Mode::new(gravity, hue, &cell_kinds, first));
            }
        }
        let mut graph = Self { modes, zones, throws: None, switches, is_late };
        if !graph.switches.is_empty() && room >= Stance::COUNT as u64 {
            graph.throws = Some(graph.throws(start));
        }
        graph
    }

    fn throws(&self, start: &World) -> Grid<Vec<Throw>> {
        let mut throws = Grid::from_tiles(&start.tiles, |_| Vec::<Throw>::new());
        for &(id, to) in self.switches.iter().take_while(|_| !(self.is_late)()) {
            for from in (0..self.modes.len()).filter(|&it| self.modes[it].hue != to) {
                let cell = start.tiles.cell_at(start[id].rect().centre());
                for (cell, ticks) in self.lines_of_fire(from, cell, |_| true) {
                    throws[cell].push(Throw { from, to, ticks });
                }
            }
        }
        throws
    }

    /// The cells from which a target can be touched or shot in a mode, with the ticks that it takes.
    pub(crate) fn lines_of_fire(
        &self,
        mode: usize,
        target: Cell,
        is_clear: impl Fn(Cell) -> bool + Copy,
    ) -> impl Iterator<Item = (Cell, u32)> {
        let mode = &self.modes[mode];
        let is_level =
            |dir: &Dir| mode.gravity.dir().is_none_or(|down| dir.vec().dot(down.vec()) == 0);
        let lines = Dir::ALL.into_iter().filter(is_level).flat_map(move |dir| {
            let cells = std::iter::successors(Some(target.step(dir)), move |it| Some(it.step(dir)));
            let open = cells
                .take_while(move |&cell| mode.spot(cell).kind != CellKind::Wall && is_clear(cell));
            open.zip((1..=(RANGE / TILE) as u32).map(|far| SHOT + FLIGHT * far))
        });
        let touch = self.zones.get(target).map(|_| (target, SHOT));
        touch.into_iter().chain(lines)
    }

    /// The mode of a gravity and a colour.
    pub(crate) fn mode(&self, gravity: Gravity, hue: Hue) -> &Mode {
        let mut modes = self.modes.iter();
        modes.find(|mode| (mode.gravity, mode.hue) == (gravity, hue)).unwrap_or(&self.modes[0])
    }

    pub(crate) fn places(&self) -> usize {
        self.modes.last().map_or(0, |mode| mode.end as usize)
    }

    #[inline]
    pub(crate) fn place(&self, node: Node) -> usize {
        self.modes[node.mode].spot(node.cell).place(node.stance)
    }

    /// The places of a cell in one mode.
    pub(crate) fn nodes(&self, mode: usize, cell: Cell) -> impl Iterator<Item = Node> + use<> {
        self.modes[mode].spot(cell).stances().map(move |stance| Node { mode, cell, stance })
    }

    /// The places of a box, in every mode.
    pub(crate) fn nodes_in(&self, tiles: &TileMap, area: Rect) -> Vec<Node> {
        let of_cell = |cell| (0..self.modes.len()).flat_map(move |mode| self.nodes(mode, cell));
        tiles.cells_in(area).flat_map(of_cell).collect()
    }
}
