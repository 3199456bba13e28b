//! The built game, served on the loopback address.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{fs, thread};

use tiny_http::{Header, Response};

pub fn site() -> PathBuf {
    let site = Path::new(env!("CARGO_TARGET_TMPDIR")).join("../ship/web");
    assert!(site.is_dir(), "run `cargo ship web` first");
    site
}

/// The name of a file, and the status of the error page that is sent in its place.
type Withheld = Option<(&'static str, u16)>;

pub struct Server {
    http: Arc<tiny_http::Server>,
    withheld: Arc<Mutex<Withheld>>,
}

impl Server {
    /// The page runs `probe.js` before its own scripts.
    pub fn start() -> Self {
        let http = Arc::new(tiny_http::Server::http("127.0.0.1:0").unwrap());
        let server = Self { http: http.clone(), withheld: Arc::default() };
        let (withheld, site) = (server.withheld.clone(), site());
        thread::spawn(move || {
            for request in http.incoming_requests() {
                let name = request.url().split('?').next().unwrap().trim_start_matches('/');
                let (status, body) = match (*withheld.lock().unwrap(), fs::read(site.join(name))) {
                    (Some((file, status)), _) if file == name => (status, "<p>Not here".into()),
                    (_, Ok(page)) if name == "index.html" => (200, with_probe(page)),
                    (_, Ok(file)) => (200, file),
                    (_, Err(_)) => (404, Vec::new()),
                };
                let kind = match name.rsplit('.').next() {
                    Some("html") => "text/html",
                    Some("js") => "text/javascript",
                    _ => "application/octet-stream",
                };
                let kind = Header::from_bytes("Content-Type", kind).unwrap();
                let response = Response::from_data(body).with_status_code(status);
                _ = request.respond(response.with_header(kind));
            }
        });
        server
    }

    pub fn page(&self) -> String {
        format!("http://{}/index.html", self.http.server_addr())
    }

    pub fn withhold(&self, file: &'static str, status: u16) {
        *self.withheld.lock().unwrap() = Some((file, status));
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.http.unblock();
    }
}

fn with_probe(page: Vec<u8>) -> Vec<u8> {
    let probe = format!("<script>{}</script><script>", include_str!("probe.js"));
    String::from_utf8(page).unwrap().replacen("<script>", &probe, 1).into()
}
