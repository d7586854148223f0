//! Discord's limits, from <https://discord.com/developers/docs/components/reference> unless
//! another source is given. Lengths are in UTF-16 units.

/// In a message, with the nested ones counted.
pub(super) const COMPONENTS: usize = 40;
/// All the text displays of a message together. Users report this one; the reference gives none.
pub(super) const TEXT: usize = 4000;
pub(super) const BUTTONS_IN_A_ROW: usize = 5;
pub(super) const BUTTON_LABEL: usize = 80;
pub(super) const CUSTOM_ID: usize = 100;
pub(super) const MEDIA_URL: usize = 2048;
pub(super) const MEDIA_DESCRIPTION: usize = 1024;
pub(super) const SELECT_OPTIONS: usize = 25;
pub(super) const SELECT_PLACEHOLDER: usize = 150;
/// An option's label, and its description.
pub(super) const OPTION_TEXT: usize = 100;
pub(super) const INPUT_LENGTH: usize = 4000;
pub(super) const INPUT_PLACEHOLDER: usize = 100;
pub(super) const FIELD_LABEL: usize = 45;
pub(super) const FIELD_DESCRIPTION: usize = 100;

// <https://discord.com/developers/docs/interactions/receiving-and-responding>
pub(super) const MODAL_TITLE: usize = 45;
pub(super) const MODAL_FIELDS: usize = 5;

/// The users in `allowed_mentions`: <https://discord.com/developers/docs/resources/message>
pub(super) const PINGS: usize = 100;

/// An upload, unless the guild is boosted: <https://discord.com/developers/docs/reference#uploading-files>
pub(super) const FILE_BYTES: usize = 10 << 20;
