//! `submit`: the CPU's time to hand the GPU a frame of sprites, all in view, from 8 sheets.
//!
//! The engine is timed from an empty list until its quads are in the GPU's buffer. The peer has all
//! its pictures on one texture, and only its calls are timed, not the upload that follows them.
//! Drawing is timed for neither, since a software driver would swamp the rest.

use bb_engine::backend::window::{self, App, Config, Frame, WindowError};
use bb_engine::draw::{Colour, Depth, DrawList, Picture, Pose, RgbaImage};
use bb_engine::prelude::*;
use fastrand::Rng;
use macroquad::prelude as peer;

use crate::race::{Plan, Race, Role, time};

const VIEW: IVec2 = ivec2(960, 540);
const SHEETS: usize = 8;
/// A sheet is a row of this many square frames, each `FRAME` pixels wide.
const FRAMES: usize = 16;
const FRAME: i32 = 16;
const MOST_DRAW_CALLS: usize = 4;
/// The most quads that 16-bit indices let the peer put in one draw call.
const PEER_BATCH: usize = 16_000;

struct Figure {
    at: IVec2,
    /// Counted through all the sheets.
    frame: usize,
    mirrored: bool,
}

struct Contest {
    sizes: Vec<usize>,
    rounds: usize,
    races: Vec<Race>,
}

/// Every sheet, one below another, in random colours.
fn art() -> RgbaImage {
    let (mut random, side) = (Rng::with_seed(5), FRAME as u32);
    let pixel = |_, _| [random.u8(..), random.u8(..), random.u8(..), 255].into();
    RgbaImage::from_fn(side * FRAMES as u32, side * SHEETS as u32, pixel)
}

fn pictures(list: &mut DrawList, art: &RgbaImage) -> Vec<Picture> {
    let sheets = art.chunks(art.len() / SHEETS).enumerate().flat_map(|(number, bytes)| {
        let pixels = RgbaImage::from_raw(art.width(), FRAME as u32, bytes.into()).expect("one row");
        let sheet = list.sheets.add_image(&number.to_string(), pixels).expect("it is small");
        let frame = move |at| sheet.part(Rect::new(at * FRAME, 0, FRAME, FRAME));
        (0..FRAMES as i32).map(move |at| frame(at).anchored(IVec2::splat(FRAME / 2)))
    });
    sheets.collect()
}

fn fill(list: &mut DrawList, pictures: &[Picture], figures: &[Figure]) {
    list.begin(IVec2::ZERO, Colour::BLACK);
    for figure in figures {
        let pose = Pose::new(pictures[figure.frame], figure.at).mirrored(figure.mirrored);
        list.world(Depth(0)).sprite(pose);
    }
}

fn peer_fill(texture: &peer::Texture2D, sources: &[peer::Rect], figures: &[Figure]) {
    for figure in figures {
        let (source, flip_x) = (Some(sources[figure.frame]), figure.mirrored);
        let params = peer::DrawTextureParams { source, flip_x, ..Default::default() };
        let corner = (figure.at - FRAME / 2).as_vec2();
        peer::draw_texture_ex(texture, corner.x, corner.y, peer::WHITE, params);
    }
}

impl Contest {
    fn race(&self, n: usize, frame: &mut Frame<'_>) -> Race {
        let (art, mut random) = (art(), Rng::with_seed(3));
        let figure = |_| Figure {
            at: ivec2(random.i32(0..VIEW.x), random.i32(0..VIEW.y)),
            frame: random.usize(..SHEETS * FRAMES),
            mirrored: random.bool(),
        };
        let figures: Vec<_> = (0..n).map(figure).collect();
        let mut list = DrawList::new(VIEW, Default::default()).expect("the view is small");
        let pictures = pictures(&mut list, &art);

        let texture = peer::Texture2D::from_rgba8(art.width() as u16, art.height() as u16, &art);
        texture.set_filter(peer::FilterMode::Nearest);
        let side = FRAME as f32;
        let source = |at| {
            peer::Rect::new((at % FRAMES) as f32 * side, (at / FRAMES) as f32 * side, side, side)
        };
        let sources: Vec<_> = (0..SHEETS * FRAMES).map(source).collect();
        let canvas = peer::render_target(VIEW.x as u32, VIEW.y as u32);
        let camera = peer::Camera2D {
            zoom: 2.0 / VIEW.as_vec2(),
            target: VIEW.as_vec2() / 2.0,
            render_target: Some(canvas.clone()),
            ..Default::default()
        };

        let mut race = Race::new("submit", n, 4.0);
        for _ in 0..self.rounds {
            // Several frames in a row, as in a game, and the least of them counts.
            for _ in 0..4 {
                let ns = time(|| {
                    fill(&mut list, &pictures, &figures);
                    frame.upload(&mut list);
                });
                race.record(Role::Ours, "bb-engine", ns / n as f64);
            }
            peer::set_camera(&camera);
            for _ in 0..4 {
                // This drops the calls before it, so that only the last are drawn.
                peer::clear_background(peer::BLACK);
                let ns = time(|| peer_fill(&texture, &sources, &figures));
                race.record(Role::Peer, "draw_texture_ex", ns / n as f64);
            }
            peer::set_default_camera();
        }
        frame.show(&mut list);
        let equal = frame.screenshot().into_raw() == canvas.texture.get_texture_data().bytes;
        assert!(equal, "the two pictures of {n} sprites differ");
        assert!(frame.draw_calls() <= MOST_DRAW_CALLS, "{} draw calls", frame.draw_calls());
        race.note = format!("draw calls: {}, and the pictures are equal", frame.draw_calls());
        race
    }
}

impl App for Contest {
    fn frame(&mut self, frame: &mut Frame<'_>) {
        macroquad::window::gl_set_drawcall_buffer_capacity(4 * PEER_BATCH, 6 * PEER_BATCH);
        match self.sizes.get(self.races.len()) {
            Some(&n) => self.races.push(self.race(n, frame)),
            None => frame.quit(),
        }
    }
}

/// A process has one window, so all the sizes are run in one call.
pub fn run(sizes: &[usize], plan: &Plan) -> Result<Vec<Race>, WindowError> {
    let contest = Contest { sizes: sizes.into(), rounds: plan.rounds(5), races: Vec::new() };
    Ok(window::run(Config { scale: 1, ..Config::new("submit", VIEW) }, contest)?.races)
}
