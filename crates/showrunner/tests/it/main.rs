//! The use cases, over in-memory ports.

#[cfg(feature = "avalon")]
mod avalon;
#[cfg(feature = "avalon")]
mod avalon_quiz;
#[cfg(all(feature = "castlist", feature = "swap"))]
mod camp;
#[cfg(all(feature = "avalon", feature = "castlist", feature = "rotation", feature = "swap"))]
mod damage;
#[cfg(all(feature = "avalon", feature = "castlist", feature = "rotation", feature = "swap"))]
mod forgetting;
#[cfg(all(feature = "avalon", feature = "castlist", feature = "rotation", feature = "swap"))]
mod front_ends;
#[cfg(all(feature = "avalon", feature = "castlist", feature = "rotation", feature = "swap"))]
mod hooks;
#[cfg(feature = "castlist")]
mod import;
#[cfg(all(feature = "avalon", feature = "castlist", feature = "rotation", feature = "swap"))]
mod no_roles;
#[cfg(feature = "avalon")]
mod own_ports;
#[cfg(all(feature = "castlist", feature = "swap"))]
mod planned_swaps;
#[cfg(feature = "rotation")]
mod rotations;
#[cfg(all(feature = "castlist", feature = "swap"))]
mod scheduler;
#[cfg(all(feature = "avalon", feature = "castlist", feature = "rotation", feature = "swap"))]
mod spawnable;
#[cfg(all(feature = "avalon", feature = "castlist", feature = "rotation", feature = "swap"))]
mod stored_names;
#[cfg(all(feature = "castlist", feature = "swap"))]
mod swaps;
#[cfg(all(feature = "avalon", feature = "castlist", feature = "rotation", feature = "swap"))]
mod troubles;
#[cfg(all(feature = "avalon", feature = "castlist", feature = "rotation", feature = "swap"))]
mod turns;
#[cfg(all(feature = "castlist", feature = "swap"))]
mod undo;
#[cfg(all(feature = "castlist", feature = "swap"))]
mod upkeep;
#[cfg(all(feature = "avalon", feature = "castlist", feature = "rotation", feature = "swap"))]
mod whole_store;
