//! The preview's routes. None reads a file by its path, and none changes anything.

use http_body_util::Full;
use hyper::body::Bytes;
use hyper::header::{HOST, HeaderName, HeaderValue};
use hyper::http::request::Parts;
use hyper::{Method, Response, StatusCode};
use serde_json::json;

use super::state::Preview;
use super::whole_deck::{as_text, whole_deck};
use crate::answers::{Detail, Settings, answer_request, strict_options};
use crate::api::{Error, Problem};

const PAGE: &str = include_str!("../../../web/generated/preview.html");
const SCRIPT: &str = include_str!("../../../web/generated/preview.js");
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; img-src 'self' data: blob:; connect-src 'self'; script-src 'self'; style-src 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'";
/// Browsers refuse long headers.
const MAX_WARNING_CHARACTERS: usize = 2000;
/// A browser leaves this port out of the `Host` header.
const DEFAULT_HTTP_PORT: u16 = 80;

pub type Answer = Response<Full<Bytes>>;

fn reply(kind: &'static str, body: impl Into<Bytes>) -> Answer {
    let mut answer = Response::new(Full::new(body.into()));
    for (name, value) in [
        ("Content-Type", kind),
        ("Cache-Control", "no-store"),
        ("X-Content-Type-Options", "nosniff"),
        ("Content-Security-Policy", CONTENT_SECURITY_POLICY),
    ] {
        answer.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    answer
}

pub fn error_reply(status: StatusCode, text: impl Into<Bytes>) -> Answer {
    let mut answer = reply("text/plain; charset=utf-8", text);
    *answer.status_mut() = status;
    answer
}

/// Whether a request's only `Host` header names this server. Another site can point its own name at 127.0.0.1,
/// but cannot forge this header.
fn has_local_host(request: &Parts, port: u16) -> bool {
    let hosts =
        request.headers.get_all(HOST).iter().map(|host| String::from_utf8_lossy(host.as_bytes()).to_lowercase());
    let hosts: Vec<String> = hosts.collect();
    let is_ours = |name: &&str| hosts == [format!("{name}:{port}")] || port == DEFAULT_HTTP_PORT && hosts == [*name];
    ["127.0.0.1", "localhost"].iter().any(is_ours)
}

pub fn answer(preview: &Preview, request: &Parts, port: u16) -> Answer {
    if !has_local_host(request, port) {
        return error_reply(StatusCode::FORBIDDEN, "This preview answers only to 127.0.0.1 and localhost.");
    }
    if !matches!(request.method, Method::GET | Method::HEAD) {
        return error_reply(StatusCode::METHOD_NOT_ALLOWED, "This preview can only be read.");
    }
    let query = Settings(form_urlencoded::parse(request.uri.query().unwrap_or("").as_bytes()).into_owned().collect());
    let answered = match request.uri.path() {
        "/" => Ok(reply("text/html; charset=utf-8", PAGE)),
        "/preview.js" => Ok(reply("text/javascript; charset=utf-8", SCRIPT)),
        "/ask" => Ok(page_answer(preview, &query)),
        "/version" => Ok(version(preview, &query)),
        "/deck" => Ok(reply("application/json", whole_deck(preview, &query).to_string())),
        "/picture" => picture(preview, &query),
        "/smackshapes.pdf" => pdf(preview, &query),
        _ => Ok(error_reply(StatusCode::NOT_FOUND, "There is no such page.")),
    };
    answered.unwrap_or_else(|error| error_reply(StatusCode::BAD_REQUEST, error.to_string()))
}

/// Answers the page's question with a line of JSON, and then the bytes of the attached file.
fn page_answer(preview: &Preview, query: &Settings) -> Answer {
    let answer = answer_request(&preview.session, query.get("request").unwrap_or_default());
    let file = answer.files.into_values().flatten().next().unwrap_or_default();
    reply("application/octet-stream", [answer.json.as_bytes(), b"\n", &file].concat())
}

/// Answers with the project's version, and first waits for a change if the page has seen that version in this run.
fn version(preview: &Preview, query: &Settings) -> Answer {
    let number = |name: &str| query.get(name).and_then(|digits| digits.parse().ok());
    let seen = if number("run") == Some(preview.run) { number("seen") } else { None };
    reply("application/json", json!({"run": preview.run, "seen": preview.version_after(seen)}).to_string())
}

fn picture(preview: &Preview, query: &Settings) -> Result<Answer, Error> {
    let gallery = preview.session.gallery(query)?;
    // This refuses invalid settings. The options themselves are not needed.
    let _validated = strict_options(&gallery.deck, query)?;
    let kind = query.get("kind").and_then(|kind| serde_json::from_value(kind.into()).ok());
    Ok(match gallery.find(query.get("name").unwrap_or_default(), kind) {
        Some(picture) => reply("image/png", gallery.png(picture, Detail::Large)?),
        None => error_reply(StatusCode::NOT_FOUND, "There is no such card."),
    })
}

/// Answers with the PDF. The header `X-Warnings` has the warnings that the gallery does not have.
fn pdf(preview: &Preview, query: &Settings) -> Result<Answer, Error> {
    let gallery = preview.session.gallery(query)?;
    let pdf = gallery.deck.pdf(&strict_options(&gallery.deck, query)?)?;
    let is_new = |problem: &Problem| gallery.warnings.iter().all(|known| known.0.identity() != problem.0.identity());
    let note = as_text(&Vec::from_iter(pdf.warnings.into_iter().filter(is_new)));
    let note: String = note.chars().take(MAX_WARNING_CHARACTERS).collect();
    let encoded = form_urlencoded::Serializer::new(String::new()).append_pair("text", &note).finish();
    let mut answer = reply("application/pdf", pdf.bytes);
    if let Ok(value) = HeaderValue::from_str(&encoded) {
        answer.headers_mut().insert(HeaderName::from_static("x-warnings"), value);
    }
    Ok(answer)
}
