//! The HUD and the panels of signs, judged by their pixels.

use bb_engine::draw::Colour;
use bb_engine::input::{Controls, Key};
use bb_engine::prelude::*;
use hbf::play::Play;
use hbf::rules::{Hbf, buttons};
use hbf::view::lettering::{GOLD, NIGHT};
use hbf::view::{self, SIZE, View};

use crate::scene::*;

type Picture = image::RgbaImage;

/// The view once the iris and the level's name have gone, after a change to the state.
fn picture(text: &str, controls: &Controls, change: impl Fn(&mut Hbf)) -> Picture {
    let (level, mut list) = (level(text).unwrap(), view::draw_list());
    let mut play = Play::new(&level, 0);
    let mut view = View::new(&level, &play, &mut list.sheets).unwrap();
    change(&mut play.world.state);
    (0..150).for_each(|_| view.tick(&play));
    view.draw(&play, controls, &mut list);
    list.to_image()
}

fn pixels(picture: &Picture, keep: impl Fn(u32, u32, [u8; 4]) -> bool) -> Option<Rect> {
    let kept = picture.enumerate_pixels().filter(|(x, y, pixel)| keep(*x, *y, pixel.0));
    kept.map(|(x, y, _)| Rect::new(x as i32, y as i32, 1, 1)).reduce(Rect::union)
}

fn changed(before: &Picture, after: &Picture) -> Option<Rect> {
    pixels(after, |x, y, pixel| before[(x, y)].0 != pixel)
}

/// Where one picture has a colour and another has not.
fn gained(before: &Picture, after: &Picture, Colour { r, g, b, a }: Colour) -> Option<Rect> {
    pixels(after, |x, y, pixel| pixel == [r, g, b, a] && before[(x, y)].0 != pixel)
}

/// A level of exactly one screen, with `things` on a floor at `row`.
fn screen(legend: &str, things: &str, row: usize) -> String {
    let (mut rows, floor) = (["."; 17], "#".repeat(30));
    (rows[row], rows[row + 1]) = (things, &floor);
    sketch(legend, &rows)
}

#[test]
fn the_hud_shows_lives_keys_air_shield_and_gems() {
    let (text, controls) = (screen("", "........................@.k.$", 14), buttons::controls());
    let pairs: [[fn(&mut Hbf); 2]; 5] = [
        [|_| {}, |state| state.lives = 2],
        [|_| {}, |state| state.keys = 1],
        [|_| {}, |state| state.gems = 1],
        [|state| state.air = Ticks(600), |state| state.air = Ticks(400)],
        [|state| state.shield = Ticks(400), |state| state.shield = Ticks(200)],
    ];
    for (at, pair) in pairs.into_iter().enumerate() {
        let [before, after] = pair.map(|change| picture(&text, &controls, change));
        let area = changed(&before, &after).unwrap_or_else(|| panic!("change {at} is not shown"));
        assert!(area.right() < 120 && area.bottom() < 50, "change {at} is shown at {area:?}");
    }
}

#[test]
fn a_sign_names_the_players_own_key_in_the_key_colour() {
    let text = screen("i = { kind = 'sign', text = 'Press {jump}' }", "........@i", 10);
    let bound = |key| picture(&text, &Controls::default().bind(buttons::JUMP, [key]), |_| {});
    let name = gained(&bound(Key::Q), &bound(Key::Backspace), GOLD).unwrap();
    assert!(name.w > 35 && name.h <= 9, "{name:?}");
}

#[test]
fn a_panel_stays_on_screen_and_clear_of_the_hero_wherever_the_sign_is() {
    let controls = buttons::controls();
    for text in ["Hi".into(), "many words ".repeat(36), "W".repeat(400), "a\\n".repeat(200)] {
        for (col, row) in [(0, 1), (28, 8), (14, 15)] {
            let legend = format!("i = {{ kind = 'sign', text = \"{text}\" }}");
            let [silent, speaking] = ["@", "@i"]
                .map(|things| screen(&legend, &(".".repeat(col) + things), row))
                .map(|level| picture(&level, &controls, |_| {}));
            let panel = gained(&silent, &speaking, NIGHT).unwrap();
            assert!(panel.x > 0 && panel.y > 0 && panel.max().cmplt(SIZE).all(), "{panel:?}");
            let hero = Rect::new(col as i32 * 16, row as i32 * 16 - 2, 16, 18);
            let is_hero = |x, y| hero.contains(ivec2(x as i32, y as i32));
            assert_eq!(
                pixels(&speaking, |x, y, now| is_hero(x + 2, y) && silent[(x, y)].0 != now),
                None
            );
        }
    }
}

#[test]
fn a_door_gives_a_hint_only_while_it_is_locked_and_he_is_at_it() {
    let has_panel = |things| {
        let [bare, shown] = ["@", things]
            .map(|things| picture(&screen("", things, 10), &buttons::controls(), |_| {}));
        let is_fill = |x, y| {
            shown[(x, y)].0 == [NIGHT.r, NIGHT.g, NIGHT.b, 255] && bare[(x, y)] != shown[(x, y)]
        };
        (100..150).any(|y| (10..80).all(|x| is_fill(x, y)))
    };
    assert_eq!(["@D..k", "@D", "@..D.k"].map(has_panel), [true, false, false]);
}
