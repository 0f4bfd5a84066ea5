//! Balancing and retries. tonic takes no service config, so a client does both itself.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use tonic::metadata::MetadataValue;
use tonic::transport::{Channel, Endpoint};
use tonic::{Code, Request, Response, Status};

use crate::v1::Reason;

/// Servers share their room among callers, so each service names itself.
const CALLER: &str = "game-backend";
/// The time for all the tries of one call.
const DEADLINE: Duration = Duration::from_secs(10);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(1);
const FIRST_WAIT: Duration = Duration::from_millis(20);
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// A channel to each server. Keep one `Servers` for the life of the program.
pub struct Servers {
    channels: Vec<Channel>,
    calls: AtomicUsize,
}

impl Servers {
    /// Takes `HOST:PORT,HOST:PORT...`. Each channel connects, and reconnects, when it is used.
    pub fn new(addresses: &str) -> Result<Self, tonic::transport::Error> {
        let mut channels = Vec::new();
        for address in addresses.split(',') {
            let endpoint = Endpoint::from_shared(format!("http://{address}"))?;
            channels.push(endpoint.connect_timeout(CONNECT_TIMEOUT).connect_lazy());
        }
        Ok(Self { channels, calls: AtomicUsize::new(0) })
    }

    /// Sends `message` to one server after another, until it has an answer or a final error.
    /// Every call of lanesim is safe to repeat.
    pub async fn call<In: Clone, Out, Sent: Future<Output = Result<Response<Out>, Status>>>(
        &self,
        message: In,
        send: impl Fn(Channel, Request<In>) -> Sent,
    ) -> Result<Out, Status> {
        let deadline = Instant::now() + DEADLINE;
        let mut turn = self.calls.fetch_add(1, Ordering::Relaxed);
        let mut backoff = FIRST_WAIT;
        let mut misses = 0;
        loop {
            let mut request = Request::new(message.clone());
            request.metadata_mut().insert("x-lanesim-caller", MetadataValue::from_static(CALLER));
            request.set_timeout(deadline.saturating_duration_since(Instant::now()));
            let status = match send(self.channels[turn % self.channels.len()].clone(), request).await {
                Ok(response) => return Ok(response.into_inner()),
                Err(status) => status,
            };
            turn += 1;
            // In a roll-out only some servers may hold a catalog, so a pinned call asks them all.
            if reason(&status) == Some(Reason::CatalogNotHeld) && misses + 1 < self.channels.len() {
                misses += 1;
                continue;
            }
            // The random part keeps clients that were refused together from returning together.
            let wait = least_wait(&status).map(|least| least.max(backoff).mul_f64(1.0 + fastrand::f64() / 5.0));
            match wait {
                Some(wait) if Instant::now() + wait < deadline => tokio::time::sleep(wait).await,
                _ => return Err(status),
            }
            backoff = LONGEST_WAIT.min(backoff * 2);
        }
    }
}

/// How long to wait before another try, or `None` if another try cannot help.
fn least_wait(status: &Status) -> Option<Duration> {
    match status.code() {
        // The trailer is -1 for a request that is too large. A busy proxy sends none.
        Code::ResourceExhausted => {
            let pushback = trailer(status, "grpc-retry-pushback-ms").unwrap_or("0");
            pushback.parse().ok().map(Duration::from_millis)
        }
        Code::Unavailable | Code::Cancelled => Some(Duration::ZERO),
        // Without a reason, these mean that tonic or a proxy lost its connection.
        Code::Internal | Code::Unknown if reason(status).is_none() => Some(Duration::ZERO),
        _ => None,
    }
}

/// Why the call failed. It is `None` if the error is not lanesim's own, or its reason is new.
pub fn reason(status: &Status) -> Option<Reason> {
    trailer(status, "lanesim-reason").and_then(Reason::from_str_name)
}

fn trailer<'a>(status: &'a Status, name: &str) -> Option<&'a str> {
    status.metadata().get(name)?.to_str().ok()
}
