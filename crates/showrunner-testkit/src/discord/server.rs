//! The HTTP side: a thread that turns requests into calls, and outcomes into replies.

use std::io;
use std::net::TcpListener;
use std::thread::{self, JoinHandle};
use std::time::{Duration, UNIX_EPOCH};

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::header::{AUTHORIZATION, CONTENT_TYPE};
use hyper::http::response::Builder;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use serde_json::{Value, json};
use tokio::sync::oneshot;

use super::fault::{LastingLimit, Trouble};
use super::multipart::parts;
use super::request::{Call, Refusal};
use super::world::{Shared, TOKEN, World};
use super::{Request, Violation};

/// Discord's limit on an upload to a guild without boosts.
pub(super) const MAX_BODY: usize = 10 << 20;

const STALLED: io::ErrorKind = io::ErrorKind::TimedOut;

type Reply = hyper::Response<Vec<u8>>;

#[derive(Debug)]
pub(super) struct Server(Option<(oneshot::Sender<()>, JoinHandle<()>)>);

impl Server {
    pub(super) fn start(listener: TcpListener, world: Shared) -> io::Result<Self> {
        listener.set_nonblocking(true)?;
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_io().enable_time().build()?;
        let listener = {
            let _inside = runtime.enter();
            tokio::net::TcpListener::from_std(listener)?
        };
        let (stop, stopped) = oneshot::channel();
        runtime.spawn(accept(listener, world));
        let thread = thread::Builder::new().name("local-discord".into());
        Ok(Self(Some((stop, thread.spawn(move || _ = runtime.block_on(stopped))?))))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.0.take() {
            drop(stop);
            _ = thread.join();
        }
    }
}

async fn accept(listener: tokio::net::TcpListener, world: Shared) {
    while let Ok((stream, _)) = listener.accept().await {
        _ = stream.set_nodelay(true);
        let world = world.clone();
        let service = service_fn(move |request| serve(world.clone(), request));
        tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
    }
}

/// An error closes the connection, which is how a reply gets lost.
async fn serve(
    world: Shared,
    request: hyper::Request<Incoming>,
) -> io::Result<hyper::Response<Full<Bytes>>> {
    let (head, body) = request.into_parts();
    let header = |name| head.headers.get(name).and_then(|value| value.to_str().ok());
    let target = head.uri.path_and_query().map_or("", |target| target.as_str());
    let token = header(AUTHORIZATION).and_then(|value| value.strip_prefix("Bot "));
    let mut call = Call::new(head.method.as_str(), target, token);
    match Limited::new(body, MAX_BODY).collect().await {
        Ok(body) => call.read(header(CONTENT_TYPE).unwrap_or(""), &body.to_bytes()),
        Err(error) => call.unreadable = Some(format!("the body cannot be read: {error}")),
    }
    let flight = Flight::begin(&world);
    flight.travel().await;
    let reply = world.lock().reply(call);
    if reply.as_ref().is_err_and(|error| error.kind() == STALLED) {
        std::future::pending::<()>().await;
    }
    flight.travel().await;
    Ok(reply?.map(Full::from))
}

/// A request that has no reply yet. It is dropped with its connection, if the client gives up.
struct Flight<'a>(&'a Shared);

impl<'a> Flight<'a> {
    fn begin(world: &'a Shared) -> Self {
        let network = &mut world.lock().network;
        network.in_flight += 1;
        network.most_in_flight = network.most_in_flight.max(network.in_flight);
        Self(world)
    }

    /// One way.
    async fn travel(&self) {
        let latency = self.0.lock().network.latency;
        if !latency.is_zero() {
            tokio::time::sleep(latency / 2).await;
        }
    }
}

impl Drop for Flight<'_> {
    fn drop(&mut self) {
        self.0.lock().network.in_flight -= 1;
    }
}

impl Call {
    pub(super) fn new(method: &str, target: &str, token: Option<&str>) -> Self {
        let target = target.strip_prefix("/api/v10").unwrap_or(target).trim_start_matches('/');
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        Self {
            route: format!("{method} /{}", path.replace("%40", "@")),
            query: query.into(),
            authorized: token == Some(TOKEN),
            ..Self::default()
        }
    }

    pub(super) fn read(&mut self, content_type: &str, body: &[u8]) {
        self.unreadable = read(self, body, content_type).err();
    }
}

fn read(call: &mut Call, body: &[u8], content_type: &str) -> Result<(), String> {
    let mut json = body;
    if let Some((_, boundary)) = content_type.split_once("boundary=") {
        json = &[];
        for part in parts(body, boundary.trim_matches('"')).ok_or("the form is cut off")? {
            match part.filename {
                _ if part.name == "payload_json" => json = part.bytes,
                Some(name) => call.uploads.push((name.into(), part.bytes.into())),
                None => return Err(format!("the form has no field {:?}", part.name)),
            }
        }
    } else if !body.is_empty() && !content_type.starts_with("application/json") {
        return Err("the Content-Type is not application/json".into());
    }
    if !json.is_empty() {
        call.body = serde_json::from_slice(json).map_err(|error| format!("not JSON: {error}"))?;
    }
    Ok(())
}

impl World {
    pub(super) fn reply(&mut self, call: Call) -> io::Result<Reply> {
        let trouble = self.trouble_for(&call.route);
        match trouble {
            Some(Trouble::Delay(by)) => self.advance(by),
            Some(Trouble::Stall) => return Err(STALLED.into()),
            _ => {}
        }
        let mut code = None;
        let reply = match (trouble, self.download(&call)) {
            (Some(Trouble::RateLimit(wait)), _) => self.rate_limited(wait),
            (Some(Trouble::LastingLimit(limit, left)), _) => refusal_under(limit, left),
            (Some(Trouble::ServerError(status)), _) => {
                start(status, "text/html").body("<html>Something went wrong</html>".into())
            }
            (_, Some(bytes)) => start(200, "application/octet-stream").body(bytes),
            _ => {
                let outcome = match trouble {
                    Some(Trouble::Refusal { status, code }) => {
                        Err(Refusal::new(status, code, "Injected"))
                    }
                    _ => self.route(&call),
                };
                match outcome {
                    Ok(Value::Null) => Builder::new().status(204).body(Vec::new()),
                    Ok(json) => start(200, JSON).body(json.to_string().into()),
                    Err(refusal) => {
                        code = Some(refusal.code);
                        let reply =
                            start(refusal.status, JSON).body(refusal.json().to_string().into());
                        let violation = |problem| Violation { route: call.route.clone(), problem };
                        self.violations.extend(refusal.violations.into_iter().map(violation));
                        reply
                    }
                }
            }
        };
        let reply = reply.map_err(io::Error::other)?;
        let Call { route, query, body, .. } = call;
        let (at, status) = (self.now(), reply.status().as_u16());
        self.requests.push(Request { route, query, body, at, status, code });
        match trouble {
            Some(Trouble::LostReply) => Err(io::ErrorKind::ConnectionAborted.into()),
            _ => Ok(reply),
        }
    }

    /// A lasting limit that covers the request comes before any fault, and has the time that is left.
    fn trouble_for(&mut self, route: &str) -> Option<Trouble> {
        if let Some((limit, began, lasting)) = self.network.lasting_limit {
            let left = lasting.saturating_sub(self.since(began));
            if !left.is_zero() && limit.covers(route) {
                return Some(Trouble::LastingLimit(limit, left));
            }
        }
        let trouble = self.faults.iter_mut().find_map(|fault| fault.strike(route))?;
        let Trouble::LastingLimit(limit, lasting) = trouble else { return Some(trouble) };
        self.network.lasting_limit = Some((limit, self.now(), lasting));
        limit.covers(route).then_some(trouble)
    }

    fn download(&self, call: &Call) -> Option<Vec<u8>> {
        let id = call.route.strip_prefix("GET /attachments/")?.parse().ok()?;
        self.files.get(&id).map(|file| file.bytes.clone())
    }

    fn rate_limited(&self, wait: Duration) -> hyper::http::Result<Reply> {
        let wait = wait.as_secs_f64();
        let body = json!({ "message": "You are being rate limited.", "retry_after": wait, "global": false });
        start(429, JSON)
            .header("retry-after", wait.ceil().to_string())
            .header("x-ratelimit-scope", "user")
            .header("x-ratelimit-bucket", "local")
            .header("x-ratelimit-limit", "5")
            .header("x-ratelimit-remaining", "0")
            .header("x-ratelimit-reset", (self.since(UNIX_EPOCH).as_secs_f64() + wait).to_string())
            .header("x-ratelimit-reset-after", wait.to_string())
            .body(body.to_string().into())
    }
}

fn refusal_under(limit: LastingLimit, left: Duration) -> hyper::http::Result<Reply> {
    let left = left.as_secs_f64();
    let refusal = |kind| start(429, kind).header("retry-after", left.ceil().to_string());
    if limit == LastingLimit::Cloudflare {
        return refusal("text/html")
            .body("<html>Error 1015: you are being rate limited</html>".into());
    }
    let body =
        json!({ "message": "You are being rate limited.", "retry_after": left, "global": true });
    refusal(JSON)
        .header("x-ratelimit-global", "true")
        .header("x-ratelimit-scope", "global")
        .body(body.to_string().into())
}

const JSON: &str = "application/json";

fn start(status: u16, content_type: &'static str) -> Builder {
    Builder::new().status(status).header(CONTENT_TYPE, content_type)
}
