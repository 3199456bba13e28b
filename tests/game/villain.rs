//! The villain's cameo.

use bb_engine::audio::Sound;
use hbf::rules::buttons;
use hbf::view::{self, View};

use crate::scene::*;

const LEGEND: &str = "V = { kind = 'villain', says = 'Too slow!' }";

fn field(middle: char) -> String {
    let (air, floor) = (".".repeat(60), "#".repeat(60));
    let row = format!("@{}{middle}{}", ".".repeat(24), ".".repeat(34));
    sketch(LEGEND, &[&air, &air, &air, &air, &air, &air, &air, &row, &floor])
}

#[test]
fn a_villain_taunts_a_hero_who_comes_into_sight_and_is_gone_before_he_is_reached() {
    let level = level(&field('V')).unwrap();
    let (mut play, mut list) = (hbf::play::Play::new(&level, 0), view::draw_list());
    let mut view = View::new(&level, &play, &mut list.sheets).unwrap();
    let (his, mut heard) = (["villain_laugh", "villain_fly"].map(Sound::new), Vec::new());
    let mut crown_after = |ticks, held| {
        for _ in 0..ticks {
            play.step(held);
            view.tick(&play);
            let events = play.world.events().iter().filter_map(|event| event.cue.sound);
            heard.extend(events.filter(|sound| his.contains(sound)));
        }
        view.draw(&play, &buttons::controls(), &mut list);
        let violet = |pixel: &&image::Rgba<u8>| pixel.0 == [0xa3, 0x5b, 0xc7, 255];
        let picture = list.to_image();
        picture.enumerate_pixels().filter(|it| it.0 > 300 && violet(&it.2)).count()
    };
    assert!(crown_after(100, RIGHT.into()) > 20);
    assert_eq!(crown_after(420, NONE), 0);
    assert_eq!(heard, his);
}

#[test]
fn a_villain_changes_nothing_for_the_hero_or_his_arrows() {
    let [with, without] = ['V', '.'].map(|middle| {
        let mut play = hbf::play::Play::new(&level(&field(middle)).unwrap(), 0);
        Vec::from_iter((0..300).map(|tick| {
            play.step(if tick % 40 < 20 { RIGHT | JUMP | SHOOT } else { RIGHT.into() });
            let others = play.world.sprites().filter(|(_, sprite)| sprite.kind() != "villain");
            Vec::from_iter(others.map(|(_, sprite)| sprite.rect()))
        }))
    });
    assert_eq!(with, without);
}
