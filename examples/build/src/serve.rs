//! `cargo xtask serve`: a folder as a web site, for this computer alone.
//!
//! Each connection gets a thread and one answer. With tiny_http's pool of threads, one of the page's
//! parallel requests can wait for ever behind a connection that the browser keeps open.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::{fs, thread};

use anyhow::{Context, Result};

use crate::dist::files_in;

const MAX_REQUEST_BYTES: u64 = 64 << 10;

#[derive(Debug)]
pub struct Site {
    listener: TcpListener,
    address: SocketAddr,
    folder: PathBuf,
}

impl Site {
    /// Port 0 takes any that is free.
    pub fn listen(folder: PathBuf, port: u16) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen on port {port}"))?;
        Ok(Self { address: listener.local_addr()?, listener, folder })
    }

    pub fn address(&self) -> String {
        format!("http://{}/", self.address)
    }

    pub fn serve_for_ever(&self) {
        thread::scope(|scope| {
            for connection in self.listener.incoming().flatten() {
                // A visitor who leaves early is no reason to stop.
                scope.spawn(|| _ = self.answer(connection));
            }
        });
    }

    fn answer(&self, mut connection: TcpStream) -> Result<()> {
        let lines = BufReader::new((&connection).take(MAX_REQUEST_BYTES)).lines();
        let request: Vec<String> =
            lines.map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        let url = request.first().and_then(|line| line.split(' ').nth(1)).context("no request")?;
        let (status, kind, body) = match self.find(url) {
            Some(file) => {
                let kind = mime_guess::from_path(&file).first_raw().unwrap_or("text/plain");
                ("200 OK", kind, fs::read(file)?)
            }
            None => ("404 Not Found", "text/plain", b"Not found".to_vec()),
        };
        let len = body.len();
        let headers = format!("Content-Type: {kind}\r\nContent-Length: {len}\r\nConnection: close");
        write!(connection, "HTTP/1.1 {status}\r\n{headers}\r\n\r\n")?;
        Ok(connection.write_all(&body)?)
    }

    fn find(&self, url: &str) -> Option<PathBuf> {
        let path = url.split('?').next()?.trim_start_matches('/');
        let wanted = Path::new(if path.is_empty() { "index.html" } else { path });
        // Only a listed file is opened, so no path leads out of the folder.
        let file = files_in(&self.folder).ok()?.into_iter().find(|file| file == wanted)?;
        Some(self.folder.join(file))
    }
}
