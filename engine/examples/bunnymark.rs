//! Pours in bunnies until the frame rate drops. Each is a whole sprite that falls, meets the walls
//! and is kept in the spatial hash. Run it with `--release` for a figure worth quoting.
//!
//! It runs its own loop in place of an `Arcade`, to time each part of a frame.

use bb_engine::backend::Stopwatch;

use bb_engine::arcade::prelude::*;
use bb_engine::backend::window::{self, App, Config, Frame};
use bb_engine::sheets::AnimationOptimizer;

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assets");
const VIEW: IVec2 = ivec2(480, 270);
const COATS: [&str; 3] = ["idle", "brown", "grey"];
/// Timings are averaged over this many seconds.
const SAMPLE: f64 = 0.5;
/// The run ends after `SLOW_SAMPLES` in a row under this share of its first frame rate.
const SMOOTH: f64 = 0.8;
const SLOW_SAMPLES: u32 = 3;
/// Each frame adds a bunny, and another for this many that there are already.
const GROWTH: usize = 150;

fn hop(me: SpriteId, world: &mut World<()>) {
    let pace = world[me].vel.x;
    let moved = world.fall(me);
    if moved.hit_wall() {
        world[me].vel.x = -pace;
        world[me].turn_round();
    }
    if moved.floor.is_some() {
        let speed = 3.0 + 8.0 * world.random.unit();
        world.launch(me, speed);
    }
}

fn add_bunny(world: &mut World<()>) {
    let vel = vec2(0.5 + 3.0 * world.random.unit(), -4.0 * world.random.unit());
    let mut bunny = Sprite::new("bunny", Rect::new(4, 90, 10, 12)).moving(vel);
    bunny.play(COATS[world.count() % COATS.len()]);
    bunny.weight.top_speed = 12.0;
    world.spawn_with(bunny, hop);
}

/// Sums over some frames, in seconds.
#[derive(Clone, Copy, Default)]
struct Sample {
    frames: u32,
    whole: f64,
    step: f64,
    list: f64,
    submit: f64,
}

#[derive(Default)]
struct Run {
    started: bool,
    /// The count at the end of the last smooth sample.
    best: usize,
    /// In frames a second, while there were next to no bunnies.
    first_rate: Option<f64>,
    slow_samples: u32,
    growing: Sample,
    shown: Sample,
}

struct Mark {
    meadow: World<()>,
    world: World<()>,
    list: DrawList,
    run: Run,
}

impl Mark {
    fn draw(&mut self, draw_calls: usize) {
        let Self { world, list, run, .. } = self;
        list.begin(IVec2::ZERO, Colour::BLACK);
        for (sheet, top) in [("day_sky", 0), ("day_peaks", 130), ("day_woods", 184)] {
            let picture = list.sheets.picture(sheet, "idle", Ticks::ZERO);
            list.world(Depth(-1)).picture(picture, ivec2(0, top));
        }
        let ground = list.sheets.get("ground");
        list.world(Depth(-1)).tile_map(&world.tiles, ground, world.tick());
        list.sprites(world);

        let Sample { frames, whole, step, list: listing, submit } = run.shown;
        let [whole, step, listing, submit] =
            [whole, step, listing, submit].map(|sum| 1000.0 * sum / f64::from(frames.max(1)));
        let verdict = match (run.started, run.slow_samples) {
            (false, _) => "Press Space to pour in bunnies until the frame rate drops.".into(),
            (true, ..SLOW_SAMPLES) => format!("{} bunnies", world.count()),
            (true, _) => format!("{} bunnies kept the frame rate. Space starts again.", run.best),
        };
        let timings = format_args!(
            "frame {whole:.1} ms    step {step:.2}    list {listing:.2}    submit {submit:.2}    \
             sprites {}    draw calls {draw_calls}",
            world.count()
        );
        let mut pen = list.screen(Depth(1));
        pen.rect(Rect::new(0, 0, VIEW.x, 30), Colour::hex(0x14101f).faded(0.85));
        pen.text(verdict, ivec2(6, 5), TextStyle::new(Colour::hex(0xffe873)));
        pen.text(timings, ivec2(6, 18), TextStyle::PLAIN);
    }
}

impl App for Mark {
    fn frame(&mut self, frame: &mut Frame) {
        let pressed = |key: Key| frame.events.contains(&DeviceEvent::Down(key.into()));
        if pressed(Key::Space) {
            (self.world, self.run) = (self.meadow.clone(), Run { started: true, ..Run::default() });
        }
        if pressed(Key::Escape) {
            frame.quit();
        }
        if self.run.started && self.run.slow_samples == 0 {
            (0..=self.world.count() / GROWTH).for_each(|_| add_bunny(&mut self.world));
        }

        // One step a frame, with no catching up, so that every frame does the same work.
        let step = timed(|| self.world.step(Buttons::NONE));
        let list = timed(|| self.draw(frame.draw_calls()));
        let submit = timed(|| frame.show(&mut self.list));

        let Run { started: true, best, first_rate, slow_samples, growing: sum, shown } =
            &mut self.run
        else {
            return;
        };
        (sum.frames, sum.whole) = (sum.frames + 1, sum.whole + frame.seconds);
        (sum.step, sum.list, sum.submit) = (sum.step + step, sum.list + list, sum.submit + submit);
        if sum.whole >= SAMPLE {
            *shown = std::mem::take(sum);
            let rate = f64::from(shown.frames) / shown.whole;
            if rate < SMOOTH * *first_rate.get_or_insert(rate) {
                *slow_samples += 1;
            } else if *slow_samples < SLOW_SAMPLES {
                (*best, *slow_samples) = (self.world.count(), 0);
            }
        }
    }
}

/// The seconds that some work takes.
fn timed(work: impl FnOnce()) -> f64 {
    let start = Stopwatch::start();
    work();
    start.seconds()
}

fn main() -> Result<(), Failure> {
    let meadow = World::from_text((), &("\n".repeat(16) + &"#".repeat(30)), |_, _, _| None)?;
    let list = DrawList::new(VIEW, AnimationOptimizer::new(Folder(ASSETS.into()), "sheets"))?;
    let mark = Mark { world: meadow.clone(), meadow, list, run: Run::default() };
    window::run(Config::new("Bunnymark", VIEW), mark)?;
    Ok(())
}
