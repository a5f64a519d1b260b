//! The engine for the page's worker: a thin shell over the public API, with the answers that the preview gives too.

#[path = "../../src/page/answers/mod.rs"]
mod answers;

use std::sync::{Arc, Mutex, PoisonError};

use answers::session::{Reply, Session};
use answers::switches::Query;
use smackshapes::{Files, Project};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The worker's own function, which passes it on to the page.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(share: f32);
}

/// Some files, with notes on where they came from.
#[wasm_bindgen]
#[derive(Default)]
pub struct Bundle {
    files: Files,
    notes: Vec<String>,
}

#[wasm_bindgen]
impl Bundle {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Bundle {
        Bundle::default()
    }

    pub fn game(language: &str) -> Result<Bundle, JsError> {
        Ok(Bundle { files: Files::game(Some(language))?, notes: Vec::new() })
    }

    pub fn insert(&mut self, path: &str, bytes: &[u8]) -> Result<(), JsError> {
        Ok(self.files.insert(path, bytes)?)
    }

    pub fn remove(&mut self, path: &str) {
        self.files.remove(path);
    }

    pub fn paths(&self) -> Vec<String> {
        self.files.iter().map(|(path, _)| path.into()).collect()
    }

    pub fn bytes(&self, path: &str) -> Vec<u8> {
        self.files.get(path).unwrap_or_default().into()
    }

    pub fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }

    pub fn zip(&self) -> Vec<u8> {
        self.files.to_zip()
    }

    pub fn start_project(&self, name: &str, language: &str) -> Result<Bundle, JsError> {
        let started = self.files.start_project_in(name, Some(language))?;
        Ok(Bundle { files: started.files, notes: started.notes })
    }
}

/// JSON as its text, or a file's bytes with a note.
#[wasm_bindgen]
pub struct Answer {
    text: String,
    bytes: Vec<u8>,
}

#[wasm_bindgen]
impl Answer {
    pub fn text(&self) -> String {
        self.text.clone()
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

#[wasm_bindgen]
pub struct Engine {
    /// `None` for the built-in game.
    files: Arc<Mutex<Option<Files>>>,
    session: Session,
}

#[wasm_bindgen]
impl Engine {
    /// It starts with the built-in game. `id` is a number that no earlier engine of the page had.
    #[wasm_bindgen(constructor)]
    pub fn new(id: u32) -> Engine {
        let files: Arc<Mutex<Option<Files>>> = Arc::default();
        let shared = files.clone();
        let session = Session::new(u64::from(id) << u32::BITS, move |options| {
            let files = shared.lock().unwrap_or_else(PoisonError::into_inner);
            files.as_ref().map_or_else(|| Project::built_in(options), |files| Project::from_files(files, options))
        });
        Engine { files, session }
    }

    pub fn follow(&self, project: &Bundle) {
        *self.files.lock().unwrap_or_else(PoisonError::into_inner) = Some(project.files.clone());
        self.session.forget();
    }

    pub fn ask(&self, question: &str, query: &str) -> Result<Answer, JsError> {
        match self.session.answer(question, &Query::parse(query), report_progress) {
            Reply::Json(value) => Ok(Answer { text: value.to_string(), bytes: Vec::new() }),
            Reply::Png(bytes) => Ok(Answer { text: String::new(), bytes }),
            Reply::Pdf(bytes, text) => Ok(Answer { text, bytes }),
            Reply::Missing(text) => Err(JsError::new(text)),
            Reply::Refused(text) => Err(JsError::new(&text)),
        }
    }
}
