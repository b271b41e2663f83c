//! What each address answers. A view only reads, and an action changes the what-if or the disk.

use super::Workbench;
use super::guard::{Guard, own_page_only, token_only};
use super::views::{self, Answer};
use crate::diagnostic::Problems;
use crate::limits;
use crate::workspace::editing::{Edit, EditSession};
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

type Route = MethodRouter<Arc<Workbench>>;

pub fn router(workbench: Arc<Workbench>, guard: Arc<Guard>) -> Router {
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
        .route("/edit", action(|workbench, edit: Edit| workbench.session().edit(edit)))
        .route("/undo", button(EditSession::undo))
        .route("/rebase", button(EditSession::rebase))
        .route("/save", button(EditSession::save))
        .route(
            "/discard",
            button(|session| {
                session.discard();
                Ok(())
            }),
        )
        .layer(from_fn_with_state(Arc::clone(&guard), token_only));
    Router::new()
        .nest("/api", api)
        .fallback(get(page_file))
        .layer(DefaultBodyLimit::max(limits::REQUEST_BYTES))
        .layer(from_fn_with_state(guard, own_page_only))
        .with_state(workbench)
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

fn view<Q: DeserializeOwned + Send + 'static>(work: fn(&Workbench, Q) -> Answer) -> Route {
    get(async move |State(workbench): State<Arc<Workbench>>, Query(query)| {
        answer(move || work(&workbench, query)).await
    })
}

fn action<B: DeserializeOwned + Send + 'static>(
    work: impl Fn(&Workbench, B) -> Result<(), Problems> + Copy + Send + Sync + 'static,
) -> Route {
    post(async move |State(workbench): State<Arc<Workbench>>, Json(body)| {
        answer(move || {
            let outcome = work(&workbench, body);
            workbench.note_change();
            outcome.map(|()| json!({}))
        })
        .await
    })
}

fn button(work: fn(&mut EditSession) -> Result<(), Problems>) -> Route {
    action(move |workbench, _: IgnoredAny| work(&mut workbench.session()))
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
