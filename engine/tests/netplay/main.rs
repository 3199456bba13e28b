//! Netplay: sessions on a pretended network, and arcades and whole processes on 127.0.0.1.

mod addresses;
mod arcades;
#[path = "../app/driver.rs"]
#[allow(dead_code, reason = "it is shared with the app's tests")]
mod driver;
mod packets;
mod processes;
mod relay;
mod rig;
mod sessions;
#[path = "../../examples/survivors.rs"]
#[allow(dead_code, reason = "`main` opens a window")]
mod survivors;
