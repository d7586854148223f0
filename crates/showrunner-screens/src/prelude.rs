//! What every area of screens is written with.

pub(crate) use serde::{Deserialize, Serialize};
pub(crate) use showrunner::Id;

pub(crate) use crate::card::Card;
pub(crate) use crate::command::{Command, Kind, Parameter};
pub(crate) use crate::context::Context;
pub(crate) use crate::control::{Button, Choice, Select};
pub(crate) use crate::fault::Fault;
pub(crate) use crate::form::{Form, TextInput};
pub(crate) use crate::handler::{Access, Area, Handler};
pub(crate) use crate::pager::Pager;
pub(crate) use crate::request::{Invocation, Reply, Request};
pub(crate) use crate::text::{
    Keyword, Text, ToText, md, msg, named_player, named_role, player, role, unworded,
};
pub(crate) use crate::token::{Action, fingerprint, short_fingerprint};
