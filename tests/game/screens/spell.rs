//! "Spell a level".

use super::*;

#[test]
fn a_typed_sentence_is_played_and_its_letters_work_no_menu() {
    let mut player = Player::new(&[]);
    player.tap(&[Down, Down]).frame(&[DeviceEvent::Down(Key::Z.into()), DeviceEvent::Typed('z')]);
    player.up(Key::Z).tap(&[Enter]).see(Screen::Spell, "spell-empty");
    for (key, letter) in [(Key::S, 'S'), (Key::E, 'e'), (Key::A, 'a'), (Key::X, 'x')] {
        player.frame(&[DeviceEvent::Down(key.into()), DeviceEvent::Typed(letter)]).up(key);
    }
    player.tap(&[Key::Backspace]).down(Enter).look("spell-working");
    assert_eq!(player.reach(Screen::Playing).run().unwrap().level.about.name, "Sea");
}

#[test]
fn a_sentence_can_be_spelled_by_pad_alone() {
    let mut player = Player::new(&[]);
    player.tap(&[Pad::Down, Pad::Down, Pad::South, Pad::Down, Pad::Down, Pad::Left, Pad::Left]);
    player.tap(&[Pad::South, Pad::Up]).tap(&[Pad::Left; 4]).tap(&[
        Pad::South,
        Pad::South,
        Pad::North,
    ]);
    player
        .tap(&[Pad::Left; 4])
        .tap(&[Pad::South])
        .see(Screen::Spell, "spell-pad")
        .tap(&[Pad::Start]);
    assert_eq!(player.reach(Screen::Playing).run().unwrap().level.about.name, "sea");
}
