//! A*.

use bb_engine::prelude::*;
use proptest::prelude::*;

use crate::cases::{FAR_AWAY, at, cells, grids, seeded, sketch};

type Costs = Grid<Option<u32>>;

/// What one step costs, if it is allowed.
fn step_cost(costs: &Costs, from: Cell, to: Cell, moves: Moves) -> Option<u64> {
    let cost = |cell| costs.get(cell).copied().flatten();
    let corners = cost(at(from.col, to.row)).and(cost(at(to.col, from.row)));
    let length = match (from.col.abs_diff(to.col), from.row.abs_diff(to.row)) {
        (0, 1) | (1, 0) => 70,
        (1, 1) if moves == Moves::Eight && corners.is_some() => 99,
        _ => return None,
    };
    Some(length * u64::from(cost(to)?.max(1)))
}

/// The least cost to every cell, by going over the whole grid until nothing changes.
fn cheapest(costs: &Costs, start: Cell, moves: Moves) -> Grid<Option<u64>> {
    let mut best = Grid::from_fn(costs.size(), |cell| (cell == start).then_some(0));
    loop {
        let next = Grid::from_fn(costs.size(), |to| {
            let around = (0..9).map(|n| to.offset(ivec2(n % 3 - 1, n / 3 - 1)));
            let via = |from| Some((*best.get(from)?)? + step_cost(costs, from, to, moves)?);
            around.filter_map(via).chain(best[to]).min()
        });
        if next == best {
            return best;
        }
        best = next;
    }
}

#[test]
fn a_diagonal_step_never_squeezes_between_walls_or_clips_one() {
    assert!(!sketch(&[".#", "#."]).route(at(0, 0), at(1, 1), Moves::Eight).reaches_goal);
    let round = sketch(&[".#", ".."]).route(at(0, 0), at(1, 1), Moves::Eight);
    assert_eq!(round.cells, [at(0, 0), at(0, 1), at(1, 1)]);
}

#[test]
fn a_goal_in_a_wall_is_approached_from_the_near_side() {
    let route = sketch(&[".....", "..#..", "....."]).route(at(4, 1), at(2, 1), Moves::Four);
    assert_eq!(route, Route { cells: vec![at(4, 1), at(3, 1)], reaches_goal: false });
}

#[test]
fn cells_far_outside_the_grid_do_not_overflow() {
    let room = sketch(&["...", "..."]);
    for (far, corner) in FAR_AWAY.into_iter().zip([at(0, 0), at(2, 0), at(0, 1), at(2, 1)]) {
        assert_eq!(room.route(at(1, 1), far, Moves::Eight).cells.last(), Some(&corner));
        let stuck = Route { cells: vec![far], reaches_goal: false };
        assert_eq!(room.route(far, at(1, 1), Moves::Eight), stuck);
    }
}

#[test]
fn on_open_ground_the_search_looks_only_beside_its_route() {
    let (field, looks) =
        (Grid::new(GridSize { cols: 500, rows: 500 }, ()), std::cell::Cell::new(0));
    let route = field.route_by(at(0, 0), at(499, 499), Moves::Four, |()| {
        looks.set(looks.get() + 1);
        Some(1)
    });
    assert_eq!(route.cells.len(), 999);
    assert!(looks.get() <= 4 * 999);
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_route_is_the_cheapest_way_to_the_reachable_cell_nearest_the_goal(
        costs in grids(prop::option::weighted(0.7, prop_oneof![9 => 0..4_u32, 1 => Just(u32::MAX)])),
        (start, goal) in (cells(), cells()),
        moves in prop_oneof![Just(Moves::Four), Just(Moves::Eight)],
    ) {
        let route = costs.route_by(start, goal, moves, |&cost| cost);
        let best = cheapest(&costs, start, moves);
        let squared = |a: Cell, b: Cell| ivec2(a.col - b.col, a.row - b.row).length_squared();
        let reachable = best.iter().filter_map(|(cell, &cost)| Some((cell, cost?)));
        let nearest = reachable.min_by_key(|&(cell, _)| (squared(cell, goal), squared(cell, start)));
        let (end, cost) = nearest.unwrap_or((start, 0));

        let steps = route.cells.windows(2).map(|step| step_cost(&costs, step[0], step[1], moves));
        prop_assert_eq!(steps.sum::<Option<u64>>(), Some(cost));
        prop_assert_eq!((route.cells.first(), route.cells.last()), (Some(&start), Some(&end)));
        prop_assert_eq!(route.reaches_goal, end == goal);
    }
}
