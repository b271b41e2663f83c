//! What each address answers. A view only reads, and an action changes the what-if or the disk.

use super::Bench;
use super::guard::{Guard, own_page_only, token_only};
use super::views::{self, Answer};
use crate::diagnostic::Problems;
use crate::limits;
use crate::project::workspace::{Edit, Workspace};
use axum::extract::{DefaultBodyLimit, Query, State};
use axum::http::{StatusCode, Uri, header};
use axum::middleware::from_fn_with_state;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router};
use include_dir::{Dir, include_dir};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::json;
use std::sync::Arc;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/serve/page");

type Route = MethodRouter<Arc<Bench>>;

pub fn router(bench: Arc<Bench>, guard: Arc<Guard>) -> Router {
    let api = Router::new()
        .route("/version", view(views::project::version))
        .route("/project", view(views::project::summary))
        .route("/changes", view(views::project::changes))
        .route("/creatures", view(views::list::creatures))
        .route("/creature", view(views::creature::sheet))
        .route("/explanation", view(views::creature::explanation))
        .route("/form", view(views::form::form))
        .route("/table", view(views::rules::table))
        .route("/rulings", view(views::rules::rulings))
        .route("/effect", view(views::effect::effect))
        .route("/plot", view(views::plot::plot))
        .route("/review", view(views::review::pending).merge(action(views::review::decide)))
        .route("/edit", action(|bench, edit: Edit| bench.workspace().edit(edit)))
        .route("/undo", button(Workspace::undo))
        .route("/rebase", button(Workspace::rebase))
        .route("/save", button(Workspace::save))
        .route(
            "/discard",
            button(|workspace| {
                workspace.discard();
                Ok(())
            }),
        )
        .layer(from_fn_with_state(Arc::clone(&guard), token_only));
    Router::new()
        .nest("/api", api)
        .fallback(get(page_file))
        .layer(DefaultBodyLimit::max(limits::REQUEST_BYTES))
        .layer(from_fn_with_state(guard, own_page_only))
        .with_state(bench)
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

fn view<Q: DeserializeOwned + Send + 'static>(work: fn(&Bench, Q) -> Answer) -> Route {
    get(async move |State(bench): State<Arc<Bench>>, Query(query)| answer(move || work(&bench, query)).await)
}

fn action<B: DeserializeOwned + Send + 'static>(
    work: impl Fn(&Bench, B) -> Result<(), Problems> + Copy + Send + Sync + 'static,
) -> Route {
    post(async move |State(bench): State<Arc<Bench>>, Json(body)| {
        answer(move || {
            let outcome = work(&bench, body);
            bench.note_change();
            outcome.map(|()| json!({}))
        })
        .await
    })
}

fn button(work: fn(&mut Workspace) -> Result<(), Problems>) -> Route {
    action(move |bench, _: IgnoredAny| work(&mut bench.workspace()))
}

/// Evaluating takes a thread of its own, so that other requests are still answered.
async fn answer(work: impl FnOnce() -> Answer + Send + 'static) -> Response {
    match tokio::task::spawn_blocking(work).await {
        Ok(Ok(answer)) => Json(answer).into_response(),
        Ok(Err(Problems(problems))) => {
            (StatusCode::CONFLICT, Json(json!({"problems": views::problems(&problems)}))).into_response()
        }
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
    }
}
