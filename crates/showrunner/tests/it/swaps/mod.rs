mod bad_input;
mod controls;
mod faults;
mod logging;
mod placing;
mod properties;
mod scenarios;
mod stored;
