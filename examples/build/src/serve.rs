//! `cargo xtask serve`: a folder as a web site, for this computer alone.

use std::fs::File;
use std::net::Ipv4Addr;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, ResponseBox, Server};

use crate::dist::files_in;

#[expect(missing_debug_implementations, reason = "the server has none")]
pub struct Site {
    server: Server,
    folder: PathBuf,
}

impl Site {
    /// Port 0 takes any that is free.
    pub fn listen(folder: PathBuf, port: u16) -> Result<Self> {
        let server = Server::http((Ipv4Addr::LOCALHOST, port))
            .map_err(|error| anyhow!("cannot listen on port {port}: {error}"))?;
        Ok(Self { server, folder })
    }

    pub fn address(&self) -> String {
        format!("http://{}/", self.server.server_addr())
    }

    pub fn serve_for_ever(&self) {
        for request in self.server.incoming_requests() {
            let not_found = || Response::from_string("Not found").with_status_code(404).boxed();
            let response = self.find(request.url()).unwrap_or_else(not_found);
            // A visitor who leaves early is no reason to stop.
            _ = request.respond(response);
        }
    }

    fn find(&self, url: &str) -> Option<ResponseBox> {
        let path = url.split('?').next()?.trim_start_matches('/');
        let wanted = PathBuf::from(if path.is_empty() { "index.html" } else { path });
        // Only a listed file is opened, so no path leads out of the folder.
        let file = files_in(&self.folder).ok()?.into_iter().find(|file| *file == wanted)?;
        let kind = mime_guess::from_path(&file).first_or_text_plain();
        let header = Header::from_bytes("Content-Type", kind.as_ref()).ok()?;
        let contents = File::open(self.folder.join(file)).ok()?;
        Some(Response::from_file(contents).with_header(header).boxed())
    }
}
