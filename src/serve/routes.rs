//! What each address answers. A view only reads, and an action changes the what-if or the disk.

use super::guard::{Guard, own_page_only, token_only};
use super::views::{self, Answer, problems};
use super::{Workbench, actions, building, transfer};
use crate::diagnostic::Problems;
use crate::limits;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Query, State};
use axum::http::{StatusCode, Uri, header};
use axum::middleware::from_fn_with_state;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use include_dir::{Dir, include_dir};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::sync::Arc;
use ts_rs::TS;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/serve/page");

/// What the page may send, and what it may be sent.
pub trait Sent: DeserializeOwned + TS + Send + 'static {}
pub trait Shown: Serialize + TS + Send + 'static {}
impl<T: DeserializeOwned + TS + Send + 'static> Sent for T {}
impl<T: Serialize + TS + Send + 'static> Shown for T {}

/// Takes every address: to answer it, or to describe it to the page's type checker.
pub trait Api {
    fn view<Q: Sent, A: Shown>(&mut self, name: &str, work: fn(&Workbench, Q) -> Answer<A>);
    fn action<B: Sent, A: Shown>(&mut self, name: &str, work: fn(&Workbench, B) -> Answer<A>);
}

pub fn declare(api: &mut impl Api) {
    api.view("version", views::project::version);
    api.view("project", views::project::summary);
    api.view("changes", views::project::changes);
    api.view("creatures", views::list::creatures);
    api.view("parents", views::list::parents);
    api.view("creature", views::creature::sheet);
    api.view("explanation", views::creature::explanation);
    api.view("form", views::form::form);
    api.view("table", views::rules::table);
    api.view("rulings", views::rules::rulings);
    api.view("formulas", views::rules::formulas);
    api.view("effect", views::effect::effect);
    api.view("plot", views::plot::plot);
    api.view("matchup", views::matchup::matchup);
    api.view("odds", views::odds::odds);
    api.view("audit", views::audit::audit);
    api.view("review", views::review::pending);
    api.action("review", views::review::decide);
    api.action("edit", actions::edit);
    api.action("paste", actions::paste);
    api.action("build", building::build);
    api.action("settle", actions::settle);
    api.action("undo", actions::undo);
    api.action("redo", actions::redo);
    api.action("discard", actions::discard);
    api.action("save", actions::save);
    api.action("show-broken", actions::show_broken);
    api.action("start", transfer::start);
}

pub fn router(workbench: Arc<Workbench>, guard: Arc<Guard>) -> Router {
    let upload = post(upload).layer(DefaultBodyLimit::max(limits::SPREADSHEET_BYTES));
    let mut api = Router::new().route("/download", get(download)).route("/import", upload);
    declare(&mut api);
    Router::new()
        .nest("/api", api.layer(from_fn_with_state(Arc::clone(&guard), token_only)))
        .fallback(get(page_file))
        .layer(DefaultBodyLimit::max(limits::REQUEST_BYTES))
        .layer(from_fn_with_state(guard, own_page_only))
        .with_state(workbench)
}

impl Api for Router<Arc<Workbench>> {
    fn view<Q: Sent, A: Shown>(&mut self, name: &str, work: fn(&Workbench, Q) -> Answer<A>) {
        let handler = async move |State(workbench): State<Arc<Workbench>>, Query(query)| {
            answer(move || work(&workbench, query).map(Json)).await
        };
        *self = std::mem::take(self).route(&format!("/{name}"), get(handler));
    }

    fn action<B: Sent, A: Shown>(&mut self, name: &str, work: fn(&Workbench, B) -> Answer<A>) {
        let handler = async move |State(workbench): State<Arc<Workbench>>, Json(body)| {
            change(workbench, move |workbench| work(workbench, body)).await
        };
        *self = std::mem::take(self).route(&format!("/{name}"), post(handler));
    }
}

async fn download(
    State(workbench): State<Arc<Workbench>>,
    Query(wanted): Query<transfer::Download>,
) -> Response {
    answer(move || transfer::download(&workbench, wanted)).await
}

async fn upload(
    State(workbench): State<Arc<Workbench>>,
    Query(file): Query<transfer::Upload>,
    bytes: Bytes,
) -> Response {
    change(workbench, move |workbench| transfer::import(workbench, file, bytes.into())).await
}

/// The page comes from the binary, so no address names a file on disk.
async fn page_file(address: Uri) -> Response {
    let name = if address.path() == "/" { "index.html" } else { address.path().trim_start_matches('/') };
    let Some(file) = PAGE.get_file(name) else { return StatusCode::NOT_FOUND.into_response() };
    let kind = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("html") => "text/html; charset=utf-8",
        _ => "text/plain; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, kind)], file.contents()).into_response()
}

async fn change<A: Shown>(
    workbench: Arc<Workbench>,
    work: impl FnOnce(&Workbench) -> Answer<A> + Send + 'static,
) -> Response {
    answer(move || {
        let outcome = work(&workbench);
        workbench.note_change();
        outcome.map(Json)
    })
    .await
}

/// Evaluating takes a thread of its own, so that other requests are still answered.
async fn answer<A: IntoResponse + Send + 'static>(
    work: impl FnOnce() -> Answer<A> + Send + 'static,
) -> Response {
    match tokio::task::spawn_blocking(work).await {
        Ok(Ok(answer)) => answer.into_response(),
        Ok(Err(Problems(refusals))) => {
            (StatusCode::CONFLICT, Json(problems::grouped(&refusals))).into_response()
        }
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
    }
}
