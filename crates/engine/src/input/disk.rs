//! A file's bytes, and its bytes as text.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::{Fault, Parsed, Source};

/// Far above any real experiment, rulebook or army list.
const MAX_BYTES: u64 = 16 << 20;

/// What a word processor saves, whatever the file is then called, by its first bytes.
const DOCUMENTS: [(&[u8], &str); 4] = [
    (b"{\\rtf", "rich text (RTF)"),
    (b"PK\x03\x04", "a document or workbook (such as docx, odt or xlsx)"),
    (b"\xd0\xcf\x11\xe0", "a document or workbook (such as doc or xls)"),
    (b"%PDF-", "a PDF"),
];

/// `what` names the kind of file, for the message if it cannot be read.
pub(super) fn read_bytes(path: &Path, what: &str) -> Parsed<Vec<u8>> {
    let fault = |cause: &str| unreadable(path, what, cause);
    if path.is_dir() {
        return Err(fault("it is a folder"));
    }
    // A pipe does not tell its size.
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes)) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Err(fault("there is no such file").help(neighbour(path)))
        }
        Err(error) => Err(fault(&error.to_string())),
        Ok(size) if size as u64 > MAX_BYTES => Err(fault("it is over 16 MB")),
        Ok(_) => Ok(bytes),
    }
}

/// With no `.`, and `..` only at its start. The disk is not asked.
pub fn normalised(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components().filter(|part| *part != Component::CurDir) {
        if part == Component::ParentDir && plain.file_name().is_some() {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    plain
}

/// Refuses a path that leads out of `root`, by its words or through a link, or that is a pipe or a
/// device. `root` is canonical, and the file need not exist.
pub fn check_within(root: &Path, path: &Path) -> Parsed<()> {
    let full = root.join(path);
    let is_inside = |real: PathBuf| real.starts_with(root) && (real.is_file() || real.is_dir());
    // The words come first: merely asking about a network path would open a connection.
    if normalised(&full).starts_with(root)
        && let Some(known) = full.ancestors().find(|own| own.symlink_metadata().is_ok())
        && known.canonicalize().is_ok_and(is_inside)
        && !full.components().skip(known.components().count()).any(|it| it == Component::ParentDir)
    {
        return Ok(());
    }
    Err(Fault::new(format!("`{}` is not a file in the folder that is served", path.display()))
        .help("copy it into the folder, or serve one that holds it"))
}

pub fn as_text(path: &Path, what: &str, bytes: &[u8]) -> Parsed<Arc<Source>> {
    let (text, help) = (decode(bytes), "save it as plain text or as CSV, in UTF-8");
    if let Some((_, kind)) = DOCUMENTS.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(unreadable(path, what, &format!("it is {kind}, not a text file")).help(help));
    }
    if text.contains('\0') {
        let cause = "it is not a text file, or is in an encoding such as UTF-32";
        return Err(unreadable(path, what, cause).help(help));
    }
    Ok(Source::new(path.display().to_string(), text))
}

fn unreadable(path: &Path, what: &str, cause: &str) -> Fault {
    Fault::new(format!("cannot read the {what} `{}`: {cause}", path.display()))
}

/// Notepad and spreadsheets save UTF-8, UTF-16 with a byte-order mark, or Windows-1252.
/// `chardetng` would do this in one call, but even when told to expect Western text it misread 136
/// of 1,230 short Windows-1252 lists: a row of dashes or bullets made it choose Cyrillic.
fn decode(bytes: &[u8]) -> String {
    let (text, _, damaged) = encoding_rs::UTF_8.decode(bytes);
    let text = if damaged { encoding_rs::WINDOWS_1252.decode(bytes).0 } else { text };
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Suggests the file that a missing one was probably meant to be.
fn neighbour(path: &Path) -> String {
    if path.to_string_lossy().contains(char::is_control) {
        return "a backslash is special between double quotes: write / in its place".into();
    }
    let folder = path.parent().filter(|p| !p.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut names: Vec<String> = std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
        .collect();
    names.sort();
    let wanted = path.file_name().unwrap_or_default().to_string_lossy();
    match super::nearest(&wanted, &names) {
        Some(name) => format!("did you mean `{}`?", path.with_file_name(name).display()),
        None => "check the name; a path inside a file starts from that file's folder".into(),
    }
}
