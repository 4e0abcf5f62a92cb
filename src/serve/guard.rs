//! Keeps other sites out: a page anywhere can aim its visitor's browser at this machine.

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::{self, HeaderMap, HeaderValue};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

/// The page runs no script but its own files, and fetches nothing from elsewhere.
const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; \
                      frame-ancestors 'none'; object-src 'none'";

fn is_ours(headers: &HeaderMap, port: u16) -> bool {
    let each = |name| headers.get_all(name).iter().map(|own| own.to_str().unwrap_or_default());
    let hosts = Vec::from_iter(each("host"));
    let [host] = hosts[..] else { return false };
    // Another name that leads here is a site's own, pointed at this machine.
    let (name, asked) = host.split_once(':').unwrap_or((host, "80"));
    ["127.0.0.1", "localhost"].iter().any(|own| own.eq_ignore_ascii_case(name))
        && asked == port.to_string()
        && each("origin").all(|origin| origin.strip_prefix("http://") == Some(host))
        && each("sec-fetch-site").all(|site| ["same-origin", "none"].contains(&site))
}

pub(super) async fn admit(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = if is_ours(request.headers(), port) && request.uri().host().is_none() {
        next.run(request).await
    } else {
        let advice =
            format!("Sandtable answers only its own page. Type http://127.0.0.1:{port}/\n");
        (StatusCode::FORBIDDEN, advice).into_response()
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
        (header::HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
