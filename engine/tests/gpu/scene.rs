//! A moving scene with every primitive, flip and blend, and too many sheets for its budget.

use std::io::Cursor;

use bb_engine::draw::*;
use bb_engine::files::Memory;
use bb_engine::geom::{Cell, IVec2, Rect, Vec2, ivec2, vec2};
use bb_engine::sheets::AnimationOptimizer;
use bb_engine::time::Ticks;
use image::Rgba;

pub const VIEW: IVec2 = ivec2(320, 180);
/// Each takes a page of its own, so that a frame needs more pages than one draw call can read.
const SHEETS: u32 = 9;

pub struct Scene {
    pub list: DrawList,
    tiles: Tileset,
    layer: TileLayer,
    wide: Picture,
    light: Picture,
}

/// Neighbouring pixels differ, so a texel picked wrongly shows. Some are clear.
fn pattern(width: u32, height: u32, seed: u32) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| {
        let alpha = if x % 8 > 5 && y % 8 < 2 { 0 } else { 255 };
        Rgba([(x * 9 + seed * 50) as u8, (y * 11) as u8, (seed * 90 + x / 256 * 40) as u8, alpha])
    })
}

pub fn icon() -> RgbaImage {
    pattern(24, 16, 0)
}

impl Scene {
    pub fn new() -> Self {
        let mut files = Memory::default();
        for n in 0..SHEETS {
            let mut png = Cursor::new(Vec::new());
            pattern(520, 520, n).write_to(&mut png, image::ImageOutputFormat::Png).unwrap();
            let json = r#"{"frames": [{"frame": {"x": 490, "y": 500, "w": 21, "h": 14}}]}"#;
            files =
                files.with(format!("{n}.png"), png.into_inner()).with(format!("{n}.json"), json);
        }
        let mut list = DrawList::new(VIEW, AnimationOptimizer::new(files, "")).unwrap();
        list.sheets.set_budget(0);
        let wide = list.sheets.add_image("wide", pattern(16_384, 24, 1)).unwrap();
        let light = list.sheets.add_image("light", RgbaImage::new(40, 23)).unwrap();
        let mut tiles = Tileset::default();
        let frames = [0, 1015].map(|x| (wide.part(Rect::new(x, 2, 18, 12)), Ticks(2)));
        let tile = tiles.add(TileArt::animated(frames));
        let mut layer = TileLayer::new(24, 1, ivec2(20, 20)).unwrap();
        (layer.offset, layer.parallax) = (ivec2(-30, 150), vec2(0.7, 1.0));
        for col in 0..24 {
            let [horizontal, vertical, diagonal] = [1, 2, 4].map(|bit| col & bit != 0);
            layer.set(Cell { col, row: 0 }, tile, Flips { horizontal, vertical, diagonal });
        }
        Self { list, tiles, layer, wide, light }
    }

    pub fn draw(&mut self, tick: u32, blends: bool) -> &mut DrawList {
        let zoom =
            if tick < 24 { 1.0 } else { [2.0, 0.5, 1.37, 0.71, 5.0, 0.125][tick as usize % 6] };
        let corner = ivec2(tick as i32 * 3 - 20, tick as i32 / 2 - 4);
        self.list.begin_zoomed(corner, zoom, Colour::hex(0x2a3658));
        let strip =
            Backdrop { offset: ivec2(-16_250, 0), ..Backdrop::new(self.wide, vec2(0.5, 0.0)) };
        self.list.world(Depth(-1)).backdrop(&strip, Ticks(tick));
        self.list.world(Depth(1)).tiles(&self.layer, &self.tiles, Ticks(tick));
        self.sprites(tick);
        self.shapes(tick);
        if blends {
            self.blends(tick);
        }
        &mut self.list
    }

    fn sprites(&mut self, tick: u32) {
        let angle = tick as f32 * std::f32::consts::PI / 12.0;
        let sway = |height: i32| (height + tick as i32) % 7 / 2;
        for n in 0..12 {
            let name = if n == 11 {
                "missing".into()
            } else {
                ((tick + n as u32 % 5) % SHEETS).to_string()
            };
            let sheet = self.list.sheets.get(&name);
            let picture = self.list.sheets.frame(sheet, 0);
            let sprite = Pose::new(picture, ivec2(n * 28, 50)).mirrored(n & 4 != 0).turned(n);
            let mut pen = self.list.world(Depth(n % 3));
            pen.sprite(sprite);
            let below = sprite.moved(ivec2(0, 44));
            pen.sprite(match n % 6 {
                0 => below.scaled(vec2(1.5, 0.5)),
                1 => below.swayed(&sway),
                2 => below.silhouette(Colour::hex(0xfff0c0)).scaled(vec2(0.8, 1.3)),
                3 => below.scaled(vec2(0.05, 2.0)),
                4 => below.swayed(&sway).rotated(-angle, Vec2::ZERO),
                _ => below.rotated(angle, vec2(0.0, -7.0)),
            });
        }
        let seam = self.wide.part(Rect::new(900, 0, 300, 9)).anchored(ivec2(124, 4));
        let bar =
            Pose::new(seam, ivec2(160, 90)).scaled(vec2(1.1, 3.0)).rotated(angle + 0.1, Vec2::ZERO);
        self.list.world(Depth(-1)).sprite(bar);
    }

    fn shapes(&mut self, tick: u32) {
        let (gold, red) = (Colour::hex(0xffd060), Colour::hex(0xe04050));
        let mut pen = self.list.world(Depth(3));
        pen.rect(Rect::new(0, 120, 20, 14), gold);
        pen.rect_outline(Rect::new(26, 120, 20, 14), gold);
        pen.line(ivec2(52, 140), ivec2(70, 115), gold);
        pen.circle(ivec2(86, 128), 9, gold);
        pen.circle_outline(ivec2(110, 128), 11, gold);
        pen.ring(ivec2(136, 128), 11, 6, gold);
        pen.beam(ivec2(156, 120), ivec2(400, 100 + 2 * tick as i32), 5, Colour::WHITE, red);
        let mut hud = self.list.screen(Depth(5));
        hud.iris(VIEW / 2, 176, red);
        let style =
            TextStyle::new(gold).outlined(Colour::BLACK).shadowed(red).aligned(Align::Centre);
        hud.text(format_args!("Frame {tick} → Gypsy café"), ivec2(160, 4), style.scaled(2));
    }

    fn blends(&mut self, tick: u32) {
        for (x, y, pixel) in self.list.sheets.edit_image(self.light).unwrap().enumerate_pixels_mut()
        {
            *pixel =
                Rgba([255 - (x * 3 + tick) as u8, 255 - (y * 5) as u8, 230, 255 - (x + y) as u8]);
        }
        let light = Pose::new(self.light, IVec2::ZERO);
        self.list.screen(Depth(4)).blend(Blend::Multiply).sprite(light.scaled(Vec2::splat(8.0)));
        let mut pen = self.list.screen(Depth(4));
        pen.sprite(light.moved(ivec2(30, 30)).tinted(Colour::hex(0x80ffc0)).faded(0.6));
        pen.rect(Rect::new(100, 30, 60, 60), Colour::rgba(20, 200, 90, 100));
        pen.blend(Blend::Add).circle(ivec2(160, 70), 30, Colour::rgba(255, 120, 30, 160));
    }
}
