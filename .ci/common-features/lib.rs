//! Nothing but a manifest.
