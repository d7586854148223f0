//! What both bots are put through. Each bot's test includes this, and supplies `Bot`, `start`,
//! `deliver`, `BINARY` and `READS_LABEL_MODALS`.

mod avalon;
mod faults;
mod rotation;
mod season;
mod server;
mod starting;
mod whole_season;

pub(crate) use server::Server;
