//! From a sentence to a dungeon, one layer at a time.

use bb_engine::arcade::prelude::*;

use crate::{Dungeon, cast};

const SIZE: GridSize = GridSize { cols: 30, rows: 17 };
const CORNERS: [Cell; 2] = [Cell { col: 1, row: 15 }, Cell { col: 28, row: 2 }];
/// Ground that is higher than this, of 100, is rock.
const ROCK_HEIGHT: u32 = 55;
const GEMS: usize = 6;
const LETTERS_A_MONSTER: usize = 3;
/// No monster starts within this many steps of the knight.
const SAFE_STEPS: u32 = 7;

fn is_inside(cell: Cell) -> bool {
    (1..SIZE.cols - 1).contains(&cell.col) && (2..SIZE.rows - 1).contains(&cell.row)
}

/// The walkable layer: the low ground of a height layer, in one piece from corner to corner.
fn dig(random: &mut Kiss) -> Grid<bool> {
    let noise = Grid::from_fn(SIZE, |_| random.range(0..100) as u32);
    let height = Grid::from_fn(SIZE, |cell| {
        (noise[cell] + SIZE.neighbours(cell).map(|near| noise[near]).sum::<u32>()) / 5
    });
    let mut open = Grid::from_fn(SIZE, |cell| is_inside(cell) && height[cell] <= ROCK_HEIGHT);
    let cost =
        Grid::from_fn(SIZE, |cell| is_inside(cell).then_some(if open[cell] { 1 } else { 9 }));
    for cell in cost.route_by(CORNERS[0], CORNERS[1], Moves::Four, |&cost| cost).cells {
        open[cell] = true;
    }
    let regions = open.regions();
    regions.layer().map(|&region| region == regions.largest())
}

pub fn build(text: &str) -> World<Dungeon> {
    let mut sentence = Sentence::new(text);
    let seed = sentence.as_ref().map_or(0, Sentence::seed);
    let mut random = Kiss::new(seed);
    let open = dig(&mut random);
    let tiles = open.to_tiles(16, |&open| if open { Tile::EMPTY } else { Tile::SOLID });
    let dungeon = Dungeon { sentence: text.into(), typing: true, hearts: 3 };
    let mut world = World::new(dungeon, tiles, seed);

    let [start, end] = open.two_starts(CORNERS, 20).expect("a tunnel joins the corners");
    let gate = cast::knight_and_gate(&mut world, start, end);
    let steps = open.flood([start]);
    let mut free = open.clone();
    (free[start], free[end]) = (false, false);

    // Gems are likeliest far from the start, and in nooks.
    let walls =
        Grid::from_fn(SIZE, |cell| SIZE.neighbours(cell).filter(|&n| !open[n]).count() as u32);
    let chance = steps.zip(&walls, |steps, walls| steps.unwrap_or(0) * walls * walls);
    let chance = chance.zip(&free, |&chance, &free| if free { chance } else { 0 });
    for cell in chance.picks(&mut random).take(GEMS) {
        free[cell] = false;
        cast::gem(&mut world, cell, gate);
    }

    let Some(sentence) = &mut sentence else { return world };
    let letters = text.chars().filter(|letter| !letter.is_whitespace()).count();
    for _ in 0..letters / LETTERS_A_MONSTER {
        let fits = |cell| free[cell] && steps[cell] > Some(SAFE_STEPS);
        let Some(cell) = sentence.place(SIZE, fits) else { break };
        free[cell] = false;
        if let Some(monster) = sentence.choose(&[cast::slime, cast::ghost]) {
            monster(&mut world, cell);
        }
    }
    world
}
