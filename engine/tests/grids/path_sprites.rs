//! Sprites that follow paths.

use bb_engine::prelude::*;
use proptest::prelude::*;
use serde::Serialize;

const BODY: Layer = Layer::new(0);
const SOLID: Layer = Layer::new(1);

/// A world on 16 px tiles with a solid lift, whose centre is to go through `points`.
struct Ride {
    world: World<()>,
    lift: SpriteId,
    run: Follower,
}

impl Ride {
    fn new(rows: &[&str], rect: Rect, points: &[(i32, i32)], end: PathEnd, speed: f32) -> Self {
        let tiles = TileMap::from_text(&rows.join("\n"), 16, |c, _| Tile::from_char(c)).unwrap();
        let mut world = World::new((), tiles, 1);
        world.matrix.block(BODY, SOLID);
        let lift = world.spawn(Sprite::new("lift", rect).on(SOLID).with_gravity(Gravity::None), ());
        let path = Path::new(points.iter().map(|&(x, y)| ivec2(x, y).as_vec2()), end);
        Self { world, lift, run: Follower::new(path, rect.middle(), speed) }
    }

    fn centre(&self) -> IVec2 {
        self.world[self.lift].rect().centre()
    }

    /// Runs a tick, in which the lift must not jump or enter anything. Returns whether it was held.
    fn tick(&mut self) -> bool {
        let before = self.centre();
        let held = self.run.advance(self.lift, &mut self.world);
        self.world.step(Buttons::NONE);
        assert!((self.centre() - before).abs().max_element() as f32 <= self.run.speed.ceil());
        assert!(self.world.fits(self.lift, self.world[self.lift].rect()));
        held
    }

    fn trace(&mut self, ticks: usize) -> Vec<IVec2> {
        let tick = |_| {
            self.tick();
            self.centre()
        };
        (0..ticks).map(tick).collect()
    }
}

/// Falls, and survives being crushed.
#[derive(Clone, Serialize)]
struct Tough;

impl Behaviour<()> for Tough {
    fn update(&mut self, me: SpriteId, world: &mut World<()>) {
        world.fall(me);
    }

    fn crush(&mut self, _: SpriteId, _: SpriteId, _: &mut World<()>) {}
}

const TILE: Rect = Rect::new(0, 0, 16, 16);

#[test]
fn a_lift_carries_its_rider_round_a_loop_and_tells_it_a_smooth_speed() {
    let mut ride = Ride::new(&[], TILE, &[(8, 8), (48, 8), (48, 38)], PathEnd::Loop, 1.25);
    let rider = ride.world.spawn(Sprite::new("body", Rect::new(4, -8, 8, 8)).on(BODY), Tough);
    ride.world.fall(rider);
    for tick in 0..96 {
        assert!(!ride.tick());
        assert_eq!(ride.world[rider].rect().centre() - ride.centre(), ivec2(0, -12));
        let legs = [(32, vec2(1.25, 0.0)), (56, vec2(0.0, 1.25)), (96, vec2(-1.0, -0.75))];
        let vel = legs.iter().find(|leg| tick < leg.0).unwrap().1;
        assert!(ride.world.carrier_vel(rider).abs_diff_eq(vel, 1e-4));
    }
    assert_eq!((ride.centre(), ride.world[ride.lift].facing), (ivec2(8, 8), Facing::Left));
}

#[test]
fn a_sprite_waits_at_a_wall_and_goes_on_without_a_jump_when_it_is_gone() {
    for speed in [0.3, 1.0, 7.0] {
        let mut ride = Ride::new(&["..#..."], TILE, &[(80, 8)], PathEnd::Stop, speed);
        assert_eq!(ride.trace(200)[100..], [ivec2(24, 8); 100]);
        ride.world.tiles = TileMap::default();
        assert_eq!(ride.trace(200)[199], ivec2(80, 8));
        assert!(ride.run.is_finished());
    }
}

#[test]
fn a_path_that_repeats_turns_back_at_a_wall_every_time() {
    for end in [PathEnd::TurnBack, PathEnd::Loop] {
        for speed in [0.3, 0.5, 1.0, 3.0] {
            let mut ride = Ride::new(&["...#.."], TILE, &[(8, 8), (80, 8)], end, speed);
            let late: Vec<_> = ride.trace(1000)[700..].iter().map(|at| at.x).collect();
            assert_eq!(late.iter().max(), Some(&40));
            assert!(late.iter().any(|&x| x <= 10));
        }
    }
}

#[test]
fn a_solid_lift_waits_for_a_pinched_body_and_then_keeps_its_way() {
    let mut ride = Ride::new(&["....#", "#####"], TILE, &[(8, 8), (56, 8)], PathEnd::TurnBack, 3.0);
    let body = ride.world.spawn(Sprite::new("body", Rect::new(30, 2, 10, 14)).on(BODY), Tough);
    assert_eq!(ride.trace(40)[20..], [ivec2(46, 8); 20]);
    assert!(ride.tick());
    assert_eq!(ride.world[ride.lift].vel, Vec2::ZERO);
    ride.world.kill(body);
    assert_eq!(ride.trace(4), [49, 52, 55, 54].map(|x| ivec2(x, 8)));
}

#[test]
fn a_landing_lift_turns_back_rather_than_crush_its_rider() {
    let (rows, rect) = (["#", ".", ".", "."], Rect::new(0, 48, 16, 4));
    let mut ride = Ride::new(&rows, rect, &[(8, 50), (8, 18)], PathEnd::TurnBack, 2.0);
    ride.world[ride.lift].surface = Surface::Landing;
    let rider = ride.world.spawn(Sprite::new("body", Rect::new(4, 40, 8, 8)).on(BODY), Tough);
    ride.world.fall(rider);
    let trace = ride.trace(25);
    assert_eq!((trace[11].y, trace[24].y), (26, 50));
}

#[test]
fn a_sprite_takes_the_corners_of_a_shaft_as_narrow_as_itself() {
    let points = [(8, 8), (8, 40), (40, 40)];
    let mut ride = Ride::new(&[".##", ".##", "...", "###"], TILE, &points, PathEnd::TurnBack, 3.0);
    assert!((0..200).all(|_| !ride.tick()));
}

#[test]
fn a_path_drawn_a_little_into_the_floor_is_followed_along_the_floor() {
    for speed in [0.4, 1.0, 2.5] {
        let (rows, points) = ([".......", "####..."], [(8, 8), (40, 11), (100, 11)]);
        let mut ride = Ride::new(&rows, TILE, &points, PathEnd::Stop, speed);
        assert!((0..300).all(|_| !ride.tick()));
        assert_eq!(ride.centre(), ivec2(100, 11));
    }
}

#[test]
fn a_corner_that_a_path_clips_is_passed_in_both_directions() {
    for speed in [0.4, 1.0, 2.5] {
        let (rows, points) = ([".....", "..#.."], [(8, 8), (72, 11)]);
        let mut ride = Ride::new(&rows, TILE, &points, PathEnd::TurnBack, speed);
        assert!((0..700).all(|_| !ride.tick()));
        let late = ride.trace(400);
        assert!(late.iter().any(|at| at.x <= 10) && late.iter().any(|at| at.x >= 70));
    }
}

#[test]
fn a_path_that_goes_deep_into_the_floor_is_not_followed_there() {
    let rows = [".......", "#######"];
    let mut ride = Ride::new(&rows, TILE, &[(8, 8), (108, 28)], PathEnd::TurnBack, 1.0);
    let late: Vec<_> = ride.trace(300)[200..].iter().map(|at| at.x).collect();
    assert_eq!((late.iter().min(), late.iter().max()), (Some(&8), Some(&31)));
}

#[test]
fn a_sprite_that_is_moved_off_its_path_goes_back_to_where_it_left_it() {
    let mut ride = Ride::new(&[], TILE, &[(8, 8), (80, 8)], PathEnd::Stop, 2.0);
    ride.trace(5);
    ride.world.move_by(ride.lift, ivec2(0, 4));
    assert_eq!(ride.trace(3), [ivec2(18, 10), ivec2(18, 8), ivec2(20, 8)]);
}

proptest! {
    #![proptest_config(crate::cases::seeded(300))]

    #[test]
    fn a_free_sprite_of_any_size_and_gravity_stays_on_the_bare_point(
        points in prop::collection::vec((-40..40, -40..40), 0..6),
        (w, h, down, end) in (1..9, 1..9, 0..4_usize, 0..4_usize),
        speed in 0.1..9.0_f32,
    ) {
        let end = [PathEnd::GoOn, PathEnd::Stop, PathEnd::Loop, PathEnd::TurnBack][end];
        let mut ride = Ride::new(&[], Rect::new(0, 0, w, h), &points, end, speed);
        let sprite = ride.world[ride.lift].clone().with_gravity(Dir::ALL[down].into());
        ride.lift = ride.world.spawn(sprite, ());
        let mut bare = ride.run.clone();
        for _ in 0..100 {
            let (from, to) = (bare.position(), bare.step(speed));
            prop_assert!(!ride.tick());
            prop_assert!(ride.centre().as_vec2().abs_diff_eq(to, 0.501));
            prop_assert!(ride.world[ride.lift].screen_vel().abs_diff_eq(to - from, 1e-3));
        }
    }

    #[test]
    fn among_walls_the_follower_never_runs_away_from_its_sprite(
        points in prop::collection::vec((0..96, 0..96), 1..6),
        (side, end) in (2..15, 0..4_usize),
        speed in 0.1..20.0_f32,
    ) {
        let rows = ["######", "#....#", "#.#..#", "#..#.#", "#....#", "######"];
        let end = [PathEnd::GoOn, PathEnd::Stop, PathEnd::Loop, PathEnd::TurnBack][end];
        let mut ride = Ride::new(&rows, Rect::new(17, 17, side, side), &points, end, speed);
        for _ in 0..300 {
            ride.tick();
            prop_assert!(ride.centre().as_vec2().abs_diff_eq(ride.run.position(), 5.5 + speed));
        }
    }

    #[test]
    fn a_path_that_turns_back_is_never_stuck_on_a_wall_that_it_meets_at_any_angle(
        far in (-40..140, prop_oneof![-40..10, 60..140]),
        (start, side) in ((24..40, 24..40), 2..9),
        speed in prop_oneof![0.2..1.0_f32, 1.0..4.0_f32],
    ) {
        let rows = ["######", "#....#", "#....#", "#..#.#", "#....#", "######"];
        let rect = Rect::around(start.into(), IVec2::splat(side));
        let mut ride = Ride::new(&rows, rect, &[start, far], PathEnd::TurnBack, speed);
        let late = ride.trace(3000).split_off(2000);
        let extent = late.iter().fold(Rect::between(late[0], late[0]), |extent, &at| {
            extent.union(Rect::between(at, at))
        });
        prop_assert!(extent.size().max_element() >= 3);
    }
}
