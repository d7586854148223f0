use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use showrunner::PortErrorKind::Retry;
use showrunner_store::PostgresStore;
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use sqlx::{Executor, PgPool};

use crate::outage::Outage;
use crate::postgres_url;

#[derive(Clone, Copy, PartialEq)]
enum Link {
    Up,
    Down,
    /// It goes down between the next commit and its reply.
    Fraying,
}

/// Stands between a store and its server, on loopback.
#[derive(Clone)]
struct Relay(Arc<Mutex<Link>>);

impl Relay {
    async fn start(url: &str) -> (Self, PostgresStore) {
        let options: PgConnectOptions = url.parse().unwrap();
        let server = (options.get_host().to_owned(), options.get_port());
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let options = options.host("127.0.0.1").port(listener.local_addr().unwrap().port());
        let relay = Self(Arc::new(Mutex::new(Link::Up)));
        let theirs = relay.clone();
        thread::spawn(move || -> io::Result<()> {
            for client in listener.incoming() {
                let (client, server) = (client?, TcpStream::connect(&server)?);
                theirs.pump(client.try_clone()?, server.try_clone()?);
                theirs.pump(server, client);
            }
            Ok(())
        });
        let pool = PgPool::connect_with(options.ssl_mode(PgSslMode::Disable)).await.unwrap();
        (relay, PostgresStore::from_pool(pool).await.unwrap())
    }

    fn set(&self, link: Link) {
        *self.0.lock().unwrap() = link;
    }

    fn pump(&self, mut from: TcpStream, mut to: TcpStream) {
        let link = Arc::clone(&self.0);
        thread::spawn(move || {
            let mut buffer = [0; 8192];
            to.set_nodelay(true)?;
            while let Ok(length @ 1..) = from.read(&mut buffer) {
                // The one column of a commit's reply: a boolean that is true.
                let saved =
                    buffer[..length].windows(12).any(|w| w == b"D\0\0\0\x0b\0\x01\0\0\0\x01\x01");
                let mut link = link.lock().unwrap();
                if *link == Link::Fraying && saved {
                    *link = Link::Down;
                }
                if *link == Link::Down || to.write_all(&buffer[..length]).is_err() {
                    break;
                }
            }
            to.shutdown(Shutdown::Both)
        });
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL at SHOWRUNNER_POSTGRES_URL"]
async fn a_lost_connection_says_so_and_loses_nothing() {
    for link in [Link::Down, Link::Fraying] {
        let (relay, store) = Relay::start(&postgres_url("lost").await).await;
        let mut outage = Outage::before(store, 2).await;
        relay.set(link);
        outage.expect_failure(Retry, "the connection to PostgreSQL failed").await;
        relay.set(Link::Up);
        outage.expect_recovery().await;
    }
}

/// `trials/full-disk` fills a real disk, which takes root. Here the server only says so.
#[tokio::test]
#[ignore = "needs PostgreSQL at SHOWRUNNER_POSTGRES_URL"]
async fn a_server_that_reports_a_full_disk_loses_nothing() {
    const FILL: &str = "
        CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
        CREATE TRIGGER fill BEFORE INSERT OR UPDATE ON showrunner_records EXECUTE FUNCTION full_disk()";
    let pool = PgPool::connect(&postgres_url("full").await).await.unwrap();
    let mut outage = Outage::before(PostgresStore::from_pool(pool.clone()).await.unwrap(), 2).await;
    pool.execute(FILL).await.unwrap();
    outage.expect_failure(Retry, "PostgreSQL's disk is full").await;
    pool.execute("DROP TRIGGER fill ON showrunner_records").await.unwrap();
    outage.expect_recovery().await;
}
