//! The menus by mouse and by touch.

use bb_engine::input::Mouse;
use bb_engine::prelude::ivec2;
use bb_engine::store::Settings;

use super::*;

#[test]
fn the_mouse_alone_sets_a_volume_goes_back_and_starts_a_level_from_the_map() {
    let mut player = Player::new(&[]);
    player.wait(30).click(240, 201).see(Screen::Options, "options-mouse");
    assert_eq!(player.click(281, 57).settings().get(Settings::MUSIC), 50);
    player.tap(&[Mouse::Right]).reach(Screen::Title).wait(30).click(240, 145);
    player.see(Screen::Levels, "levels-mouse").click_on(1).click_on(1);
    assert_eq!(player.wait(30).screen(), Screen::Levels, "the second level is locked");
    player.click_on(0).click_on(0).reach(Screen::Playing);
    assert_eq!(player.run().unwrap().level.file, campaign::files()[0]);
}

#[test]
fn a_press_that_slides_off_its_row_chooses_nothing() {
    let mut player = Player::new(&[]);
    player.wait(30).frame(&[DeviceEvent::Pointer(ivec2(240, 131))]).down(Mouse::Left);
    player.frame(&[DeviceEvent::Pointer(ivec2(20, 131))]).up(Mouse::Left);
    assert_eq!(player.wait(30).screen(), Screen::Title);
}

#[test]
fn a_finger_scrolls_the_options_without_changing_one_and_the_back_button_leaves() {
    let mut player = Player::new(&[]);
    player.wait(30).touch(&[(20, 20)]).see(Screen::Title, "title-touch");
    let top = player.touch(&[(240, 209)]).reach(Screen::Options).wait(30).look("options-touch");
    let lower = player.touch(&[(150, 190), (150, 150), (150, 60)]).look("options-scrolled");
    let rows = |picture: &image::RgbaImage| Vec::from_iter((110..200).map(|x| picture[(x, 103)]));
    assert!(rows(&top) != rows(&lower) && *player.settings() == hbf::settings::usual());
    assert_eq!(player.touch(&[(455, 261)]).screen(), Screen::Title);
}
