//! Secrets: cells that are drawn as ground, in front of all that is in them, until the hero enters.
//!
//! The level has its scenery twice, as it is and in disguise, with those cells solid. So no edge,
//! prop or shadow gives one away.

use std::collections::{HashMap, HashSet};

use bb_engine::draw::{Depth, DrawList, Light, Mask};
use bb_engine::files::FileError;
use bb_engine::prelude::*;
use bb_engine::tiled::Art;

use super::clumps::clumps;
use super::scenery::{self, Scenery};
use crate::elements::secret;
use crate::level::Level;
use crate::rules::{TILE, Thing, World};

/// The ticks that one takes to fade, and how much of its cover is then left, as a hint of its shape.
const FADE: u32 = 12;
const LEFT: f32 = 0.12;
/// Ground is drawn differently up to this many pixels from an opening.
const SHADED: i32 = 3 * TILE;
/// The shadows and marks of what is hidden reach this many pixels into the ground.
const RIM: i32 = 11;

const COVER: Depth = Depth(scenery::WATER.0 + 10);
/// In front of all the scenery that is behind the sprites.
const BEHIND_SPRITES: Depth = Depth(-2);

pub(super) struct Secrets {
    /// The level's own tiles, and its scenery in disguise.
    tiles: TileMap,
    disguise: Scenery,
    /// The secret that each cell is part of.
    cells: HashMap<Cell, usize>,
    /// Each one's box, and for how many ticks it has faded.
    veils: Vec<(Rect, u32)>,
}

impl Secrets {
    /// A level's, if it has any. `themed` is the tiles that its theme draws, and `dress` makes the
    /// scenery for such tiles and for all.
    pub(super) fn new(
        level: &Level,
        themed: &TileMap,
        dress: impl FnOnce(&TileMap, &TileMap) -> Result<Scenery, FileError>,
    ) -> Result<Option<Self>, FileError> {
        let (tiles, hidden) = (&level.tiles, hidden_cells(&level.things, &level.tiles));
        if hidden.is_empty() {
            return Ok(None);
        }
        let [themed, solid] = [themed, tiles].map(|tiles| {
            let mut filled = tiles.clone();
            hidden.iter().for_each(|&cell| filled.set(cell, Tile::SOLID));
            filled
        });
        let (mut cells, mut veils) = (HashMap::new(), Vec::new());
        for clump in clumps(&hidden) {
            cells.extend(clump.iter().map(|&cell| (cell, veils.len())));
            let rect = clump.iter().map(|&cell| tiles.cell_rect(cell)).reduce(Rect::union);
            veils.push((rect.unwrap_or_default(), 0));
        }
        Ok(Some(Self { tiles: tiles.clone(), disguise: dress(&themed, &solid)?, cells, veils }))
    }

    /// Fades in or out by some ticks.
    pub(super) fn fade(&mut self, world: &World, ticks: u32) {
        let under_hero = || self.tiles.cells_in(world[world.state.hero].rect());
        for (nth, (_, faded)) in self.veils.iter_mut().enumerate() {
            let is_entered = under_hero().any(|cell| self.cells.get(&cell) == Some(&nth));
            *faded = if is_entered {
                faded.saturating_add(ticks).min(FADE)
            } else {
                faded.saturating_sub(ticks)
            };
        }
    }

    /// Shows them all half faded, for an author.
    #[cfg(not(target_family = "wasm"))]
    pub(super) fn give_away(&mut self) {
        self.veils.iter_mut().for_each(|(_, faded)| *faded = FADE * 2 / 3);
    }

    /// The scenery to draw in place of the level's own, while no secret has been entered.
    pub(super) fn disguise(&self) -> Option<&Scenery> {
        self.veils.iter().all(|&(_, faded)| faded == 0).then_some(&self.disguise)
    }

    /// The cells of those that have not been entered, as far as a light can be from the view.
    pub(super) fn false_walls(&self, view: Rect) -> Vec<Rect> {
        let is_veiled = |cell| self.cells.get(&cell).is_some_and(|&nth| self.veils[nth].1 == 0);
        self.runs(view.grown(Light::MOST_RADIUS), is_veiled)
    }

    /// Covers those that are in view, all that are equally faded at once. It also draws `front`, the
    /// author's layers that are over the game's, which fade with a secret where they lie over it.
    pub(super) fn draw(&self, front: Option<&(Depth, Art)>, time: Ticks, list: &mut DrawList) {
        let (view, is_disguised) = (list.view(), self.disguise().is_some());
        let draw_front = |list: &mut DrawList| {
            front.into_iter().for_each(|(depth, art)| art.draw(&mut list.world(*depth), time));
        };
        match front.filter(|_| !is_disguised) {
            Some(&(at, _)) => {
                let areas = &self.runs(view, |cell| !self.cells.contains_key(&cell));
                list.masked(Mask { areas, depths: at..=at, at, opacity: 1.0 }, draw_front);
            }
            None => draw_front(list),
        }
        for faded in 0..=FADE {
            let boxes = self.veils.iter().filter(|it| it.1 == faded).map(|it| it.0.grown(SHADED));
            let boxes: Vec<_> = boxes.filter_map(|rect| rect.intersection(view)).collect();
            let Some(area) = boxes.iter().copied().reduce(Rect::union) else { continue };
            let mut cover = |areas: &[Rect], at: Depth, least: f32| {
                let opacity = 1.0 - (1.0 - least) * faded as f32 / FADE as f32;
                let mask = Mask { areas, depths: scenery::GROUND..=at, at, opacity };
                list.masked(mask, |list| {
                    self.disguise.draw(list, time);
                    draw_front(list);
                });
            };
            if !is_disguised && faded < FADE {
                let is_near = |cell| boxes.iter().any(|it| it.overlaps(self.tiles.cell_rect(cell)));
                let is_round = |cell| self.tiles.get(cell) == Tile::SOLID && is_near(cell);
                cover(&self.runs(area, is_round), BEHIND_SPRITES, 0.0);
            }
            let is_in = |cell| self.cells.get(&cell).is_some_and(|&nth| self.veils[nth].1 == faded);
            let mut areas = self.runs(area, is_in);
            cover(&areas, COVER, LEFT);
            if faded < FADE {
                areas = self
                    .tiles
                    .cells_in(area)
                    .filter(|&it| is_in(it))
                    .flat_map(|it| self.rim(it))
                    .collect();
                cover(&areas, COVER, 0.0);
            }
        }
    }

    /// The near parts of the ground round a cell.
    fn rim(&self, cell: Cell) -> impl Iterator<Item = Rect> {
        let walls =
            Dir::ALL.into_iter().filter(move |&it| self.tiles.get(cell.step(it)) == Tile::SOLID);
        walls.map(move |side| self.tiles.cell_rect(cell).beside(side, RIM))
    }

    /// The wanted cells of an area, with neighbours in a row joined.
    fn runs(&self, area: Rect, is_wanted: impl Fn(Cell) -> bool) -> Vec<Rect> {
        let mut runs = Vec::<Rect>::new();
        for cell in self.tiles.cells_in(area).filter(|&cell| is_wanted(cell)) {
            let rect = self.tiles.cell_rect(cell);
            match runs.last_mut().filter(|run| (run.right(), run.y) == (rect.x, rect.y)) {
                Some(run) => run.w += rect.w,
                None => runs.push(rect),
            }
        }
        runs
    }
}

/// The cells of secrets. A cell of a sketch holds only one thing, so one beside a secret counts too
/// if it has a thing in it and no side in the open.
fn hidden_cells(things: &[Thing], tiles: &TileMap) -> Vec<Cell> {
    let (secrets, others): (Vec<_>, Vec<_>) =
        things.iter().partition(|thing| thing.kind.name == secret::KIND.name);
    let is_open = |cell| tiles.get(cell).shape != Shape::Solid;
    // An object that was drawn by eye may reach a little into the cells round it.
    let inside = |area: Rect| area.grown(-(area.size().min_element() / 4).min(TILE / 2 - 1));
    let cells = secrets.iter().flat_map(|secret| tiles.cells_in(inside(secret.area)));
    let mut cells: Vec<_> = cells.filter(|&cell| is_open(cell)).collect();
    if cells.is_empty() {
        return cells;
    }
    let hidden: HashSet<_> = cells.iter().copied().collect();
    let held = || others.iter().map(|thing| tiles.cell_at(thing.area.centre()));
    let taken: HashSet<_> = held().collect();
    cells.extend(held().filter(|cell| {
        let sides = Dir::ALL.map(|side| cell.step(side));
        sides.iter().any(|side| hidden.contains(side))
            && sides.iter().all(|&it| !is_open(it) || hidden.contains(&it) || taken.contains(&it))
    }));
    cells
}
