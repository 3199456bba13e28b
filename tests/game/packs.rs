//! Packs as folders and zips, on the command line and in the player's own folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bb_engine::files::{self, Dropped, FileError, Files, Memory, Zip};
use bb_engine::store::{Folders, Store};
use hbf::level::pack::{MOST_LEVELS, Manifest};
use hbf::level::{Level, Pack, campaign};
use hbf::store::MyLevels;

use crate::command_line::Desk;

const HILLS: &str = "name = 'Hills'\nauthor = 'Ada'\nlevels = ['up.txt', 'more/down.txt']\n";

/// A level that is won by holding right. Each length has a hash of its own.
pub fn walk(length: usize) -> String {
    format!("@{}D\n{}\n", ".".repeat(length), "#".repeat(length + 2))
}

/// A zip of text files, under just these names.
pub fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    // The writer joins a path's parts with `/`, so a backslash or a root is put in afterwards.
    let hidden =
        |name: &str| name.replace('\\', "|").replacen("/", "^", usize::from(name.starts_with('/')));
    let mut bytes = Zip::write(files.iter().map(|(name, text)| (hidden(name), text))).unwrap();
    for (name, _) in files.iter().rev() {
        replace(&mut bytes, hidden(name).as_bytes(), name.as_bytes());
    }
    bytes
}

fn replace(bytes: &mut [u8], from: &[u8], to: &[u8]) {
    for at in 0..=bytes.len() - from.len() {
        if bytes[at..].starts_with(from) {
            bytes[at..at + to.len()].copy_from_slice(to);
        }
    }
}

/// Sets a field of the first file in a zip's list of them.
fn with_field(mut zip: Vec<u8>, offset: usize, value: &[u8]) -> Vec<u8> {
    let at = zip.windows(4).position(|it| it == b"PK\x01\x02").unwrap() + offset;
    zip[at..at + value.len()].copy_from_slice(value);
    zip
}

fn open(zip: Vec<u8>) -> Result<Pack, FileError> {
    Pack::open(Arc::new(Memory::default().with("a.zip", zip)), "a.zip".as_ref())
}

fn refusal(zip: Vec<u8>) -> String {
    open(zip).and_then(|pack| pack.load(0)).err().expect("it is refused").to_string()
}

fn names(pack: &Pack) -> Vec<String> {
    (0..pack.levels.len()).map(|place| pack.load(place).unwrap().about.name).collect()
}

fn put(desk: &Desk, name: &str, bytes: impl AsRef<[u8]>) {
    files::write(desk.at(name), bytes).unwrap();
}

/// With the pack `hills`.
fn desk() -> Desk {
    let desk = Desk::new();
    put(&desk, "hills/pack.toml", HILLS);
    put(&desk, "hills/up.txt", walk(3));
    put(&desk, "hills/more/down.txt", walk(4));
    desk
}

fn mine(desk: &Desk) -> MyLevels {
    MyLevels::of(&Store::open(Folders::within(&desk.at("home")))).unwrap()
}

fn listed(mine: &MyLevels) -> Vec<String> {
    mine.list().iter().map(|path| path.file_name().unwrap().to_string_lossy().into()).collect()
}

#[test]
fn the_campaign_is_the_pack_in_maps_and_lists_every_numbered_map() {
    let maps = Path::new(env!("CARGO_MANIFEST_DIR")).join("maps");
    let manifest = Manifest::load(&files::Folder::default(), &maps).unwrap();
    assert_eq!(Vec::from_iter(manifest.levels.iter().map(Path::new)), campaign::files());
    let mut numbered = hbf::assets::MAPS.list("".as_ref());
    numbered.retain(|file| file.to_string_lossy().starts_with(char::is_numeric));
    for (number, file) in (1..).zip(&numbered) {
        assert!(campaign::files().contains(&&**file), "{}", file.display());
        assert_eq!(Level::locate(Path::new(&u32::to_string(&number))).unwrap().1, *file);
    }
    assert_eq!(numbered.len(), campaign::files().len());
}

#[test]
fn a_zip_works_as_each_system_makes_it() {
    let (up, down) = (&*walk(3), &*walk(4));
    let accented = HILLS.replace("more", "plus-là");
    let zips = [
        zip(&[("pack.toml", HILLS), ("up.txt", up), ("more/down.txt", down)]),
        zip(&[("./pack.toml", HILLS), ("./up.txt", up), ("./more/down.txt", down)]),
        zip(&[
            ("H\\", ""),
            ("H\\Pack.TOML", HILLS),
            ("H\\UP.txt", up),
            ("H\\More\\down.txt", down),
        ]),
        zip(&[
            ("__MACOSX/H/._pack.toml", "\0"),
            (".DS_Store", "\0"),
            ("H/pack.toml", &accented),
            ("H/up.txt", up),
            ("H/plus-la\u{300}/down.txt", down),
        ]),
    ];
    for zip in zips {
        let pack = open(zip).unwrap();
        assert_eq!(names(&pack).join(" ").to_lowercase(), "up down");
        assert_eq!((&*pack.manifest.name, &*pack.manifest.author), ("Hills", "Ada"));
    }
}

#[test]
fn a_pack_toml_works_as_people_type_it() {
    let typed = [
        "\u{feff}Levels = [\r\n  ' up.txt ',\r\n  '',\r\n  'more\\down.txt', # last\r\n]\r\n",
        "name = 2027\nversion = 1.10\ncolour = 'red'\nlevels = ['./up.txt', 'more/down.txt', 'up.txt']",
    ];
    let packs = typed.map(|toml| {
        open(zip(&[("pack.toml", toml), ("up.txt", &walk(3)), ("more/down.txt", &walk(4))]))
            .unwrap()
    });
    packs.iter().for_each(|pack| assert_eq!(names(pack), ["Up", "Down"]));
    assert_eq!(packs.each_ref().map(|pack| &*pack.manifest.name), ["a", "2027"]);
    assert_eq!(packs[1].manifest.version, "1.10");
}

#[test]
fn a_pack_that_cannot_be_opened_says_why_and_where() {
    let too_many = format!("levels = [{}]", "'up.txt',".repeat(MOST_LEVELS + 1));
    for (toml, said) in [
        (
            "name = 'a'\nlevel = ['up.txt']",
            "pack.toml:2: unknown key `level`; did you mean `levels`?",
        ),
        ("levels = [“up.txt”]", "pack.toml:1: `“` in column 11 is a curly"),
        ("levels = []", "`levels` is empty"),
        ("levels = [1]", "a level is a file's name in quotes"),
        (
            "levels = [\n'upp.txt']",
            "pack.toml:2: `upp.txt` is not in the pack; did you mean `up.txt`?",
        ),
        ("levels = [\"more\\first.txt\"]", "write / in place of \\"),
        ("levels = ['up.txt', '../up.txt']", "`../up.txt` is outside the pack"),
        ("levels = ['/up.txt']", "is outside the pack"),
        ("levels = ['C:\\up.txt']", "is outside the pack"),
        (&too_many, "over the limit of 1000 levels"),
    ] {
        let refusal = refusal(zip(&[("pack.toml", toml), ("up.txt", &walk(3))]));
        assert!(refusal.contains(said), "{refusal}");
    }
    assert!(refusal(zip(&[("up.txt", "")])).contains("it has no pack.toml; add one"));
    assert!(refusal(zip(&[("H/pack.toml.txt", HILLS)])).contains("take the .txt off"));
    assert!(refusal(zip(&[("a/pack.toml", ""), ("b/pack.toml", "")])).contains("one of the packs"));
}

#[test]
fn a_zip_that_leads_outside_itself_is_past_the_limits_or_is_damaged_is_refused() {
    let with =
        |name: &str| zip(&[(name, ""), ("pack.toml", "levels = 'up.txt'"), ("up.txt", &walk(3))]);
    let level_first = zip(&[("up.txt", &walk(30)), ("pack.toml", "levels = 'up.txt'")]);
    open(with("notes")).unwrap().load(0).unwrap();
    for (zip, said) in [
        (with("../out"), "`../out` in this zip is a path outside it"),
        (with("a\\..\\..\\out"), "is a path outside it"),
        (with("/out"), "is a path outside it"),
        (with("C:\\out"), "is a path outside it"),
        (with(&("a/".repeat(64) + "b")), "64 folders deep"),
        (with_field(with("link"), 38, &(0o120_777_u32 << 16).to_le_bytes()), "is a link"),
        (with_field(with("notes"), 8, &[1]), "has a password"),
        (with_field(with("notes"), 10, &[14]), "is not compressed with Deflate"),
        (with_field(with("big"), 24, &(257_u32 << 20).to_le_bytes()), "over the limit of 256 MiB"),
        (with_field(level_first, 24, &[9]), "a.zip/up.txt:1: cannot read it: the zip is damaged"),
        (with("notes")[..150].to_vec(), "damaged or cut short"),
        (b"<html>Not found</html>".to_vec(), "this is text, not a zip"),
    ] {
        let refusal = refusal(zip);
        assert!(refusal.replace('\\', "/").contains(said), "{said}: {refusal}");
    }
}

#[test]
fn no_level_tileset_or_image_of_a_pack_is_read_from_outside_it() {
    let desk = desk();
    desk.ok("convert a.txt -o hills/up.tmx");
    desk.ok("project .");
    desk.edit("hills/pack.toml", "up.txt", "up.tmx");
    desk.ok("check hills");
    let absolute = desk.at("tilesets/terrain.tsx");
    for (file, inside, outside) in [
        ("hills/up.tmx", "tilesets/terrain.tsx", "../tilesets/terrain.tsx"),
        ("hills/up.tmx", "tilesets/terrain.tsx", absolute.to_str().unwrap()),
        ("hills/tilesets/terrain.tsx", "terrain.png", "../../tilesets/terrain.png"),
    ] {
        desk.edit(file, inside, outside);
        Level::open(&desk.at("hills/up.tmx")).unwrap();
        let said = desk.refused("replay hills a.replay --headless");
        assert!(said.contains("it is outside hills; copy it in"), "{said}");
        desk.edit(file, outside, inside);
    }
}

#[test]
#[cfg(unix)]
fn a_link_in_a_pack_is_followed_only_if_it_stays_inside() {
    use std::os::unix::fs::symlink;
    let desk = desk();
    desk.edit("hills/pack.toml", "'up.txt'", "'link.txt'");
    symlink("up.txt", desk.at("hills/link.txt")).unwrap();
    symlink("hills", desk.at("shortcut")).unwrap();
    desk.ok("pack shortcut -o hills.zip");
    for (link, target) in [("hills/link.txt", "../a.txt"), ("hills/sheets", "..")] {
        _ = std::fs::remove_file(desk.at(link));
        symlink(target, desk.at(link)).unwrap();
        let said = desk.refused("pack hills -o other.zip");
        assert!(
            said.contains(&format!("{link}:1: cannot read it: it is a link that leads outside")),
            "{said}"
        );
    }
}

#[test]
fn check_covers_a_whole_pack_and_pack_refuses_one_with_a_fault() {
    let desk = desk();
    put(&desk, "hills/story.txt", "Once upon a time");
    assert_eq!(desk.ok("check hills"), "Checked 2 levels: no problems.\n");
    desk.edit("hills/pack.toml", "author", "auther");
    desk.edit("hills/pack.toml", "]", ", 'gone.txt']");
    put(&desk, "hills/up.txt", "@?D\n###");
    put(&desk, "hills/solutions/down.replay", "hbf-replay 1\n9 left\n");
    for command in ["check hills", "pack hills -o hills.zip"] {
        let said = desk.refused(command).replace('\\', "/");
        let places = Vec::from_iter(said.lines().filter_map(|line| Some(line.split_once(": ")?.0)));
        let faults = ["pack.toml:2", "up.txt:1", "solutions/down.replay:1", "pack.toml:3"];
        assert_eq!(places[..4], faults.map(|fault| format!("hills/{fault}")), "{said}");
        assert!(said.ends_with(" 4 problems.\n"), "{said}");
    }
    assert!(!desk.at("hills.zip").exists());
}

#[test]
fn check_reports_effects_in_a_folder_that_is_not_called_sounds() {
    let (desk, jump) = (desk(), hbf::assets::Assets.bytes("sounds/jump.ogg".as_ref()).unwrap());
    put(&desk, "hills/sound/Jump.ogg", &*jump);
    let said = desk.refused("check hills");
    assert!(said.contains("Jump.ogg:1: it is not used, since effects are read from"), "{said}");
    put(&desk, "hills/sounds/jump.ogg", &*jump);
    desk.ok("check hills");
}

#[test]
fn pack_writes_the_same_zip_each_time_without_litter_and_it_replaces_only_a_pack() {
    let desk = desk();
    for name in ["README", ".git/config", "up.txt~", "Thumbs.db"] {
        put(&desk, &format!("hills/{name}"), "words");
    }
    put(&desk, "hills/spare.txt", walk(9));
    let said = desk.ok("pack hills -o hills/hills.zip");
    assert!(
        said.contains("spare.txt:1: this level is not in `levels`")
            && said.contains(": 2 levels, ")
    );
    let first = std::fs::read(desk.at("hills/hills.zip")).unwrap();
    desk.ok("pack hills -o hills/hills.zip");
    assert!(first == std::fs::read(desk.at("hills/hills.zip")).unwrap());
    let sent = open(first).unwrap();
    let expected = ["README", "pack.toml", "spare.txt", "up.txt"].map(|it| sent.root.join(it));
    assert_eq!(sent.files.list(&sent.root), expected);
    assert_eq!(sent.files.folders(&sent.root), [sent.root.join("more")]);

    assert_eq!(desk.ok("check hills/hills.zip"), "Checked 2 levels: no problems.\n");
    assert!(
        desk.hbf("replay hills/hills.zip a.replay --level down --headless").out.contains("won")
    );
    assert!(
        desk.refused("render hills/hills.zip -o hills/hills.zip --force")
            .contains("reads this file")
    );
    put(&desk, "photos.zip", zip(&[("a.jpg", "")]));
    assert!(desk.refused("pack hills -o photos.zip").contains("is not a pack; give another name"));
    desk.ok("pack hills -o photos.zip --force");
}

#[test]
fn a_project_in_a_pack_gives_all_its_levels_or_the_one_that_is_named() {
    let desk = desk();
    desk.two_level_project("hills/w.ldtk");
    put(&desk, "hills/pack.toml", "levels = ['w.ldtk#deep end', 'up.txt', 'w.ldtk']");
    let pack = Pack::open(Arc::new(files::Folder::default()), &desk.at("hills")).unwrap();
    assert_eq!(names(&pack), ["Deep end", "Up", "A", "Deep end"]);
    assert_eq!(pack.find(Some(&pack.spelling(3))), Ok(3));
}

impl Desk {
    /// `a.txt` twice, the second time as `Deep_end`.
    pub fn two_level_project(&self, name: &str) {
        self.ok(&format!("convert a.txt -o {name}"));
        let mut project: serde_json::Value = serde_json::from_str(&self.read(name)).unwrap();
        let mut second = project["levels"][0].clone();
        (second["identifier"], second["fieldInstances"]) =
            ("Deep_end".into(), serde_json::json!([]));
        project["levels"].as_array_mut().unwrap().push(second);
        put(self, name, project.to_string());
    }
}

#[test]
fn a_drop_replaces_nothing_but_an_earlier_version_of_its_pack() {
    let desk = desk();
    let mine = mine(&desk);
    let add = |name: &str| mine.add(&Dropped::on_disk(desk.at(name))).unwrap();
    let first = add("a.txt");
    assert_eq!([add("a.txt"), add("home/levels/a.txt")], [&*first; 2]);
    put(&desk, "a.txt", walk(7));
    add("a.txt");

    let hills = add("hills");
    put(&desk, "hills/up.txt", walk(8));
    desk.ok("pack hills -o second-edition.zip");
    assert_eq!(add("second-edition.zip"), hills);
    assert_eq!(
        mine.open(&hills).unwrap().load(0).unwrap().hash(),
        desk.level("hills/up.txt").hash()
    );
    put(&desk, "hills/up.txt", walk(1));
    put(&desk, "hills/more/down.txt", walk(2));
    add("hills/pack.toml");
    assert_eq!(listed(&mine), ["a.txt", "a 2.txt", "Hills.zip", "Hills 2.zip"]);
}

#[test]
fn a_dropped_map_brings_its_tilesets_or_gets_ours() {
    let desk = Desk::new();
    desk.ok("convert a.txt -o work/a.tmx");
    let (mine, hash, text) = (mine(&desk), desk.level("a.txt").hash(), desk.read("work/a.tmx"));
    desk.edit("work/a.tmx", "tilesets/terrain.tsx", "../art/terrain.tsx");
    put(&desk, "work/sheets/key.png", std::fs::read(desk.at("work/tilesets/terrain.png")).unwrap());
    for name in ["terrain.tsx", "terrain.png"] {
        put(
            &desk,
            &format!("art/{name}"),
            std::fs::read(desk.at("work/tilesets").join(name)).unwrap(),
        );
    }
    let sent = Memory::default().with("b.tmx", text).with("b.png", "");
    let sent =
        ["b.png", "b.tmx"].map(|path| Dropped { path: path.into(), files: Arc::new(sent.clone()) });
    let added =
        [mine.add_all(&[Dropped::on_disk(desk.at("work/a.tmx"))]), mine.add_all(&sent)].concat();
    std::fs::remove_dir_all(desk.at("work")).unwrap();
    let packs = Vec::from_iter(added.into_iter().map(|path| mine.open(&path.unwrap()).unwrap()));
    assert_eq!(Vec::from_iter(packs.iter().map(|pack| pack.load(0).unwrap().hash())), [hash; 2]);
    assert!(packs[0].files.exists(&packs[0].root.join("work/sheets/key.png")));
}

#[test]
fn a_dropped_sketch_brings_its_theme_and_its_tune_but_no_other_music() {
    let desk =
        Desk::new().with("b.txt", &format!("theme = 'dusk'\nmusic = 'waltz'\n---\n{}", walk(3)));
    let brought = ["Music/waltz.intro.ogg", "Music/waltz.ogg", "themes/dusk.toml"];
    for name in brought.into_iter().chain(["Music/album.ogg"]) {
        put(&desk, name, "base = 'cave'");
    }
    let mine = mine(&desk);
    let pack = mine.open(&mine.add(&Dropped::on_disk(desk.at("b.txt"))).unwrap()).unwrap();
    assert_eq!(pack.load(0).unwrap().home.own_files().len(), brought.len());
    assert!(brought.iter().all(|name| pack.files.exists(&pack.root.join(name))));
}

#[test]
fn a_pack_is_made_filled_and_put_in_order_and_any_name_makes_a_safe_file() {
    let desk = Desk::new();
    let mine = mine(&desk);
    let folder = mine.new_pack("../\"Hills\"").unwrap();
    assert_eq!(mine.pack_folders(), [desk.at("home/levels/--Hills-")]);
    let manifest = folder.join("pack.toml");
    mine.write(&manifest, desk.read(manifest.to_str().unwrap()) + "# Mine\n").unwrap();
    let paths = ["con", "Up", "up", ""].map(|name| {
        let path = mine.free_path(&folder, name, "txt");
        (0..2).for_each(|_| mine.write_in_pack(&folder, &path, walk(3)).unwrap());
        PathBuf::from(path.file_name().unwrap())
    });
    assert_eq!(paths, ["level con.txt", "Up.txt", "up 2.txt", "level.txt"].map(PathBuf::from));
    let mut levels = mine.open(&folder).unwrap().manifest.levels.clone();
    levels.reverse();
    mine.set_order(&folder, &levels).unwrap();
    let pack = mine.open(&folder).unwrap();
    assert_eq!(names(&pack), ["Level", "Up 2", "Up", "Level con"]);
    assert_eq!(pack.manifest.name, "../\"Hills\"");
    assert!(desk.read(manifest.to_str().unwrap()).ends_with("]\n# Mine\n"));
    mine.remove(&folder).unwrap();
    assert_eq!(listed(&mine), [""; 0]);
}

#[test]
fn a_manifest_that_gives_no_name_has_that_of_its_folder() {
    let files = files::Memory::default().with("hills/pack.toml", "levels = []");
    assert_eq!(Manifest::load(&files, "hills".as_ref()).unwrap().name, "hills");
}
