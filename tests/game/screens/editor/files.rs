//! The editor's files: opening, saving, packs and its share card.

use std::fs;
use std::path::Path;

use bb_engine::app::Menu;
use bb_engine::input::{DeviceEvent, Key, Mouse};
use bb_engine::prelude::*;
use bb_engine::store::{Folders, Store};
use hbf::editor::Editor;
use hbf::editor::files::{OpenList, PackOrder, SaveAs, ShareCard, open_path};
use hbf::level::{Level, Pack, campaign};
use hbf::screens::Programme;
use hbf::store::{Draft, Drafts};

use super::super::player::Player;
use super::super::screen::Screen;
use crate::command_line::Desk;

pub const SKETCH: &str = "# By Ada\r\nname = 'Hill'\r\n---\r\n........\r\n........\r\n........\r\n.@.....D\r\n########\r\n";
/// Places in the sky of the sketch, and of a new level.
pub const SKY: [Cell; 2] = [Cell { col: 3, row: 1 }, Cell { col: 5, row: 1 }];
pub const HIGH: [Cell; 2] = [Cell { col: 6, row: 8 }, Cell { col: 9, row: 8 }];

pub fn programme(file: Option<&Path>) -> Programme {
    Programme { editor: Some(open_path(file, None).unwrap()), ..Programme::default() }
}

pub fn editing(file: Option<&Path>) -> Player {
    let mut player = Player::of(programme(file), &[]);
    player.wait(2);
    player
}

impl Player {
    pub fn edited(&self) -> &Editor {
        self.scene().unwrap()
    }

    pub fn is_painted(&self, cell: Cell) -> bool {
        self.edited().document().tiles.get(cell) == Tile::SOLID
    }

    pub fn dab(&mut self, cell: Cell) -> &mut Self {
        let at = self.edited().pixel_of(cell);
        self.frame(&[DeviceEvent::Pointer(at)]).tap(&[Mouse::Left]).wait(2);
        assert!(self.is_painted(cell));
        self
    }

    pub fn control(&mut self, key: Key) -> &mut Self {
        self.down(Key::LeftControl).tap(&[key]).up(Key::LeftControl)
    }

    /// Chooses the row that is this many below the cursor.
    pub fn row(&mut self, below: usize) -> &mut Self {
        self.tap(&vec![Key::Down; below]).tap(&[Key::Enter])
    }

    pub fn drafts(&self) -> Vec<Draft> {
        Store::open(Folders::within(self.home.path())).get::<Drafts>().all().cloned().collect()
    }

    fn mine(&self, name: &str) -> Level {
        Level::open(&self.home.path().join("levels").join(name)).unwrap()
    }

    pub fn shot(&mut self, name: &str) -> &mut Self {
        self.wait(10).look(name);
        self
    }
}

#[test]
fn a_new_level_is_won_saved_found_after_a_restart_and_shared_with_its_run() {
    let mut player = editing(None);
    player.dab(HIGH[0]).tap(&[Key::P]).down(Key::Right);
    player.until(|it| it.top::<Editor>().is_some()).up(Key::Right);
    player.control(Key::S).frame(&"Hop".chars().map(DeviceEvent::Typed).collect::<Vec<_>>());
    let level = player.shot("save-as").row(0).edited().document().level();
    assert_eq!((&*level.about.name, player.drafts()), ("Hop", vec![]));

    player.killed_for(programme(None)).control(Key::O).shot("open").row(0);
    assert_eq!(player.edited().document().level().hash(), level.hash());
    let share = player.edited().button("share").unwrap().centre();
    player.click(share.x, share.y).row(0).shot("share");
    let time = player.top::<ShareCard>().unwrap().shared().time;
    let received = Level::from_code(player.context().clipboard.copied().unwrap()).unwrap();
    assert_eq!(
        (received.hash(), received.authors_run.unwrap().duration()),
        (level.hash(), time.unwrap())
    );
}

#[test]
fn one_of_my_levels_is_edited_from_their_list_and_saved_in_its_place() {
    let mut player = Player::new(&[("levels/b.txt", SKETCH)]);
    player.wait(30).row(3).see(Screen::MyLevels, "my-levels-edit").tap(&[Key::E]);
    player.until(|it| it.top::<Editor>().is_some()).wait(60).dab(SKY[0]).control(Key::S);
    assert_eq!(player.mine("b.txt").tiles.get(SKY[0]), Tile::SOLID);
}

#[test]
fn art_layers_move_with_a_level_that_grows_at_its_left_and_top() {
    let desk = Desk::new().with("b.txt", SKETCH);
    desk.ok("convert b.txt -o b.tmx");
    image::RgbaImage::from_pixel(16, 16, [255, 0, 255, 255].into())
        .save(desk.at("own.png"))
        .unwrap();
    let art = format!(
        "<tileset firstgid='9000' tilewidth='16' tileheight='16'><image source='own.png'/></tileset>\
         <layer name='Art' width='8' height='5'><data encoding='csv'>0,0,9000{}</data></layer>\
         <objectgroup><object id='90' gid='9000' x='64' y='32' width='16' height='16'/></objectgroup></map>",
        ",0".repeat(37)
    );
    desk.edit("b.tmx", "</map>", &art);
    let mut document = hbf::editor::Document::of(&desk.level("b.tmx"));
    document.shift = ivec2(1, 2);
    let editor = Some(Editor::of(document, Default::default()));
    let mut player = Player::of(Programme { editor, ..Programme::default() }, &[]);
    let picture = player.wait(2).look("art-moved");
    let is_art = |(col, row)| {
        let at = player.edited().pixel_of(Cell { col, row }).as_uvec2() - 3;
        matches!(picture[(at.x, at.y)].0, [200..=255, 0..50, 200..=255, _])
    };
    assert_eq!([(2, 0), (3, 2), (4, 1), (5, 3)].map(is_art), [false, true, false, true]);
}

#[test]
fn every_campaign_map_is_saved_in_its_place_with_the_same_hash() {
    let desk = Desk::new();
    desk.ok("project");
    for (place, name) in campaign::files().into_iter().enumerate() {
        let file = desk.0.path().join(name);
        let text = fs::read_to_string(Path::new("maps").join(name)).unwrap();
        fs::write(&file, text.clone() + "\n").unwrap();
        let mut player = editing(Some(&file));
        assert_eq!(player.control(Key::S).top().map(SaveAs::reason), None, "{name:?}");
        assert_ne!(fs::read_to_string(&file).unwrap(), text + "\n");
        assert_eq!(
            Level::open(&file).unwrap().hash(),
            campaign::pack().load(place).unwrap().hash()
        );
    }
}

#[test]
fn a_sketch_keeps_its_comments_and_is_not_written_over_unasked_once_it_has_changed() {
    let desk = Desk::new().with("b.txt", SKETCH);
    let mut player = editing(Some(&desk.at("b.txt")));
    player.dab(SKY[0]).control(Key::S);
    assert_eq!(
        desk.read("b.txt"),
        SKETCH.replacen("\n........\r\n........", "\n........\r\n...#....", 1)
    );

    // The change is noticed by a draft too.
    player.dab(SKY[1]).wait(20);
    desk.edit("b.txt", "Ada", "Bo");
    let theirs = desk.read("b.txt");
    player.killed_for(programme(Some(&desk.at("b.txt")))).control(Key::S).shot("changed");
    assert!(player.top::<Menu>().is_some() && desk.read("b.txt") == theirs);
    player.row(0).row(0);
    assert_eq!(
        (desk.level("Hill.txt").tiles.get(SKY[1]), desk.read("b.txt")),
        (Tile::SOLID, theirs)
    );

    desk.edit("Hill.txt", "Hill", "Dale");
    player.control(Key::S).row(1);
    assert_eq!(desk.level("Hill.txt").about.name, "Hill");
}

#[test]
fn a_file_with_parts_that_would_be_lost_is_left_alone_and_the_reason_is_given() {
    let desk = Desk::new().with("b.txt", &SKETCH.replace("@.", "@?"));
    desk.ok("convert a.txt -o a.tmx");
    desk.ok("convert a.txt -o a.ldtk");
    let map = desk.read("a.tmx");
    let with = |part: &str| map.replace("</map>", &format!("{part}</map>"));
    for (name, text, reason) in [
        ("b.txt", desk.read("b.txt"), "cannot be read, on line 7"),
        ("a.ldtk", desk.read("a.ldtk"), "only .txt and .tmx"),
        ("a.tmx", with("<!-- mine -->"), "has comments"),
        ("a.tmx", map.replace("name=\"Water\"", "name=\"Water\" opacity=\"0.5\""), "`opacity`"),
        (
            "a.tmx",
            with("<objectgroup name='Things'><object id='90' x='1' y='1'/></objectgroup>"),
            "a note",
        ),
        ("a.tmx", with("<imagelayer name='Sky'/>"), "a layer of its own, `Sky`"),
    ] {
        fs::write(desk.at(name), &text).unwrap();
        let mut player = editing(Some(&desk.at(name)));
        let given = player.control(Key::S).top().and_then(SaveAs::reason).unwrap_or_default();
        assert!(given.contains(reason), "{given}");
        let copy = player.shot("save-a-copy").row(0).edited().document().clone();
        assert_eq!(
            (Level::open(&copy.file).unwrap().hash(), desk.read(name)),
            (copy.level().hash(), text)
        );
    }
}

#[test]
fn levels_are_saved_into_a_new_pack_as_sketches_or_maps_and_put_in_order() {
    let mut player = editing(None);
    player.control(Key::S).row(2).shot("new-pack").row(0);
    player.dab(HIGH[0]).tap(&[Key::Escape]).shot("editor-menu").row(4);
    player.tap(&[Key::Up, Key::Enter, Key::Up, Key::Up, Key::Enter]);
    let folder = player.home.path().join("levels/My pack");
    let order = || {
        let pack = Pack::open(std::sync::Arc::new(bb_engine::files::Folder::default()), &folder);
        pack.unwrap().manifest.levels.clone()
    };
    assert_eq!(order(), ["My level.txt", "My level.tmx"]);
    assert_eq!(player.mine("My pack/My level.tmx").tiles.get(HIGH[0]), Tile::SOLID);

    player.tap(&[Key::Escape]).row(6).row(0).tap(&[Key::Right, Key::Enter]).shot("pack-order");
    assert!(player.top::<PackOrder>().is_some());
    assert_eq!(order(), ["My level.tmx", "My level.txt"]);
    player.killed_for(programme(None)).control(Key::O);
    assert!(player.top::<OpenList>().unwrap().names().take(2).eq(order().iter().map(|it| &**it)));
}

#[test]
fn a_code_that_is_pasted_at_the_title_plays_and_can_be_edited_as_a_copy() {
    let code = Desk::new().hbf("share a.txt").out;
    let mut player = Player::new(&[]);
    player.wait(30).frame(&Vec::from_iter(code.trim().chars().map(DeviceEvent::Typed)));
    let hash = player.reach(Screen::Playing).run().unwrap().level.hash();
    player.wait(30).tap(&[Key::Escape]).shot("pause-of-a-code").row(3);
    assert_eq!(
        player.until(|it| it.top::<Editor>().is_some()).edited().document().level().hash(),
        hash
    );
}

#[test]
fn a_level_with_no_hero_and_no_room_for_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (file, row) = (folder.path().join("full.txt"), "g".repeat(1000) + "\n");
    fs::write(&file, format!("[legend]\ng = 'gem'\n---\n{}", row.repeat(200))).unwrap();
    let refusal = open_path(Some(&file), None).err().unwrap();
    assert!(refusal.to_string().contains("over the limit of 200000 things"), "{refusal}");
}
