//! Listens on loopback, and hands each request to a thread.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};

use super::routes::{Answer, answer, error_reply};
use super::state::Preview;
use crate::base::message::message;
use crate::base::problem::Problem;

const DEFAULT_PORT: u16 = 7878;
/// A connection that asks nothing for this long is closed, so that idle ones cannot use up the descriptors.
const IDLE_TIMEOUT: Duration = Duration::from_secs(5);
const ACCEPT_RETRY_DELAY: Duration = Duration::from_millis(50);

pub struct Server {
    listener: TcpListener,
    port: u16,
}

fn failure(error: io::Error) -> Problem {
    let message = message!("cannot-listen", "cannot listen on 127.0.0.1: {error}", error);
    Problem::new(message, "choose another --port, or 0 for any free one")
}

impl Server {
    /// Listens on `port`. Without one, it takes the default port, or else any free one.
    pub fn bind(port: Option<u16>) -> Result<Server, Problem> {
        let listen = |port: u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = match port {
            Some(port) => listen(port),
            None => listen(DEFAULT_PORT).or_else(|_| listen(0)),
        };
        let listener = listener.map_err(failure)?;
        Ok(Server { port: listener.local_addr().map_err(failure)?.port(), listener })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Serves requests forever, and returns only if it cannot start.
    pub fn serve(self, preview: Arc<Preview>) -> Result<(), Problem> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(failure)?;
        runtime.block_on(self.accept(preview)).map_err(failure)
    }

    async fn accept(self, preview: Arc<Preview>) -> io::Result<()> {
        self.listener.set_nonblocking(true)?;
        let listener = tokio::net::TcpListener::from_std(self.listener)?;
        let port = self.port;
        loop {
            let Ok((stream, _)) = listener.accept().await else {
                tokio::time::sleep(ACCEPT_RETRY_DELAY).await;
                continue;
            };
            // Without this, a small answer can wait for the last one to be acknowledged.
            let _ = stream.set_nodelay(true);
            let preview = preview.clone();
            let service = service_fn(move |request| respond(preview.clone(), request, port));
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(IDLE_TIMEOUT).half_close(true).title_case_headers(true);
            tokio::spawn(http.serve_connection(TokioIo::new(stream), service));
        }
    }
}

async fn respond(preview: Arc<Preview>, request: Request<Incoming>, port: u16) -> Result<Answer, Infallible> {
    let (head, _) = request.into_parts();
    let answered = tokio::task::spawn_blocking(move || answer(&preview, &head, port)).await;
    Ok(answered.unwrap_or_else(|_| {
        error_reply(StatusCode::INTERNAL_SERVER_ERROR, "This is a bug in smackshapes; please report it.")
    }))
}
