//! One request at a time to one site, by that site's rules.

use std::{
    io::{self, Cursor, Read},
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    thread,
    time::{Duration, Instant},
};

use ureq::{
    Agent, Proxy,
    http::{Response, response::Parts},
    tls::{RootCerts, TlsConfig},
};

use super::{FetchError, Site, Sites};
use crate::{
    task::{Progress, Task},
    text::counted,
};

const STOP_CHECKED_EVERY: Duration = Duration::from_millis(100);
/// What lichess asks for after a 429 that names no time.
const USUAL_PAUSE: Duration = Duration::from_secs(60);
const LONGEST_PAUSE: Duration = Duration::from_secs(300);
const MOST_PAUSES: usize = 3;
const MOST_REDIRECTS: usize = 5;

pub(super) struct Client<'a> {
    site: Site,
    origin: &'a str,
    token: Option<&'a str>,
    /// The variable that names a proxy which cannot be used.
    bad_proxy: Option<&'static str>,
    agent: Agent,
    task: &'a Task,
}

/// What the thread of a request reports. A blocked socket cannot be interrupted, but a channel can.
enum Event {
    Head(Parts),
    Bytes(Vec<u8>),
    End(Result<(), FetchError>),
}

/// A reply's bytes. Where they end early, reading just ends, and [`Body::finish`] tells why.
pub(super) struct Body<'a> {
    site: Site,
    events: Receiver<Event>,
    unread: Cursor<Vec<u8>>,
    end: Option<Result<(), FetchError>>,
    task: &'a Task,
}

fn user_agent(sites: &Sites) -> String {
    let contact = sites.contact.as_deref().unwrap_or("the person at this IP address");
    let contact: String = contact.chars().filter(|&c| c == ' ' || c.is_ascii_graphic()).collect();
    format!("plyback/{} (chess viewer; contact: {contact})", env!("CARGO_PKG_VERSION"))
}

/// ureq passes over a variable that it cannot read, and would then go straight to the site.
fn proxy_for(origin: &str, variables: &[(&'static str, String)]) -> Result<Option<Proxy>, &'static str> {
    let is_for_origin =
        |name: &str| origin.starts_with("https://") || !name.eq_ignore_ascii_case("https_proxy");
    let Some((name, address)) = variables.iter().find(|(name, _)| is_for_origin(name)) else {
        return Ok(None);
    };
    let is_exempt = |rules: Proxy| origin.parse().is_ok_and(|origin| rules.is_no_proxy(&origin));
    if Proxy::try_from_env().is_some_and(is_exempt) {
        return Ok(None);
    }
    Proxy::new(address).map(Some).map_err(|_| *name)
}

impl<'a> Client<'a> {
    pub(super) fn new(sites: &'a Sites, site: Site, task: &'a Task) -> Self {
        let origin = sites.origin(site);
        #[allow(deprecated, reason = "it lacks only post-quantum key exchange, and builds in seconds")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(provider);
        let proxy = proxy_for(origin, &sites.proxies);
        let bad_proxy = proxy.as_ref().err().copied();
        let proxy = proxy.unwrap_or_default();
        // A proxy could read the token of a request that is not encrypted.
        let is_private = proxy.is_none() || origin.starts_with("https://");
        let config = Agent::config_builder()
            .tls_config(tls.root_certs(RootCerts::PlatformVerifier).build())
            .proxy(proxy)
            .user_agent(user_agent(sites))
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_resolve(Some(sites.patience))
            .timeout_connect(Some(sites.patience))
            .timeout_per_read(Some(sites.patience))
            .timeout_per_write(Some(sites.patience));
        let token = sites.lichess_token.as_deref().filter(|_| site == Site::Lichess && is_private);
        Self { site, origin, token, bad_proxy, agent: config.build().new_agent(), task }
    }

    pub(super) fn drop_token(&mut self) {
        self.token = None;
    }

    pub(super) fn has_token(&self) -> bool {
        self.token.is_some()
    }

    /// The path of an address that a reply gave, if that is on this site.
    pub(super) fn path_on_site<'b>(&self, address: &'b str) -> Option<&'b str> {
        let usual = match self.site {
            Site::Lichess => super::LICHESS_ORIGIN,
            Site::ChessCom => super::CHESSCOM_ORIGIN,
        };
        let path =
            address.strip_prefix(self.origin).or_else(|| address.strip_prefix(usual)).unwrap_or(address);
        (path.starts_with('/') && !path.starts_with("//")).then_some(path)
    }

    /// The reply's status and body. Follows redirects within the site, and waits as long as a 429 asks.
    pub(super) fn get(&self, path: &str, accept: &str) -> Result<(u16, Body<'a>), FetchError> {
        let mut path = path.to_owned();
        let mut pauses = 0;
        let mut redirects = 0;
        loop {
            let (head, body) = self.send(&path, accept)?;
            let header = |name| head.headers.get(name).and_then(|value| value.to_str().ok());
            match (head.status.as_u16(), header("location")) {
                (429, _) => {
                    drop(body);
                    let seconds = header("retry-after").and_then(|text| text.trim().parse().ok());
                    let pause = seconds.map_or(USUAL_PAUSE, Duration::from_secs);
                    pauses += 1;
                    if pauses > MOST_PAUSES || pause > LONGEST_PAUSE {
                        return Err(FetchError::Busy(self.site));
                    }
                    self.pause(pause)?;
                }
                (301..=303 | 307 | 308, Some(location)) => {
                    redirects += 1;
                    if redirects > MOST_REDIRECTS {
                        return Err(FetchError::Circles(self.site));
                    }
                    path = self.path_on_site(location).ok_or(FetchError::Elsewhere(self.site))?.to_owned();
                }
                (status, _) => return Ok((status, body)),
            }
        }
    }

    fn pause(&self, length: Duration) -> Result<(), FetchError> {
        let seconds = |time: Duration| counted(time.as_secs_f64().ceil() as usize, "second");
        self.task.inform(format!("{} asks for a pause: waiting {}", self.site, seconds(length)));
        let end = Instant::now() + length;
        while let Some(left) = end.checked_duration_since(Instant::now()) {
            if self.task.is_stopped() {
                return Err(FetchError::Interrupted);
            }
            self.task.advance(|| Progress {
                words: format!("The site asks for a pause: {} to go", seconds(left)),
                fraction: None,
            });
            thread::sleep(left.min(STOP_CHECKED_EVERY));
        }
        Ok(())
    }

    fn send(&self, path: &str, accept: &str) -> Result<(Parts, Body<'a>), FetchError> {
        if self.task.is_stopped() {
            return Err(FetchError::Interrupted);
        }
        if let Some(variable) = self.bad_proxy {
            return Err(FetchError::Proxy(variable));
        }
        let mut request = self.agent.get(format!("{}{path}", self.origin)).header("Accept", accept);
        if let Some(token) = self.token {
            if !token.bytes().all(|byte| byte.is_ascii_graphic()) {
                return Err(FetchError::TokenMalformed);
            }
            request = request.header("Authorization", format!("Bearer {token}"));
        }
        let (sender, events) = mpsc::sync_channel(16);
        let (site, has_proxy) = (self.site, self.agent.config().proxy().is_some());
        thread::spawn(move || {
            let end = match request.call() {
                Ok(response) => relay(site, response, &sender),
                Err(error) => Err(match unanswered(site, &error) {
                    FetchError::Unreachable(_, cause) if has_proxy => {
                        FetchError::Unreachable(site, format!("through your proxy: {cause}"))
                    }
                    failure => failure,
                }),
            };
            let _ = sender.send(Event::End(end));
        });
        let body = Body { site, events, unread: Cursor::default(), end: None, task: self.task };
        match body.next_event() {
            Event::Head(head) => Ok((head, body)),
            Event::End(Err(error)) => Err(error),
            Event::Bytes(_) | Event::End(Ok(())) => Err(FetchError::Cut(site)),
        }
    }
}

/// Passes a response on until it ends or nobody listens.
fn relay(site: Site, response: Response<ureq::Body>, sender: &SyncSender<Event>) -> Result<(), FetchError> {
    let (head, body) = response.into_parts();
    let mut event = Event::Head(head);
    let mut reader = body.into_reader();
    let mut buffer = vec![0; 32 << 10];
    while sender.send(event).is_ok() {
        event = match reader.read(&mut buffer) {
            Ok(0) => break,
            Ok(read) => Event::Bytes(buffer[..read].to_vec()),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => Event::Bytes(Vec::new()),
            Err(error) => {
                return Err(match ureq::Error::from(error) {
                    ureq::Error::Timeout(_) => FetchError::Silent(site),
                    _ => FetchError::Cut(site),
                });
            }
        };
    }
    Ok(())
}

fn unanswered(site: Site, error: &ureq::Error) -> FetchError {
    use io::ErrorKind::{ConnectionReset, UnexpectedEof};
    let cause = match error {
        ureq::Error::Timeout(ureq::Timeout::Resolve | ureq::Timeout::Connect) => "no answer".into(),
        ureq::Error::Timeout(_) => return FetchError::Silent(site),
        ureq::Error::Protocol(_) => return FetchError::NotGames(site),
        ureq::Error::Io(error) if matches!(error.kind(), ConnectionReset | UnexpectedEof) => {
            return FetchError::Cut(site);
        }
        ureq::Error::Io(error) => error.to_string(),
        // These would quote an address that a reply gave.
        ureq::Error::BadUri(_) | ureq::Error::Http(_) => "the address is malformed".into(),
        other => other.to_string(),
    };
    FetchError::Unreachable(site, cause)
}

impl Body<'_> {
    fn next_event(&self) -> Event {
        while !self.task.is_stopped() {
            match self.events.recv_timeout(STOP_CHECKED_EVERY) {
                Ok(event) => return event,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Event::End(Err(FetchError::Cut(self.site))),
            }
        }
        Event::End(Err(FetchError::Interrupted))
    }

    /// Why the bytes ended before the reply did.
    pub(super) fn finish(self) -> Result<(), FetchError> {
        self.end.unwrap_or(Ok(()))
    }
}

impl Read for Body<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.unread.read(buffer)?;
            if read > 0 || buffer.is_empty() || self.end.is_some() {
                return Ok(read);
            }
            match self.next_event() {
                Event::Bytes(bytes) => self.unread = Cursor::new(bytes),
                Event::End(end) => self.end = Some(end),
                Event::Head(_) => self.end = Some(Ok(())),
            }
        }
    }
}
