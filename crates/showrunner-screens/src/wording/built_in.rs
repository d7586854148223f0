//! The catalogues that are compiled in.

macro_rules! catalogues {
    ($($file:literal,)*) => {
        pub(super) const ENGLISH: &str =
            concat!($(include_str!(concat!("../../locales/en/", $file, ".ftl")), "\n"),*);
        pub(super) const SPANISH: &str =
            concat!($(include_str!(concat!("../../locales/es/", $file, ".ftl")), "\n"),*);
    };
}

catalogues! {
    "avalon",
    "avalon-errors",
    "avalon-table",
    "backlog",
    "castbot",
    "core",
    "errors",
    "figures",
    "rotation",
    "rotation-errors",
    "season",
    "season-edits",
    "season-errors",
    "season-setup",
    "swap",
    "swap-errors",
}
