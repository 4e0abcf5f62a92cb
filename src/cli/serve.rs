//! `sandtable serve`.

use std::net::{Ipv4Addr, TcpListener};

use engine::input::{Error, Fault};

use super::flags::Serve;
use super::terminal;
use crate::serve::Server;

/// The same each time, since a browser keeps the page's unsaved work under its address.
const USUAL_PORT: u16 = 1757;

pub(super) fn serve(flags: &Serve) -> Result<String, Error> {
    let unusable = |cause| {
        Fault::new(format!("cannot serve the folder `{}`: {cause}", flags.dir.display()))
            .help("name a folder that is there; an empty one will do")
    };
    // Files then have the names that `run` would give them there.
    std::env::set_current_dir(&flags.dir).map_err(unusable)?;
    let folder = std::env::current_dir().map_err(unusable)?;
    let listen = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = flags.port.map_or_else(|| listen(USUAL_PORT).or_else(|_| listen(0)), listen);
    let failed = |cause| {
        Error::failure(format!("listen on port {}", flags.port.unwrap_or_default()), cause)
            .with_help("give another --port, or leave it out")
    };
    let listener = listener.map_err(failed)?;
    let port = listener.local_addr().map_err(failed)?.port();
    let server = Server::new(folder.canonicalize().map_err(unusable)?, port);
    let address = format!("http://127.0.0.1:{port}/");
    terminal::say(&format!(
        "Sandtable is at {address}\nIt has the files of {}. Ctrl-C stops it.",
        folder.display()
    ))?;
    if !flags.no_open && open::that_detached(&address).is_err() {
        terminal::note("No browser could be started: open that address in yours.");
    }
    server.run(listener).map_err(|cause| Error::failure("serve the page", cause))?;
    Ok(String::new())
}
