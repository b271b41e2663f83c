//! Messages on standard input and output.
//!
//! The library's reader stops for good at the first message that is not valid Unicode, and an editor sends
//! one for any buffer that holds half a character.

use lsp_server::{ErrorCode, Message};
use serde_json::json;
use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{Receiver, channel};

/// The bodies of the editor's messages, which a thread of their own reads ahead.
pub struct Inbox {
    bodies: Receiver<io::Result<Vec<u8>>>,
    waiting: Option<io::Result<Vec<u8>>>,
}

impl Inbox {
    pub fn open() -> Self {
        let (sender, bodies) = channel();
        std::thread::spawn(move || {
            let mut input = io::stdin().lock();
            while let Some(body) = read_body(&mut input).transpose() {
                let is_last = body.is_err();
                if sender.send(body).is_err() || is_last {
                    break;
                }
            }
        });
        Self { bodies, waiting: None }
    }

    /// There is none when the input has ended. A message that cannot be parsed is answered here.
    pub fn next(&mut self) -> io::Result<Option<Message>> {
        while let Some(body) = self.waiting.take().or_else(|| self.bodies.recv().ok()) {
            match parse(&body?) {
                Ok(message) => return Ok(Some(message)),
                Err(error) => refuse(&error)?,
            }
        }
        Ok(None)
    }

    pub fn is_empty(&mut self) -> bool {
        self.waiting = self.waiting.take().or_else(|| self.bodies.try_recv().ok());
        self.waiting.is_none()
    }
}

pub fn send(message: impl Into<Message>) -> io::Result<()> {
    message.into().write(&mut io::stdout().lock())
}

/// The library's answers all have an id, and an unreadable message has none.
fn refuse(error: &serde_json::Error) -> io::Result<()> {
    let code = if error.is_data() { ErrorCode::InvalidRequest } else { ErrorCode::ParseError };
    let error = json!({ "code": code as i32, "message": error.to_string() });
    let (answer, mut out) =
        (json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string(), io::stdout().lock());
    write!(out, "Content-Length: {}\r\n\r\n{answer}", answer.len())?;
    out.flush()
}

fn parse(body: &[u8]) -> serde_json::Result<Message> {
    serde_json::from_str(&without_half_characters(body))
}

fn read_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut length = None;
    loop {
        let mut header = String::new();
        if input.read_line(&mut header)? == 0 {
            return Ok(None);
        }
        match header.split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("content-length") => {
                length = value.trim().parse().ok()
            }
            Some(_) => {}
            None => break,
        }
    }
    let (length, mut body) = (length.ok_or_else(|| io::Error::other("a message has no length"))?, Vec::new());
    input.take(length).read_to_end(&mut body)?;
    Ok(Some(body))
}

/// JSON in which each stray byte and each lone surrogate is U+FFFD, which takes one column as they do.
fn without_half_characters(body: &[u8]) -> String {
    let mut json = String::from_utf8_lossy(body).into_owned();
    let mut at = 0;
    while let Some(found) = json.as_bytes().get(at..).and_then(|rest| memchr::memchr(b'\\', rest)) {
        at += found;
        let unit = |at: usize| u16::from_str_radix(json.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
        at += match (unit(at), unit(at + 6)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => 12,
            (Some(0xD800..=0xDFFF), _) => {
                json.replace_range(at..at + 6, "\\uFFFD");
                6
            }
            _ => 2,
        };
    }
    json
}
