//! The preview's routes. They serve only the page, so they are no API. None reads a file by its path.

use std::collections::HashMap;
use std::io::Cursor;
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use tiny_http::{Header, Method, Request, Response};

use super::gallery::Gallery;
use super::state::{Preview, Snapshot, draft_settings};
use crate::base::problem::{Error, Problem, Result, render};
use crate::cli::deck_flags::random_seed;
use crate::cli::terminal;
use crate::deck::row::Set;
use crate::layout::JobSettings;
use crate::print::print;
use crate::print::settings::PrintChoices;
use crate::project::{Edition, Selection};

const USUAL_PORT: u16 = 7878;
/// How long a page's question about changes is held open.
const PATIENCE: Duration = Duration::from_secs(20);
const POLICY: &str = "default-src 'none'; img-src 'self' data:; connect-src 'self'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; frame-ancestors 'none'";

type Answer = Response<Cursor<Vec<u8>>>;
type Query = HashMap<String, String>;

pub struct Server {
    server: tiny_http::Server,
    port: u16,
}

impl Server {
    /// Listens on loopback only. Without a port, it takes the usual one, or else any free one.
    pub fn bind(port: Option<u16>) -> Result<Server, Problem> {
        let listen = |port: u16| tiny_http::Server::http((Ipv4Addr::LOCALHOST, port));
        let server = port.map_or_else(|| listen(USUAL_PORT).or_else(|_| listen(0)), listen);
        let server = server.map_err(|error| {
            Problem::new(format!("cannot listen on 127.0.0.1: {error}"), "choose another --port, or 0 for any free one")
        })?;
        let port = server.server_addr().to_ip().map_or(0, |address| address.port());
        Ok(Server { server, port })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    pub fn serve(self, preview: &Arc<Preview>) {
        for request in self.server.incoming_requests() {
            let preview = preview.clone();
            std::thread::spawn(move || {
                let answer = answer(&preview, &request, self.port);
                // A page that has gone needs no answer.
                let _ = request.respond(answer);
            });
        }
    }
}

fn reply(status: u16, kind: &str, body: impl Into<Vec<u8>>) -> Answer {
    let headers = [
        ("Content-Type", kind),
        ("Cache-Control", "no-store"),
        ("X-Content-Type-Options", "nosniff"),
        ("Content-Security-Policy", POLICY),
    ];
    let response = Response::from_data(body).with_status_code(status).with_chunked_threshold(usize::MAX);
    headers
        .into_iter()
        .filter_map(|(name, value)| Header::from_bytes(name, value).ok())
        .fold(response, Response::with_header)
}

fn refusal(status: u16, text: &str) -> Answer {
    reply(status, "text/plain; charset=utf-8", text)
}

fn answer(preview: &Preview, request: &Request, port: u16) -> Answer {
    // Another site can point its own name at 127.0.0.1, but cannot forge this header.
    let hosts: Vec<String> = request
        .headers()
        .iter()
        .filter(|header| header.field.equiv("Host"))
        .map(|header| header.value.as_str().to_lowercase())
        .collect();
    let is_ours = |name: &&str| hosts == [format!("{name}:{port}")] || port == 80 && hosts == [*name];
    if !["127.0.0.1", "localhost"].iter().any(is_ours) {
        return refusal(403, "This preview answers only to 127.0.0.1 and localhost.");
    }
    if !matches!(request.method(), Method::Get | Method::Head) {
        return refusal(405, "This preview can only be read.");
    }
    let (path, query) = request.url().split_once('?').unwrap_or((request.url(), ""));
    let query: Query = form_urlencoded::parse(query.as_bytes()).into_owned().collect();
    let now = || preview.after(None, Duration::ZERO);
    let answered = match path {
        "/" => Ok(reply(200, "text/html; charset=utf-8", page())),
        "/deck" => Ok(reply(200, "application/json", deck(preview, &query).to_string())),
        "/seed" => Ok(reply(200, "application/json", fair_seed(&now()).to_string())),
        "/picture" => with_edition(preview, &now(), &query, |edition, settings| {
            let [name, kind] = ["name", "kind"].map(|key| query.get(key).map(String::as_str));
            let picture = Gallery::new(edition, settings).enlarged(name.unwrap_or_default(), kind)?;
            Ok(picture.map_or_else(|| refusal(404, "There is no such card."), |bytes| reply(200, "image/png", bytes)))
        }),
        "/smackshapes.pdf" => {
            with_edition(preview, &now(), &query, |edition, JobSettings { ink_friendly, card, .. }| {
                let shown =
                    PrintChoices { ink_friendly: Some(ink_friendly), draft: Some(true), ..PrintChoices::default() };
                let settings = shown.or(&edition.designed.project.print).settings(card)?;
                Ok(reply(200, "application/pdf", print(edition, &settings, &|_| ())?.pdf.into_bytes()))
            })
        }
        _ => Ok(refusal(404, "There is no such page.")),
    };
    answered.unwrap_or_else(|error| refusal(400, &render(error.problems(), false, terminal::flag)))
}

/// The script is a file of its own so that it can be linted.
fn page() -> String {
    include_str!("../../page/index.html").replace("/* page.js */", include_str!("../../page/page.js"))
}

/// The last good cards, and what is wrong. With `seen`, it first waits for a change.
fn deck(preview: &Preview, query: &Query) -> Value {
    let seen = query.get("seen").and_then(|version| version.parse().ok());
    let snapshot = preview.after(seen, PATIENCE);
    if Some(snapshot.version) == seen {
        return Value::Null;
    }
    let deck =
        with_edition(preview, &snapshot, query, |edition, settings| Ok(Gallery::new(edition, settings).answer()?));
    let errors = if snapshot.errors.is_empty() {
        deck.as_ref().err().map_or(&[][..], Error::problems)
    } else {
        &snapshot.errors
    };
    let (errors, warnings) = (render(errors, false, terminal::flag), render(&snapshot.warnings, false, terminal::flag));
    json!({"version": snapshot.version, "errors": errors, "warnings": warnings, "deck": deck.unwrap_or_default()})
}

/// A random seed that deals fairly, or the best that was found, with a warning.
fn fair_seed(snapshot: &Snapshot) -> Value {
    let first = random_seed();
    let fair = snapshot.designed.as_ref().map(|designed| designed.project.fair_seed(first));
    let (seed, warning) = fair.map_or((first, None), |fair| (fair.seed, fair.warning));
    json!({"seed": seed.to_string(), "warning": render(warning.as_slice(), false, terminal::flag)})
}

/// Deals the deck that the page's switches ask for. A switch that is absent stays as the command line set it.
fn with_edition<T>(
    preview: &Preview,
    snapshot: &Snapshot,
    query: &Query,
    show: impl FnOnce(&Edition, JobSettings) -> Result<T>,
) -> Result<T> {
    let designed = snapshot.designed.as_ref().ok_or_else(|| Error::Input(snapshot.errors.clone()))?;
    let switch = |name: &str| query.get(name).map(|value| value == "1");
    let seed = query.get("seed").filter(|seed| !seed.is_empty()).map(|seed| {
        seed.trim()
            .parse()
            .map_err(|_| Problem::new(format!("`{seed}` is not a seed"), "type a whole number, or clear the field"))
    });
    let sets = switch("expansion").map(|has_expansion| if has_expansion { Set::ALL.into() } else { vec![Set::Base] });
    let selection =
        Selection { seed: seed.transpose()?.or(preview.selection.seed), sets: sets.or(preview.selection.sets.clone()) };
    show(&Edition::new(designed, &selection)?, draft_settings(designed, switch("ink")))
}
