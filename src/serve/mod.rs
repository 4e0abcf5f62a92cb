//! The page's server: requests in, the library's answers out, as JSON.

mod army;
mod documents;
mod faults;
mod files;
mod folder;
mod game;
mod guard;
mod jobs;
mod rulebook;
mod views;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use engine::input::{Error, Fault};
use folder::Folder;
use jobs::Jobs;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// Room for the largest file that can be read, as base 64.
const MOST_BYTES: usize = 24 << 20;

/// What the requests share.
pub(crate) struct Server {
    folder: Folder,
    jobs: Jobs,
    port: u16,
}

impl Server {
    /// `root` is the working folder, and canonical.
    pub fn new(root: PathBuf, port: u16) -> Self {
        Self { folder: Folder::new(root), jobs: Jobs::default(), port }
    }

    pub fn run(self, listener: std::net::TcpListener) -> io::Result<()> {
        let guard = middleware::from_fn_with_state(self.port, guard::admit);
        let routes = Router::new()
            .route("/api/{call}", post(call))
            .route("/results/{job}/{*name}", get(download))
            .fallback(get(files::of_page))
            .layer(DefaultBodyLimit::max(MOST_BYTES))
            .layer(guard)
            .with_state(Arc::new(self));
        listener.set_nonblocking(true)?;
        // As much as a command has, since reading rules recurses.
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        let runtime = runtime.thread_stack_size(jobs::STACK_BYTES).enable_all().build()?;
        runtime.block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).await
        })
    }

    fn answer(&self, call: &str, body: Value) -> Result<Value, Error> {
        let Self { folder, jobs, .. } = self;
        match call {
            "stamp" => Ok(folder.stamp()),
            "folder" => Ok(folder.listing()),
            "open" => folder.open(read(body)?),
            "save" => folder.save(read(body)?),
            "compose" => Ok(json!({ "text": read::<documents::Document>(body)?.text()? })),
            "catalogue" => game::catalogue(),
            "game" => game::describe(folder, read(body)?),
            "rulebook" => rulebook::describe(folder, read(body)?),
            "list" => army::import(folder, read(body)?),
            "bill" => army::bill(folder, read(body)?),
            "play" => jobs.play(folder, read(body)?),
            "watch" => Ok(jobs.watch(read(body)?)),
            "cancel" => Ok(jobs.cancel(read(body)?)),
            _ => Err(Fault::new(format!("there is no call `{call}`")).into()),
        }
    }
}

fn read<T: DeserializeOwned>(body: Value) -> Result<T, Fault> {
    T::deserialize(body).map_err(|cause| Fault::new(format!("cannot read the request: {cause}")))
}

/// On a thread of its own, so that neither its time nor its failure touches other requests.
async fn apart<T: IntoResponse + Send + 'static>(
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> Response {
    let done = tokio::task::spawn_blocking(work).await;
    match done.unwrap_or_else(|cause| Err(Error::failure("answer", cause))) {
        Ok(answer) => answer.into_response(),
        Err(error) => {
            let status = match error.is_bad_input() {
                true => StatusCode::UNPROCESSABLE_ENTITY,
                false => StatusCode::INTERNAL_SERVER_ERROR,
            };
            (status, Json(json!({ "faults": faults::listed(error.faults()) }))).into_response()
        }
    }
}

async fn call(
    State(server): State<Arc<Server>>,
    Path(call): Path<String>,
    Json(body): Json<Value>,
) -> Response {
    apart(move || server.answer(&call, body).map(Json)).await
}

async fn download(
    State(server): State<Arc<Server>>,
    Path((job, name)): Path<(String, String)>,
    Query(options): Query<Vec<(String, String)>>,
) -> Response {
    apart(move || files::of_results(&*server.jobs.downloads(&job)?, &name, &options)).await
}
