//! Particles, seen on a black background.

use bb_engine::draw::{Colour, Depth, Impact, Medium, Particles, Spray};
use bb_engine::prelude::*;

use crate::art::*;

const ROOM: &str = "##### #...# #...# #...# #####";
const MIDDLE: Vec2 = vec2(40.5, 40.5);
const RED: Colour = Colour::hex(0xff0000);
const DROP: Spray = Spray {
    count: 1,
    speed: [0.0, 0.0],
    life: [100.0, 100.0],
    gravity: 0.2,
    ..Spray::new(&[Colour::WHITE, RED])
};

/// The first pixel that one particle shows after each tick of its life.
fn flight(spray: &'static Spray, rows: &str, down: Dir) -> Vec<(IVec2, Colour)> {
    let (world, mut particles, mut list) = (world(rows), Particles::new(9), blank(80, 80));
    particles.burst(spray, MIDDLE, down);
    let tick = || {
        particles.step(&world);
        list.begin(IVec2::ZERO, Colour::BLACK);
        list.particles(&particles, Depth(0), Depth(1));
        let image = list.to_image();
        let (x, y, pixel) = image.enumerate_pixels().find(|pixel| pixel.2.0[0] > 0)?;
        Some((ivec2(x as i32, y as i32), pixel.0.into()))
    };
    std::iter::from_fn(tick).take(500).collect()
}

#[test]
fn a_particle_falls_by_its_own_gravity_settles_and_goes_through_its_colours() {
    for down in Dir::ALL {
        let seen = flight(&Spray { impact: Impact::Settles, ..DROP }, ROOM, down);
        assert!((99..=100).contains(&seen.len()));
        assert_eq!((seen[40].1, seen[60].1, seen[40].0), (Colour::WHITE, RED, seen[98].0));
        let fallen = (seen[98].0 - ivec2(40, 40)).dot(down.vec());
        assert!((24..=25).contains(&fallen), "{down:?} {fallen}");
    }
}

#[test]
fn the_ground_bounces_a_particle_or_ends_it_however_fast_it_is() {
    let ball = flight(&Spray { impact: Impact::Bounces(0.8), ..DROP }, ROOM, Dir::Down);
    assert_eq!(ball.iter().map(|(at, _)| at.y).max(), Some(63));
    assert!(ball.windows(2).any(|pair| pair[1].0.y < pair[0].0.y));
    const BULLET: Spray = Spray { speed: [90.0, 90.0], impact: Impact::Bounces(1.0), ..DROP };
    let bullet = flight(&BULLET, ROOM, Dir::Down);
    assert!(
        bullet.len() > 90 && bullet.iter().all(|(at, _)| Rect::new(16, 16, 48, 48).contains(*at))
    );
    let drop = flight(&Spray { impact: Impact::Vanishes, ..DROP }, ROOM, Dir::Down);
    assert!((10..20).contains(&drop.len()), "{}", drop.len());
}

#[test]
fn drag_stops_a_particle() {
    const PUFF: Spray =
        Spray { speed: [4.0, 4.0], heading: [90.0, 90.0], gravity: 0.0, drag: 0.2, ..DROP };
    assert_eq!(flight(&PUFF, ROOM, Dir::Down)[90].0, ivec2(56, 40));
}

#[test]
fn a_bubble_ends_at_the_surface_and_so_does_a_drop() {
    let end = |spray, rows| flight(spray, rows, Dir::Down).last().unwrap().0.y;
    const BUBBLE: Spray = Spray { gravity: -0.02, medium: Medium::Water, ..DROP };
    assert_eq!(end(&BUBBLE, "..... ..... ~~~~~"), 31);
    assert_eq!(end(&Spray { gravity: 0.02, medium: Medium::Air, ..DROP }, ". . . ~~~~~"), 48);
}

#[test]
fn a_trickle_keeps_its_rate_and_the_cap_holds_without_allocating() {
    let (world, mut particles) = (world(ROOM), Particles::new(300));
    (0..1000).for_each(|_| particles.trickle(&DROP, 0.2, MIDDLE, Dir::Down));
    assert!((160..240).contains(&particles.count()), "{}", particles.count());
    let flood = allocation_counter::measure(|| {
        for _ in 0..50 {
            particles.burst(&Spray { count: u32::MAX, ..DROP }, MIDDLE, Dir::Down);
            particles.step(&world);
        }
    });
    assert_eq!((particles.count(), flood.count_total), (300, 0));
}
