//! Finding a free cell: a [`Snail`] from a wished-for cell, against trying cells at random.

use bb_engine::Kiss;
use bb_engine::prelude::*;

use crate::race::least;

const SIDE: i32 = 256;
const SIZE: GridSize = GridSize { cols: SIDE as _, rows: SIDE as _ };
const WISHES: usize = 5000;

fn any_cell(random: &mut Kiss) -> Cell {
    Cell { col: random.range(0..SIDE), row: random.range(0..SIDE) }
}

pub fn run(percent: i32) -> String {
    let mut random = Kiss::new(1);
    let taken = Grid::from_fn(SIZE, |_| random.range(0..100) < percent);
    let wishes: Vec<_> = (0..WISHES).map(|_| any_cell(&mut random)).collect();
    let (mut near, mut anywhere) = (Vec::new(), Vec::new());
    let mut snail = || {
        let find = |&wish| Snail::new(SIZE, wish).find(|&cell| !taken[cell]);
        near = wishes.iter().filter_map(find).collect();
    };
    let mut retry = || {
        let find = |&wish: &Cell| {
            let tries = std::iter::successors(Some(wish), |_| Some(any_cell(&mut random)));
            tries.into_iter().find(|&cell| !taken[cell])
        };
        anywhere = wishes.iter().filter_map(find).collect();
    };
    let [snail, retry] = least(20, [&mut snail, &mut retry]).map(|ns| ns / WISHES as f64);
    let [near, anywhere] = [near, anywhere].map(|found: Vec<Cell>| {
        assert!(found.len() == WISHES && found.iter().all(|&cell| !taken[cell]));
        let steps = found.iter().zip(&wishes).map(|(cell, &wish)| cell.steps_to(wish));
        steps.sum::<u64>() as f64 / WISHES as f64
    });
    format!(
        "placing on a grid {percent}% full: snail {snail:.0} ns and {near:.1} steps from the wish, \
         retries {retry:.0} ns and {anywhere:.0} steps"
    )
}
