//! Two processes play for a minute on a bad line. Each is this test, run again.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use bb_engine::backend::udp::Udp;
use bb_engine::netplay::{Session, Status};
use bb_engine::time::{Clock, Ticks};

use crate::relay::Relay;
use crate::rig::{self, Scripted, netplay, world};

const MINUTE: Ticks = Ticks::seconds(60.0);
/// Only so that a game which has stalled comes to an end.
const PATIENCE: Duration = Duration::from_secs(300);
/// Holds `host`, or the address to join.
const ROLE: &str = "BB_NETPLAY_ROLE";

/// Plays at 60 Hz until its standard input is closed.
fn play(role: &str) {
    let mut session = match role.parse() {
        Ok(host) => Session::join(&netplay(), Udp::towards(host).unwrap(), host, world()),
        Err(_) => {
            let udp = Udp::listen(rig::address(0)).unwrap();
            println!("\naddress {}", udp.address().unwrap());
            Session::host(&netplay(), udp, world())
        }
    };
    let parent = std::thread::spawn(|| std::io::stdin().read_to_end(&mut Vec::new()));
    let (mut script, mut clock, mut last) = (Scripted::default(), Clock::default(), Instant::now());
    let start = last;
    while !parent.is_finished() && !matches!(session.status(), Status::Ended(_)) {
        assert!(start.elapsed() < PATIENCE, "{role} has stalled at {:?}", session.tick());
        std::thread::sleep(Duration::from_millis(4));
        let now = Instant::now();
        for _ in 0..clock.advance((now - std::mem::replace(&mut last, now)).as_secs_f64()) {
            script.step(&mut session);
            if let Some(world) = session.confirmed().find(|world| world.tick() == MINUTE) {
                println!("\nping {}", session.ping().unwrap().as_millis());
                println!("hash {}", world.state_hash());
            }
        }
    }
    eprintln!("{role}: {:?} at {:?}", session.status(), session.tick());
}

struct Process(Child, Box<dyn Iterator<Item = String>>);

impl Process {
    fn start(role: &str) -> Self {
        let mut child = Command::new(std::env::current_exe().unwrap())
            .args(["--ignored", "--nocapture", "processes::"])
            .env(ROLE, role)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        Self(child, Box::new(lines))
    }

    fn says(&mut self, word: &str) -> String {
        let rest = self.1.find_map(|line| Some(line.strip_prefix(word)?.trim().to_owned()));
        rest.unwrap_or_else(|| panic!("it has ended with no {word}"))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // This closes its standard input first.
        _ = self.0.wait();
    }
}

#[test]
#[ignore = "takes a minute"]
fn after_a_minute_on_a_bad_line_two_processes_have_the_offline_hash() {
    if let Ok(role) = std::env::var(ROLE) {
        return play(&role);
    }
    let mut host = Process::start("host");
    let relay = Relay::to(host.says("address").parse().unwrap());
    let mut guest = Process::start(&relay.address.to_string());
    for process in [&mut host, &mut guest] {
        assert!(process.says("ping").parse::<u32>().unwrap() >= 200);
        assert_eq!(process.says("hash"), rig::offline(MINUTE.0).state_hash().to_string());
    }
    assert!(relay.lost() > 200);
}
