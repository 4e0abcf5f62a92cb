//! What a browser fetches by its address: the page itself, and the files of a run.

use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use engine::input::{Error, Setting, Settings};
use include_dir::{Dir, include_dir};
use studies::experiment::Style;
use studies::play::WantedTrial;

use crate::output::replay::{Replay, TrialChoice};
use crate::output::{Downloads, sealed};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/serve/page");

/// These hold users' text. It is escaped; and if it were not, it could reach nothing from here.
const SANDBOX: &str = "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline'; \
                       style-src 'unsafe-inline'; img-src data:; font-src data:; \
                       frame-ancestors 'self'";

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next().unwrap_or_default() {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "csv" => "text/csv; charset=utf-8",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "pdf" => "application/pdf",
        "ttf" => "font/ttf",
        _ => "application/octet-stream",
    }
}

pub(super) async fn of_page(uri: Uri) -> Response {
    let name = Some(uri.path().trim_start_matches('/')).filter(|own| !own.is_empty());
    let name = name.unwrap_or("index.html");
    let font = ["regular.ttf", "bold.ttf"].iter().position(|own| *own == name);
    match font.map(|at| chart::FONT_FILES[at]).or_else(|| Some(PAGE.get_file(name)?.contents())) {
        Some(bytes) => ([(CONTENT_TYPE, media_type(name))], bytes).into_response(),
        None => (StatusCode::NOT_FOUND, "There is no such page.\n").into_response(),
    }
}

/// The `options` are a chart's style, and for `replay.html` the outcome to `find`.
pub(super) fn of_results(
    downloads: &Downloads,
    name: &str,
    options: &[(String, String)],
) -> Result<Response, Error> {
    let mut fields = Settings::default();
    for (key, value) in options {
        let (key, setting) = Setting::argument(&format!("{key}={value}"))?;
        fields.set(&key, setting);
    }
    let style = Style::take(&mut fields)?;
    let bytes = if name == "replay.html" {
        let choice = TrialChoice::Found(fields.word("find")?.unwrap_or(WantedTrial::Typical));
        sealed(Replay::of(downloads.results.plan(), 0, choice, &style)?.page())
    } else {
        downloads.bytes(name, &style)?
    };
    let headers = [(CONTENT_TYPE, media_type(name)), (CONTENT_SECURITY_POLICY, SANDBOX)];
    Ok((headers, bytes).into_response())
}
