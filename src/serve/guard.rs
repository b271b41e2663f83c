//! Keeps out other web sites, and other users of the machine.

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use std::sync::Arc;

const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub struct Guard {
    port: u16,
    pub token: String,
}

impl Guard {
    pub fn new(port: u16) -> Result<Self, getrandom::Error> {
        Ok(Self { port, token: format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?) })
    }

    /// A site that points its own name at this machine still sends that name as the host.
    fn is_own_page(&self, headers: &HeaderMap) -> bool {
        let Some(host) = headers.get(header::HOST).and_then(|host| host.to_str().ok()) else { return false };
        let (name, port) = host.rsplit_once(':').unwrap_or((host, "80"));
        matches!(name, "127.0.0.1" | "localhost")
            && port == self.port.to_string()
            && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == format!("http://{host}"))
    }

    /// Takes as long whichever byte is wrong.
    fn has_token(&self, headers: &HeaderMap) -> bool {
        let wanted = format!("Bearer {}", self.token);
        let given = headers.get(header::AUTHORIZATION).map_or(&[][..], HeaderValue::as_bytes);
        given.len() == wanted.len()
            && given.iter().zip(wanted.bytes()).fold(0, |wrong, (a, b)| wrong | (a ^ b)) == 0
    }
}

/// For every request.
pub async fn own_page_only(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    if !guard.is_own_page(request.headers()) {
        return (StatusCode::FORBIDDEN, "The workbench answers only its own page.").into_response();
    }
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    (headers, next.run(request).await).into_response()
}

/// For every request that reads or changes the project.
pub async fn token_only(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    if !guard.has_token(request.headers()) {
        return (StatusCode::FORBIDDEN, "Open the address that `statwright serve` printed.").into_response();
    }
    next.run(request).await
}
