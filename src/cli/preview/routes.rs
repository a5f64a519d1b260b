//! The preview's routes. None reads a file by its path, and none changes anything.

use http_body_util::Full;
use hyper::body::Bytes;
use hyper::header::{HOST, HeaderValue};
use hyper::http::request::Parts;
use hyper::{Method, Response, StatusCode};
use serde_json::json;

use super::state::Preview;
use super::whole_deck::whole_deck;
use crate::page;
use crate::page::answers::session::Reply;
use crate::page::answers::switches::Query;

const POLICY: &str = "default-src 'none'; img-src 'self' data:; connect-src 'self'; script-src 'self'; style-src 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'";
/// Browsers refuse long headers.
const NOTE_CHARACTERS: usize = 2000;
const QUESTIONS: [&str; 6] = ["outline", "drawing", "picture", "seed", "round", "smackshapes.pdf"];

pub type Answer = Response<Full<Bytes>>;

fn reply(kind: &'static str, body: impl Into<Bytes>) -> Answer {
    let mut answer = Response::new(Full::new(body.into()));
    for (name, value) in [
        ("Content-Type", kind),
        ("Cache-Control", "no-store"),
        ("X-Content-Type-Options", "nosniff"),
        ("Content-Security-Policy", POLICY),
    ] {
        answer.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    answer
}

pub fn refusal(status: StatusCode, text: impl Into<Bytes>) -> Answer {
    let mut answer = reply("text/plain; charset=utf-8", text);
    *answer.status_mut() = status;
    answer
}

pub fn answer(preview: &Preview, request: &Parts, port: u16) -> Answer {
    // Another site can point its own name at 127.0.0.1, but cannot forge this header.
    let hosts =
        request.headers.get_all(HOST).iter().map(|host| String::from_utf8_lossy(host.as_bytes()).to_lowercase());
    let hosts: Vec<String> = hosts.collect();
    let is_ours = |name: &&str| hosts == [format!("{name}:{port}")] || port == 80 && hosts == [*name];
    if !["127.0.0.1", "localhost"].iter().any(is_ours) {
        return refusal(StatusCode::FORBIDDEN, "This preview answers only to 127.0.0.1 and localhost.");
    }
    if !matches!(request.method, Method::GET | Method::HEAD) {
        return refusal(StatusCode::METHOD_NOT_ALLOWED, "This preview can only be read.");
    }
    let (path, query) =
        (request.uri.path().strip_prefix('/').unwrap_or("?"), Query::parse(request.uri.query().unwrap_or("")));
    if let Some(script) = path.strip_prefix("page/").and_then(page::script) {
        return reply("text/javascript; charset=utf-8", script);
    }
    let answered = match path {
        "" => return reply("text/html; charset=utf-8", page::html()),
        "deck" => Reply::Json(whole_deck(preview, &query)),
        "version" => {
            let number = |name: &str| query.get(name).and_then(|digits| digits.parse().ok());
            let seen = number("seen").filter(|_| number("run") == Some(preview.run));
            Reply::Json(json!({"run": preview.run, "seen": preview.version_after(seen)}))
        }
        _ if QUESTIONS.contains(&path) => preview.session.answer(path, &query, |_| ()),
        _ => Reply::Missing("There is no such page."),
    };
    match answered {
        Reply::Json(value) => reply("application/json", value.to_string()),
        Reply::Png(bytes) => reply("image/png", bytes),
        Reply::Pdf(bytes, note) => {
            let (mut answer, note) =
                (reply("application/pdf", bytes), note.chars().take(NOTE_CHARACTERS).collect::<String>());
            let encoded = form_urlencoded::Serializer::new(String::new()).append_pair("text", &note).finish();
            HeaderValue::from_str(&encoded)
                .into_iter()
                .for_each(|note| drop(answer.headers_mut().insert("X-Warnings", note)));
            answer
        }
        Reply::Missing(text) => refusal(StatusCode::NOT_FOUND, text),
        Reply::Refused(text) => refusal(StatusCode::BAD_REQUEST, text),
    }
}
