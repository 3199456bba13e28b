//! From a plan to a sketch: the caves are dug, fitted out and filled.

use std::ops::Range;

use bb_engine::Kiss;
use bb_engine::prelude::*;

use super::canvas::{AIR, Canvas, Deck, LEDGE, ROCK};
use super::monsters;
use super::passages::{DEPTH, Span};
use super::plan::{Plan, is_room};
use super::shafts::{ROOM, Well};
use super::style::Style;

/// A storey's first row is rock. Its floors are this far below that, and it ends [`DEPTH`] further.
const FLOORS: Range<i32> = 8..11;
const STOREY: i32 = FLOORS.end - 1 + DEPTH;
/// The width of a passage, with the ramp at each end that makes up for the floors' difference.
const PASSAGE: Range<i32> = 19..26;
const RAMP: i32 = FLOORS.end - 1 - FLOORS.start;
/// The rock round the level, and the extra room over its top storey.
const MARGIN: i32 = 2;
const ATTIC: i32 = 4;
const GEMS: usize = 3;
/// The most monsters for each passage.
const MONSTERS: usize = 2;

struct Draft<'a> {
    canvas: Canvas,
    plan: &'a Plan,
    style: &'static Style,
    /// The first column of each of the plan's columns, and one past the last.
    edges: Vec<i32>,
    /// The row of each room's floor.
    floors: Grid<i32>,
}

/// The text of a sketch. It has not been played.
pub(crate) fn sketch(
    mut sentence: Sentence,
    characters: usize,
    style: &'static Style,
    mut random: Kiss,
) -> String {
    let plan = &Plan::new(characters, &mut random);
    let size = plan.open.size();
    let mut edges = vec![MARGIN];
    for col in 0..size.cols {
        edges.push(edges[col as usize] + if col % 2 == 0 { ROOM } else { random.range(PASSAGE) });
    }
    let floors = Grid::from_fn(size, |cell| top(cell) + random.range(FLOORS));
    let rows = top(Cell { col: 0, row: size.rows + 1 }) + MARGIN;
    let canvas = Canvas::new(GridSize { cols: edges[size.cols as usize] + MARGIN, rows }, random);
    let mut draft = Draft { canvas, plan, style, edges, floors };

    (0..size.rows).step_by(2).for_each(|row| draft.dig_storey(row));
    let passages = draft.build_passages();
    draft.build_shafts();
    let havens = draft.furnish();
    monsters::place(&mut draft.canvas, &mut sentence, style.monsters, passages * MONSTERS, havens);
    draft.canvas.to_sketch()
}

/// The first row of the storey that holds a cell of the plan.
fn top(cell: Cell) -> i32 {
    ATTIC + cell.row / 2 * STOREY
}

impl Draft<'_> {
    fn cols(&self, cell: Cell) -> Range<i32> {
        self.edges[cell.col as usize]..self.edges[cell.col as usize + 1]
    }

    /// A passage lies as low as the lower of its rooms.
    fn floor(&self, cell: Cell) -> i32 {
        let sides = || self.floors[cell.step(Dir::Left)].max(self.floors[cell.step(Dir::Right)]);
        if is_room(cell) { self.floors[cell] } else { sides() }
    }

    fn open_cells(&self, keep: impl Fn(Cell) -> bool) -> Vec<Cell> {
        self.plan
            .open
            .iter()
            .filter(|&(cell, &open)| open && keep(cell))
            .map(|pair| pair.0)
            .collect()
    }

    /// Clears a storey's rooms and passages up to a ceiling that wanders, or to the sky.
    fn dig_storey(&mut self, row: i32) {
        let (sky, width) = (self.style.sky && row == 0, self.canvas.cells.size().cols);
        let (mut sag, mut run) = (2, 0);
        for col in 0..width {
            if run == 0 {
                run = self.canvas.random.range(if self.style.built { 5..10 } else { 1..4 });
                sag = (sag + self.canvas.pick(&[-1, 1])).clamp(1, 3);
            }
            run -= 1;
            let cell =
                Cell { col: self.edges.partition_point(|&edge| edge <= col) as i32 - 1, row };
            let mut ceiling = top(cell) + sag;
            if !self.plan.is_open(cell) {
                self.canvas.fill(col..col + 1, 0..if sky { ceiling } else { 0 }, AIR);
                continue;
            }
            let (cols, floor) = (self.cols(cell), self.floor(cell));
            for (side, away) in [(Dir::Left, col - cols.start), (Dir::Right, cols.end - 1 - col)] {
                if !self.plan.is_open(cell.step(side)) {
                    ceiling = ceiling.max(floor - 4 - away);
                }
            }
            self.canvas.fill(col..col + 1, if sky { 0 } else { ceiling }..floor, AIR);
        }
    }

    /// Returns how many there are.
    fn build_passages(&mut self) -> usize {
        let mut deck = Deck::new(self.style.passages);
        let cells = self.open_cells(|cell| cell.col % 2 == 1);
        for &cell in &cells {
            let (cols, floor) = (self.cols(cell), self.floor(cell));
            // Under solid rock it may be dug into the storey above.
            let spare = if self.plan.is_open(cell.offset(ivec2(0, -2))) { 0 } else { ATTIC };
            let (foot, room) =
                (Cell { col: cols.start + RAMP, row: floor }, floor - top(cell) - 1 + spare);
            let (passage, width) =
                (deck.draw(&mut self.canvas.random), cols.len() as i32 - 2 * RAMP);
            let sky = self.style.sky && cell.row == 0;
            passage(&mut Span {
                canvas: &mut self.canvas,
                built: self.style.built,
                trap: self.style.trap,
                foot,
                width,
                room,
                sky,
            });
            for (side, end, slope) in
                [(Dir::Left, cols.start, '\\'), (Dir::Right, cols.end - 1, '/')]
            {
                let high = self.floors[cell.step(side)];
                for step in 0..floor - high {
                    let top = Cell { col: end - side.vec().x * step, row: high + step };
                    self.canvas.fill(top.col..top.col + 1, top.row..floor, ROCK);
                    self.canvas.cells[top] = if self.style.built { AIR } else { slope };
                }
            }
        }
        cells.len()
    }

    /// From the top down, so that a shaft's lid never covers what stands at the foot of the next.
    fn build_shafts(&mut self) {
        let mut deck = Deck::new(self.style.shafts);
        for cell in self.open_cells(|cell| cell.row % 2 == 1) {
            let [upper, lower] = [Dir::Up, Dir::Down].map(|dir| self.floors[cell.step(dir)]);
            let (shaft, foot) = (
                deck.draw(&mut self.canvas.random),
                Cell { col: self.cols(cell).start, row: lower },
            );
            shaft(&mut Well::dig(&mut self.canvas, foot, lower - upper));
        }
    }

    /// The two places in a room that always have rock under them, the one by a blind wall first.
    fn places(&self, room: Cell) -> [Cell; 2] {
        let (cols, row) = (self.cols(room), self.floors[room] - 1);
        let [left, right] = [cols.start + 1, cols.end - 2].map(|col| Cell { col, row });
        if self.plan.is_open(room.step(Dir::Left)) { [right, left] } else { [left, right] }
    }

    /// Where a room's prize goes: on a ledge if it has no shaft.
    fn shrine(&mut self, room: Cell) -> Cell {
        if [Dir::Up, Dir::Down].into_iter().any(|dir| self.plan.is_open(room.step(dir))) {
            return self.places(room)[0];
        }
        let ledge = Cell { col: self.cols(room).start + ROOM / 2, row: self.floors[room] - 2 };
        self.canvas.fill(ledge.col - 1..ledge.col + 2, ledge.row..ledge.row + 1, LEDGE);
        ledge.step(Dir::Up)
    }

    /// Puts in the hero, the door, the key, checkpoints and gems. Returns where the hero can appear.
    fn furnish(&mut self) -> Vec<Cell> {
        let plan = self.plan;
        let [hero, far_side] = self.places(plan.start);
        let facing = if far_side.col < hero.col { "facing = \"left\"" } else { "" };
        self.canvas.cells[hero] = self.canvas.symbol("hero", facing);
        let (door, key) = (self.places(plan.door)[0], self.shrine(plan.key));
        (self.canvas.cells[door], self.canvas.cells[key]) = ('D', 'k');
        let mut havens: Vec<_> =
            plan.checkpoints().iter().map(|&room| self.places(room)[1]).collect();
        havens.iter().for_each(|&cell| self.canvas.cells[cell] = '!');
        havens.push(hero);

        let mut prizes: Vec<_> = plan.spare_dead_ends().map(|room| self.shrine(room)).collect();
        let mut perches = std::mem::take(&mut self.canvas.perches);
        while prizes.len() < GEMS && !perches.is_empty() {
            prizes.push(perches.remove(self.canvas.random.range(0..perches.len() as i32) as usize));
        }
        // A level with too few perches has its last gems a jump above the floor of a room.
        let rooms = self.open_cells(|room| is_room(room) && room != plan.start);
        let spare = rooms.into_iter().map(|room| self.places(room)[1].offset(ivec2(0, -3)));
        prizes.extend(
            spare
                .filter(|&cell| self.canvas.get(cell) == AIR)
                .take(GEMS.saturating_sub(prizes.len())),
        );
        for (at, cell) in prizes.into_iter().enumerate() {
            self.canvas.cells[cell] = if at < GEMS { '$' } else { '+' };
        }
        havens
    }
}
