//! Drawing between ticks, with a simulated display.

use bb_engine::draw::{
    Camera, Colour, Darkness, Depth, DrawList, Light, Particles, RgbaImage, Spray,
};
use bb_engine::prelude::*;
use bb_engine::time::Clock;

const VIEW: IVec2 = ivec2(160, 90);
const RATES: [f64; 10] = [59.94, 60.0, 62.0, 72.0, 75.0, 90.0, 120.0, 144.0, 165.0, 240.0];

struct Scene {
    world: World<()>,
    runner: SpriteId,
    camera: Camera,
    list: DrawList,
}

impl Scene {
    /// A runner at this speed, in pixels a tick.
    fn new(speed: f32) -> Self {
        let mut world = World::new((), TileMap::default(), 0);
        let runner = Sprite::new("runner", Rect::new(20, 40, 8, 8)).moving(vec2(speed, 0.0));
        let runner = world.spawn(runner, ());
        let list = DrawList::new(VIEW, Default::default()).unwrap();
        Self { world, runner, camera: Camera::new(VIEW), list }
    }

    fn tick(&mut self) {
        self.world.step(Buttons::NONE);
        let x = 20 + (self.world[self.runner].vel.x * self.world.tick().0 as f32) as i32;
        self.put(x);
    }

    fn put(&mut self, x: i32) {
        self.world.place(self.runner, Rect::new(x, 40, 8, 8));
        self.camera.follow(self.world[self.runner].rect().centre());
    }

    /// Where the view's left edge and the runner's are drawn, in the world.
    fn draw(&mut self, lag: f32) -> (i32, i32) {
        self.list.set_lag(lag);
        self.list.begin_world(&self.world, &self.camera, Colour::BLACK);
        self.list.boxes(&self.world);
        let view = self.list.view().x;
        (view, view + left_edge(&self.list.to_image()))
    }
}

fn left_edge(image: &RgbaImage) -> i32 {
    let lit = image.enumerate_pixels().filter(|pixel| pixel.2.0 != [0, 0, 0, 255]);
    lit.map(|pixel| pixel.0 as i32).min().expect("something is drawn")
}

#[test]
fn at_any_refresh_rate_a_steady_sprite_goes_the_same_way_in_every_frame() {
    for hertz in RATES {
        let (mut scene, mut clock) = (Scene::new(6.0), Clock::default());
        let mut frame = || {
            (0..clock.advance(1.0 / hertz)).for_each(|_| scene.tick());
            scene.draw(clock.lag()).1
        };
        let places: Vec<i32> = (0..500).map(|_| frame()).skip(100).collect();
        let even = 6.0 * 60.0 / hertz;
        for step in places.windows(2).map(|pair| f64::from(pair[1] - pair[0])) {
            assert!((step - even).abs() < 1.0, "{step} px in a frame at {hertz} Hz, not {even}");
        }
    }
}

#[test]
fn near_60_hz_each_frame_is_one_tick_with_no_lag_however_it_jitters() {
    let mut random = fastrand::Rng::with_seed(1);
    for hertz in [59.5, 59.94, 60.0, 60.5] {
        let (mut clock, mut last) = (Clock::default(), 0.0);
        for frame in 1..=7200 {
            // Up to 3 ms late, and in whole milliseconds as some browsers give it.
            let now = (f64::from(frame) * 1000.0 / hertz + random.f64() * 3.0).floor() / 1000.0;
            let ticks = clock.advance(now - std::mem::replace(&mut last, now));
            assert_eq!((ticks, clock.lag()), (1, 0.0), "frame {frame} at {hertz} Hz");
        }
    }
}

#[test]
fn a_dropped_frame_at_60_hz_is_made_up_and_brings_no_lag() {
    let mut clock = Clock::default();
    for refreshes in [1, 1, 1, 2, 1, 1, 3, 1].repeat(50) {
        assert_eq!((clock.advance(f64::from(refreshes) / 59.94), clock.lag()), (refreshes, 0.0));
    }
}

#[test]
fn the_game_keeps_its_speed_at_any_rate_and_as_the_window_changes_display() {
    let mut clock = Clock::default();
    for hertz in RATES.into_iter().chain([30.0, 50.0, 60.0]) {
        let ticks: u32 = (0..(hertz * 100.0) as u32).map(|_| clock.advance(1.0 / hertz)).sum();
        assert!(ticks.abs_diff(6000) <= 6, "{ticks} ticks in 100 s at {hertz} Hz");
    }
    assert_eq!(clock.lag(), 0.0);
}

#[test]
fn neither_a_followed_sprite_nor_the_ground_goes_back_between_two_ticks() {
    for speed in [0.7, 1.0, 1.5, 2.0, 2.25, 3.0, 5.0, -1.75] {
        let mut scene = Scene::new(speed);
        scene.camera.snap(ivec2(24, 44));
        let mut last = scene.draw(0.5);
        for _ in 0..80 {
            scene.tick();
            let frames = [1.0, 0.9, 0.75, 0.6, 0.5, 0.4, 0.25, 0.1, 0.0].map(|lag| scene.draw(lag));
            assert_eq!(frames[0], last, "a whole tick of lag is the tick before");
            let is_one_way =
                |places: [i32; 9]| places.is_sorted() || places.iter().rev().is_sorted();
            assert!(is_one_way(frames.map(|(view, _)| view)), "{frames:?}");
            assert!(is_one_way(frames.map(|(view, runner)| runner - view)), "{frames:?}");
            last = frames[8];
        }
    }
}

#[test]
fn a_teleport_a_spawn_and_a_camera_snap_are_not_smeared() {
    let mut scene = Scene::new(2.0);
    scene.draw(0.5);
    scene.tick();
    assert_eq!(scene.draw(0.5).1, 21);

    scene.tick();
    scene.put(60);
    assert_eq!(scene.draw(0.5).1, 60);

    scene.tick();
    scene.world.kill(scene.runner);
    scene.runner = scene.world.spawn(Sprite::new("runner", Rect::new(66, 40, 8, 8)), ());
    scene.camera.snap(ivec2(90, 44));
    assert_eq!(scene.draw(0.5), (10, 66));
}

#[test]
fn a_world_that_stands_still_is_drawn_still_while_the_clock_runs_on() {
    let mut scene = Scene::new(8.0);
    for _ in 0..30 {
        scene.tick();
        scene.draw(0.9);
    }
    let rest = (scene.camera.corner().x, scene.world[scene.runner].rect().x);
    assert_ne!(scene.draw(0.5), rest);
    assert_eq!([0.8, 0.4, 0.9, 0.1].map(|lag| scene.draw(lag)), [rest; 4]);
}

/// Half way through a step of 4 px, `draw` must give the picture of a scene that is 2 px back.
fn is_drawn_between_ticks(draw: impl Fn(&mut Scene)) {
    let picture = |speed, lag| {
        let mut scene = Scene::new(speed);
        scene.world.terrain = Terrain::new(160, 90);
        scene.world.terrain.add(Rect::new(0, 60, 160, 30));
        for ticks in 0..2 {
            (0..ticks).for_each(|_| scene.tick());
            scene.list.set_lag(lag);
            scene.list.begin(IVec2::ZERO, Colour::WHITE);
            draw(&mut scene);
        }
        scene.list.to_image()
    };
    assert!(picture(4.0, 0.5) == picture(2.0, 0.0) && picture(4.0, 0.5) != picture(4.0, 0.0));
}

#[test]
fn pictures_shadows_lights_and_what_goes_with_a_sprite_are_drawn_between_ticks() {
    is_drawn_between_ticks(|scene| scene.list.sprites(&scene.world));
    is_drawn_between_ticks(|scene| scene.list.shadows(&scene.world, Depth(0), Colour::BLACK));
    is_drawn_between_ticks(|Scene { world, runner, list, .. }| {
        let night = Darkness { ambient: Colour::BLACK, depth: Depth(9), haze: None };
        let lamp = Light::new(Colour::WHITE, 30).carried_by(*runner);
        list.lights(world, night, Ticks(0), [(world[*runner].rect().centre(), lamp)]);
    });
    is_drawn_between_ticks(|Scene { world, runner, list, .. }| {
        list.boxes(world);
        let halo = world[*runner].rect().grown(4);
        list.with_sprite(*runner, |list| list.world(Depth(1)).rect(halo, Colour::BLACK));
    });
}

#[test]
fn members_and_particles_are_drawn_between_ticks_but_not_before_their_birth() {
    const DART: Spray = Spray {
        count: 1,
        speed: [8.0; 2],
        heading: [90.0; 2],
        drag: 0.0,
        ..Spray::new(&[Colour::WHITE])
    };
    let mut world = World::new((), TileMap::default(), 0);
    let shots = world.add_swarm(Swarm::new("shot", 1, 1));
    world.swarms[shots].spawn(Member::new(vec2(50.5, 20.5), vec2(8.0, 0.0)));
    let mut particles = Particles::new(1);
    particles.burst(&DART, vec2(50.5, 20.5), Dir::Down);

    let mut list = DrawList::new(VIEW, Default::default()).unwrap();
    for expected in [50, 56, 64] {
        list.set_lag(0.25);
        list.begin(IVec2::ZERO, Colour::BLACK);
        list.boxes(&world);
        assert_eq!(left_edge(&list.to_image()), expected);
        list.begin(IVec2::ZERO, Colour::BLACK);
        list.particles(&particles, Depth(0), Depth(0));
        assert_eq!(left_edge(&list.to_image()), expected);
        world.step(Buttons::NONE);
        particles.step(&world);
    }
}
