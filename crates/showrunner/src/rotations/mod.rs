//! A rotation in a channel, each change saved together with its message and its role changes.

mod error;
mod forget;
mod moves;
mod play;
mod stored;
mod table;

pub use crate::id::RotationId;
pub use error::RotationError;
pub(crate) use play::CustomOrders;
pub(crate) use stored::Stored;
pub use table::{
    RotationEvent, RotationRequest, RotationTable, RotationUpdate, TurnPoints, TurnView,
};
