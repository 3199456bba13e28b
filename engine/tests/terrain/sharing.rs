//! What terrain allocates, counted by the allocator.

use allocation_counter::measure;
use bb_engine::prelude::*;

fn circle(x: i32, y: i32, radius: f32) -> Circle {
    Circle { centre: ivec2(x, y).as_vec2(), radius }
}

fn riddled() -> Terrain {
    let mut terrain = Terrain::solid(4096, 4096);
    (0..1024)
        .for_each(|n| assert!(terrain.remove(circle(n % 32 * 128 + 64, n / 32 * 128 + 64, 30.0))));
    terrain
}

#[test]
fn a_clone_copies_only_the_way_to_what_it_changes() {
    let original = riddled();
    let mut clone = Terrain::default();
    assert_eq!(measure(|| clone = original.clone()).count_total, 0);
    assert_eq!(measure(|| assert!(!clone.remove(circle(64, 64, 20.0)))).count_total, 0);
    let cost = measure(|| assert!(clone.remove(circle(64, 64, 40.0)))).bytes_total;
    assert!(cost < 1200, "{cost} bytes");
    assert_eq!(
        std::thread::scope(|scope| scope.spawn(|| original == riddled()).join()).ok(),
        Some(true)
    );
}

#[test]
fn holes_that_are_filled_again_give_their_memory_back() {
    let mut terrain = Terrain::default();
    assert!(measure(|| terrain = riddled()).bytes_current > 500_000);
    let mut kept = Terrain::default();
    let left = measure(|| {
        kept = riddled();
        (0..1024)
            .for_each(|n| assert!(kept.add(circle(n % 32 * 128 + 64, n / 32 * 128 + 64, 31.0))));
    });
    assert_eq!(left.bytes_current, 0);
}

#[test]
fn the_largest_terrain_costs_only_what_is_dug_in_it() {
    let far = bb_engine::limits::COORDINATE;
    let cost = measure(|| {
        let mut terrain = Terrain::solid(i32::MAX, i32::MAX);
        terrain.remove(Rect::new(far - 100, far - 100, 50, 50));
        let inside = Rect::new(far - 90, far - 90, 10, 10);
        assert_eq!(
            Dir::ALL.map(|dir| terrain.first_solid(inside, dir, i32::MAX)),
            [30, 10, 10, 30].map(Some)
        );
    });
    assert!(cost.bytes_total < 4000, "{cost:?}");
}
