//! What the player sees and hears: the dark, shadows, particles and the range of sounds.

use bb_engine::audio::Audio;
use bb_engine::draw::{Darkness, DrawList, RgbaImage};
use bb_engine::prelude::*;
use hbf::assets::Assets;
use hbf::play::Play;
use hbf::rules::buttons;
use hbf::view::{self, View};

use crate::scene::*;

const DARK: &str = "dark = true\n";

/// A level that is smaller than the view, being played and watched.
pub struct Show {
    play: Play,
    view: View,
    list: DrawList,
}

pub fn show(header: &str, legend: &str, rows: &[&str]) -> Show {
    let level = level(&format!("{header}{}", sketch(legend, rows))).unwrap();
    let (play, mut list) = (Play::new(&level, 0), view::draw_list());
    let view = View::new(&level, &play, &mut list.sheets).unwrap();
    let mut show = Show { play, view, list };
    // Until the iris has opened.
    show.hold(40, NONE);
    show
}

impl Show {
    pub fn hold(&mut self, ticks: u32, held: impl Into<Buttons>) -> &mut Self {
        let held = held.into();
        for _ in 0..ticks {
            self.play.step(held);
            self.view.tick(&self.play);
        }
        self
    }

    fn frame(&mut self) -> RgbaImage {
        self.view.draw(&self.play, &buttons::controls(), &mut self.list);
        self.list.to_image()
    }

    /// The pixels that show a part of the level.
    pub fn pixels(&mut self, area: Rect) -> Vec<[u8; 4]> {
        let (frame, area) = (self.frame(), area.moved(-self.list.view().min()));
        let points =
            (area.y..area.bottom()).flat_map(|y| (area.x..area.right()).map(move |x| (x, y)));
        points.map(|(x, y)| frame.get_pixel(x as u32, y as u32).0).collect()
    }

    pub fn brightness(&mut self, area: Rect) -> u32 {
        self.pixels(area).iter().flat_map(|pixel| &pixel[..3]).map(|&part| u32::from(part)).sum()
    }

    pub fn count(&mut self, area: Rect, colours: &[u32]) -> usize {
        let rgb = |&[r, g, b, _]: &[u8; 4]| u32::from_be_bytes([0, r, g, b]);
        self.pixels(area).iter().filter(|pixel| colours.contains(&rgb(pixel))).count()
    }

    pub fn corner(&mut self) -> IVec2 {
        self.frame();
        self.list.view().min()
    }

    fn hero(&self) -> Rect {
        self.play.world[self.play.world.state.hero].rect()
    }
}

#[test]
fn the_light_map_exists_only_in_dark_levels() {
    let has_map = |list: &DrawList| list.sheets.decoded().any(|name| name == Darkness::IMAGE);
    let [mut day, mut night] =
        ["", DARK].map(|header| show(header, "L = 'lamp'", &["@.L.D", "#####"]));
    let [by_day, by_night] = [day.frame(), night.frame()];
    assert_eq!((has_map(&day.list), has_map(&night.list)), (false, true));
    assert!(by_night.get_pixel(20, 100).0[2] < by_day.get_pixel(20, 100).0[2] / 2);

    day.list = night.list;
    (0..2).for_each(|_| day.view.draw(&day.play, &buttons::controls(), &mut day.list));
    assert!(!has_map(&day.list));
}

#[test]
fn the_hud_is_not_darkened() {
    let [day, night] = ["", DARK].map(|header| show(header, "", &["@...D", "#####"]).frame());
    let same = (0..40).flat_map(|x| (0..24).map(move |y| (x, y)));
    let same: Vec<_> =
        same.filter(|&(x, y)| day.get_pixel(x, y) == night.get_pixel(x, y)).collect();
    assert!(same.iter().any(|&(x, y)| night.get_pixel(x, y).0[0] > 240) && same.len() > 100);
}

#[test]
fn a_wall_casts_a_shadow() {
    let beside = |lamp: char, wall: char| {
        let row = format!("@..............{lamp}.{wall}..........D");
        let mut show =
            show(DARK, "L = 'lamp'", &[&row.replace(['@', 'L', 'D'], "."), &row, &"#".repeat(29)]);
        show.brightness(Rect::new(18 * 16 + 4, 18, 12, 12))
    };
    assert!(beside('L', '.') > beside('.', '.') * 3 / 2);
    assert_eq!(beside('L', '#'), beside('.', '#'));
}

#[test]
fn the_hero_is_drawn_in_front_of_ladders_in_the_dark_too() {
    for header in ["", DARK] {
        let [mut on_ladder, mut bare] = ['H', '.'].map(|tile| {
            let mut show = show(
                header,
                "",
                &[&format!(".{tile}......"), &format!("@{tile}.....D"), "########"],
            );
            let place = show.hero().moved(ivec2(16, 0));
            show.play.world.place(show.play.world.state.hero, place);
            show
        });
        let (cell, face) = (Rect::new(16, 0, 16, 32), bare.hero().edge(Dir::Up, 9).grown(-1));
        assert_ne!(on_ladder.pixels(cell), bare.pixels(cell));
        assert_eq!(on_ladder.pixels(face), bare.pixels(face));
        // There is ladder behind that face.
        for show in [&mut on_ladder, &mut bare] {
            let hero = show.play.world.state.hero;
            show.play.world[hero].look.visible = false;
        }
        assert_ne!(on_ladder.pixels(face), bare.pixels(face));
    }
}

#[test]
fn shadows_can_be_turned_off_per_kind_and_per_thing() {
    let ground_under = |thing: &str| {
        let mut show = show("", &format!("x = {thing}"), &["@....x....D", "###########"]);
        show.brightness(Rect::new(84, 17, 8, 2))
    };
    let bare = ground_under("{ kind = 'key', shadow = false }");
    assert!(ground_under("'key'") < bare * 3 / 4);
    assert!(!hbf::registry::named("spike").unwrap().shadow);
    assert_eq!(ground_under("'spike'"), bare);
}

#[test]
fn blood_falls_by_the_victims_gravity_unless_it_is_turned_off() {
    const BLOOD: [u32; 3] = [0xf5304f, 0xa8173f, 0x5c1234];
    let stains = |gravity: &str, blood| {
        let legend = format!("m = {{ kind = 'mummy', gravity = '{gravity}' }}");
        let rows = ["############", "............", ".....m......", "@..........D", "############"];
        let mut show = show("", &legend, &rows);
        show.view.set_blood(blood);
        let mummy = show.play.world.find("mummy").unwrap();
        show.play.world.after(mummy, Ticks(1), |me, world| {
            hbf::rules::harm::hurt(world, me, hbf::rules::Cause::Arrow);
        });
        let flying = show.hold(6, NONE).count(Rect::new(0, 0, 192, 80), &BLOOD);
        show.hold(55, NONE);
        let [ceiling, floor] = [14, 62].map(|y| show.count(Rect::new(0, y, 192, 4), &BLOOD));
        (flying > 0, ceiling > floor, floor > ceiling)
    };
    assert_eq!(stains("down", true), (true, false, true));
    assert_eq!(stains("up", true), (true, true, false));
    assert_eq!(stains("down", false), (false, false, false));
}

#[test]
fn sounds_beyond_the_heros_range_are_dropped() {
    let voices = |tiles: usize| {
        let row = format!("@{}^D", ".".repeat(tiles));
        let mut scene = scene("", &[&row, &"#".repeat(row.len())]);
        let (mut audio, _output) = Audio::new(Assets);
        scene.wait(30).until(NONE, |scene| {
            scene.world.events().iter().any(|event| event.cue.sound.is_some())
        });
        view::sound(&scene, &mut audio);
        audio.voices()
    };
    assert_eq!([17, 22].map(voices), [1, 0]);
}

#[test]
fn darkness_shadows_and_particles_leave_the_state_hash_alone_and_a_steady_frame_allocates_nothing()
{
    let rows =
        ["..................", "@..k...m..L......D", "############~~~###", "##################"];
    let mut watched = show(DARK, "m = 'mummy'\nL = 'lamp'", &rows);
    let mut plain = scene("m = { kind = 'mummy', shadow = false }\nL = 'lamp'", &rows);
    plain.wait(40);
    let controls = buttons::controls();
    for tick in 0..300 {
        let held = [SHOOT.into(), RIGHT.into(), NONE][tick / 100];
        watched.hold(1, held);
        watched.view.draw(&watched.play, &controls, &mut watched.list);
        assert_eq!(watched.play.state_hash(), plain.hold(1, held).state_hash());
    }
    assert_eq!(plain.count("mummy") + plain.count("key"), 0);
    let Show { play, view, list } = &mut watched;
    let steady = allocation_counter::measure(|| {
        for _ in 0..30 {
            view.tick(play);
            view.draw(play, &controls, list);
        }
    });
    assert_eq!(steady.count_total, 0);
}

#[test]
fn every_effect_is_heard_and_starts_at_rest() {
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/sounds")).unwrap() {
        let name = file.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned();
        let ((mut audio, mut output), mut samples) = (Audio::new(Assets), vec![0.0; 48_000]);
        audio.play(name.as_str());
        output.render(&mut samples);
        let first = samples.iter().find(|&&sample| sample != 0.0).unwrap();
        assert!(
            first.abs() < 0.002 && samples.iter().any(|&sample| sample > 0.01),
            "{name}: {first}"
        );
    }
}
