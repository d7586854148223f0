//! What a ceremony says.

/// The words of a ceremony.
pub trait Words: Send + Sync + 'static {
    /// One player's new tribe.
    fn reveal(&self, player: &str, tribe: &str) -> String {
        format!("# {tribe}\n\n## {player}!")
    }
}

pub(crate) struct DefaultWords;

impl Words for DefaultWords {}
