//! The window, on an X server of the test's own. These need Xvfb, xdotool, xprop and ImageMagick:
//!
//! `cargo build -p bb-engine --examples && cargo test -p bb-engine --test gpu -- --include-ignored`
#![cfg(all(feature = "window", target_os = "linux"))]

mod devices;
mod examples;
mod scene;
mod stage;

use std::sync::mpsc;

use bb_engine::backend::window::{self, App, Config, Frame, WindowError};
use bb_engine::draw::{Blend, Colour, Depth, DrawList, RgbaImage};
use bb_engine::geom::{IVec2, Rect, ivec2};
use bb_engine::input::{DeviceEvent, Key};
use image::imageops::{self, FilterType};
use scene::{Scene, VIEW};
use stage::{Stage, TITLE, screenshot, xdotool};

/// The largest difference in any part of any pixel.
fn difference(a: &RgbaImage, b: &RgbaImage) -> u8 {
    assert_eq!(a.dimensions(), b.dimensions());
    a.iter().zip(b.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

fn run(app: impl FnMut(&mut Frame) + 'static) -> Result<(), WindowError> {
    window::run(Config { icon: Some(scene::icon()), ..Config::new(TITLE, VIEW) }, app).map(drop)
}

#[test]
#[ignore = "needs Xvfb"]
fn the_gpu_draws_what_the_image_driver_does() {
    Stage::with_display(&[]).play(|| {
        let (mut scenes, mut tick) = ([Scene::new(), Scene::new()], 0);
        let compare = move |frame: &mut Frame| {
            // Opaque frames must be equal. Each blend may round the other way, and three lie on one another.
            for (blends, allowed) in [(false, 0), (true, 3)] {
                let list = scenes[usize::from(tick % 8 == 7)].draw(tick, blends);
                frame.show(list);
                let found = difference(&frame.screenshot(), &list.to_image());
                assert!(found <= allowed, "frame {tick} is off by {found}");
            }
            tick += 1;
            if tick == 30 {
                assert!(scenes[0].list.sheets.usage().evictions >= 10);
                frame.quit();
            }
        };
        run(compare).unwrap();
        assert_eq!(run(|frame| frame.quit()), Err(WindowError::SecondWindow));
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn the_gpu_blends_in_every_mode_as_the_image_driver_does() {
    use Blend::*;
    Stage::with_display(&[]).play(|| {
        let mut list = DrawList::new(VIEW, Default::default()).unwrap();
        let shades =
            RgbaImage::from_fn(256, 180, |x, y| [x, y, 255 - x, 255].map(|it| it as u8).into());
        let shades = list.sheets.add_image("", shades).unwrap();
        let gentle =
            [Screen, Overlay, Darken, Lighten, HardLight, SoftLight, Difference, Exclusion];
        run(move |frame| {
            for blend in gentle.into_iter().chain([ColourDodge, ColourBurn]) {
                list.begin(IVec2::ZERO, Colour::hex(0x406080));
                list.world(Depth(0)).picture(shades, ivec2(0, 20));
                let mut pen = list.world(Depth(1)).blend(blend);
                pen.picture(shades, ivec2(50, -30));
                // This must see what the last has done. Dodging would magnify its rounding.
                if gentle.contains(&blend) {
                    pen.rect(Rect::new(100, 90, 200, 80), Colour::rgba(200, 30, 140, 180));
                }
                list.world(Depth(2)).rect(Rect::new(0, 0, 90, 9), Colour::WHITE);
                frame.show(&mut list);
                let found = difference(&frame.screenshot(), &list.to_image());
                assert!(found <= 2, "{blend:?} is off by {found}");
            }
            frame.quit();
        })
        .unwrap();
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn sprites_from_eight_sheets_take_one_draw_call_and_a_steady_frame_allocates_nothing() {
    Stage::with_display(&[]).play(|| {
        let mut list = DrawList::new(VIEW, Default::default()).unwrap();
        let sheets = [0; 8].map(|_| list.sheets.add_image("", RgbaImage::new(512, 512)).unwrap());
        let pictures = sheets.map(|sheet| sheet.part(Rect::new(0, 0, 2, 2)));
        let mut frames = 0;
        run(move |frame| {
            let cost = allocation_counter::measure(|| {
                list.begin(IVec2::ZERO, Colour::BLACK);
                for n in 0..10_000 {
                    list.world(Depth(n % 5))
                        .picture(pictures[n as usize % 8], ivec2(n % 300, n % 170));
                }
                list.sheets.edit_image(pictures[0]).unwrap()[(0, 0)][0] += 1;
                frame.show(&mut list);
            });
            frames += 1;
            if frames == 12 {
                assert_eq!(
                    (list.quad_count(), frame.draw_calls(), cost.count_total),
                    (10_000, 1, 0)
                );
                frame.quit();
            }
        })
        .unwrap();
    });
}

/// Shows the scene, and after each of `sizes` has settled gives `check` the frame and the window.
fn at_sizes(sizes: &'static [Option<[u32; 2]>], check: fn(&RgbaImage, &RgbaImage)) {
    const FRAMES_TO_SETTLE: usize = 10;
    let (mut scene, mut frames) = (Scene::new(), 0);
    run(move |frame| {
        frame.show(scene.draw(3, true));
        match (sizes.get(frames / FRAMES_TO_SETTLE), frames % FRAMES_TO_SETTLE) {
            (None, _) => frame.quit(),
            (Some(Some([w, h])), 0) => {
                xdotool(&format!("windowmove 0 0 windowsize --sync {w} {h}"))
            }
            (Some(size), step) if step == FRAMES_TO_SETTLE - 1 => {
                let window = screenshot();
                assert!(size.is_none_or(|size| size == [window.width(), window.height()]));
                check(&frame.screenshot(), &window);
            }
            _ => {}
        }
        frames += 1;
    })
    .unwrap();
}

fn is_scaled_whole_with_black_bars(view: &RgbaImage, window: &RgbaImage) {
    let scale = (window.width() / view.width()).min(window.height() / view.height());
    let (w, h) = (view.width() * scale, view.height() * scale);
    let mut expected =
        RgbaImage::from_pixel(window.width(), window.height(), image::Rgba([0, 0, 0, 255]));
    let scaled = RgbaImage::from_fn(w, h, |x, y| view[(x / scale, y / scale)]);
    imageops::replace(
        &mut expected,
        &scaled,
        ((window.width() - w) / 2).into(),
        ((window.height() - h) / 2).into(),
    );
    assert_eq!(difference(window, &expected), 0, "at {:?}", window.dimensions());
}

#[test]
#[ignore = "needs Xvfb"]
fn the_screen_shows_the_view_at_a_whole_scale_in_any_window() {
    const SIZES: &[Option<[u32; 2]>] =
        &[None, Some([1001, 777]), Some([1399, 541]), Some([321, 183]), Some([639, 800])];
    Stage::with_display(&[]).play(|| at_sizes(SIZES, is_scaled_whole_with_black_bars));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_high_dpi_window_opens_larger_and_is_scaled_in_physical_pixels() {
    Stage::with_display(&[]).with_dpi(144).play(|| {
        at_sizes(&[None, Some([961, 555])], |view, window| {
            assert!(window.width() >= 3 * view.width());
            is_scaled_whole_with_black_bars(view, window);
        });
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_window_smaller_than_the_view_shows_all_of_it() {
    Stage::with_display(&[]).play(|| {
        at_sizes(&[Some([160, 100])], |view, window| {
            let halved = imageops::resize(view, 160, 90, FilterType::Triangle);
            let shown = imageops::crop_imm(window, 0, 5, 160, 90).to_image();
            let [halved, shown] = [halved, shown].map(|image| imageops::thumbnail(&image, 16, 9));
            assert!(difference(&halved, &shown) < 12);
            assert_eq!([window[(80, 4)].0, window[(80, 95)].0], [[0, 0, 0, 255]; 2]);
        });
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_and_the_loss_of_focus_arrive_in_order_and_the_app_comes_back() {
    struct Recorder(Vec<DeviceEvent>, f64);

    impl App for Recorder {
        fn frame(&mut self, frame: &mut Frame) {
            if frame.seconds == 0.0 {
                xdotool(
                    "windowfocus --sync key --window 0 z 7 keydown --window 0 Left windowunmap",
                );
            }
            self.0.extend(frame.events.iter().filter(|e| !matches!(e, DeviceEvent::KeyLabel(..))));
            self.1 += frame.seconds;
            if self.0.contains(&DeviceEvent::FocusLost) || self.1 > 60.0 {
                frame.quit();
            }
        }
    }

    Stage::with_display(&[]).play(|| {
        let Recorder(events, _) =
            window::run(Config::new(TITLE, VIEW), Recorder(Vec::new(), 0.0)).unwrap();
        let (down, up) =
            (|key: Key| DeviceEvent::Down(key.into()), |key: Key| DeviceEvent::Up(key.into()));
        let [z, seven] = [(Key::Z, 'z'), (Key::Digit7, '7')]
            .map(|(key, typed)| [DeviceEvent::Typed(typed), down(key), up(key)]);
        assert_eq!(events[..7], [&z[..], &seven, &[down(Key::Left)]].concat());
        assert_eq!(events.last(), Some(&DeviceEvent::FocusLost));
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn closing_the_window_gives_the_app_one_last_frame() {
    Stage::with_display(&[]).play(|| {
        let (sender, lasts) = mpsc::channel();
        run(move |frame| {
            sender.send(frame.is_last()).unwrap();
            stage::ask_to_close();
        })
        .unwrap();
        let lasts: Vec<bool> = lasts.try_iter().collect();
        assert!(lasts.len() > 1 && lasts.iter().position(|&last| last) == Some(lasts.len() - 1));
    });
}

fn fails_to_open() -> WindowError {
    run(|_| panic!("there is a window")).unwrap_err()
}

#[test]
fn an_unset_display_is_an_error() {
    Stage::without_display(None)
        .play(|| assert!(matches!(fails_to_open(), WindowError::NoDisplay(_))));
}

#[test]
fn an_empty_display_is_an_error() {
    Stage::without_display(Some(""))
        .play(|| assert!(matches!(fails_to_open(), WindowError::NoDisplay(_))));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_display_that_does_not_answer_is_an_error_and_not_a_panic() {
    Stage::with_display(&[]).on_a_missing_screen().play(|| {
        assert!(fails_to_open().to_string().ends_with("does not answer"));
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_display_with_no_opengl_is_an_error_and_not_a_panic() {
    Stage::with_display(&["-extension", "GLX"]).without_egl().play(|| {
        assert!(matches!(fails_to_open(), WindowError::NoGraphics(_)));
    });
}
