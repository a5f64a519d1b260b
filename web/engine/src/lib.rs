//! The engine for the page's worker: a thin shell that passes questions and files to `smackshapes::answers`.

use smackshapes::answers::{Reply, Studio};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The worker's own function, which passes it on to the page.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(share: f32);
}

#[wasm_bindgen]
pub struct Engine {
    studio: Studio,
    /// The last one, until its files have been taken.
    reply: Option<Reply>,
}

#[wasm_bindgen]
impl Engine {
    /// It starts with the built-in game. `id` is a number that no earlier engine of the page had.
    #[wasm_bindgen(constructor)]
    pub fn new(id: u16) -> Engine {
        Engine { studio: Studio::new(id), reply: None }
    }

    /// Adds a file to the next question. Without bytes, it is one to remove.
    pub fn attach(&mut self, name: String, bytes: Option<Vec<u8>>) {
        self.studio.attach(name, bytes);
    }

    /// Returns the answer's JSON.
    pub fn ask(&mut self, request: &str) -> String {
        std::mem::take(&mut self.reply.insert(self.studio.ask(request, &|share| report_progress(share))).json)
    }

    /// Frees what the last answer needed. Call it once that answer is on its way.
    #[wasm_bindgen(js_name = tidyUp)]
    pub fn tidy_up(&self) {
        self.studio.tidy_up();
    }

    /// The paths of the last answer's files.
    pub fn paths(&self) -> Vec<String> {
        self.reply.iter().flat_map(|reply| reply.files.keys().cloned()).collect()
    }

    /// One of those files, or nothing if it is to be removed.
    pub fn take(&mut self, path: &str) -> Option<Vec<u8>> {
        self.reply.as_mut()?.files.remove(path)?.map(Vec::from)
    }
}
