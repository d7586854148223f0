//! Choosing a template for a swap, and keeping a guild's own.

use serde::{Deserialize, Serialize};
use showrunner::swap::{MAX_TEMPLATE_NAME_CHARS, Template, TemplateSetup};

use super::Rules;
use super::panel::{Panel, PanelId, Way};
use crate::id::fingerprint;
use crate::router::{Access, Action, Context, Fault, Reply};
use crate::ui::{Button, Choice, Modal, Select, TextInput};
use crate::{RoleId, UserId};

const NO_TEMPLATE: u64 = 0;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Templates {
    Pick(PanelId),
    AskName(PanelId),
    Save(PanelId),
    Delete(PanelId, u64),
}

impl Action for Templates {
    const AREA: &'static str = "tpl";

    fn access(&self) -> Access {
        Access::Host
    }

    fn modal(&self, _: &Context<'_>) -> Option<Modal> {
        let Self::AskName(id) = *self else { return None };
        let description =
            "It keeps the format and the rules, and replaces your template of that name";
        let input = TextInput::line(MAX_TEMPLATE_NAME_CHARS);
        Some(Modal::new(&Self::Save(id), "Save as template").text(
            "name",
            "Name",
            description,
            input,
        ))
    }

    async fn run(self, cx: &Context<'_>) -> Result<Reply, Fault> {
        let (Self::Pick(id) | Self::AskName(id) | Self::Save(id) | Self::Delete(id, _)) = self;
        let panel = id.load(cx).await?;
        let template = match self {
            Self::AskName(_) => return Err(Fault::Malformed),
            Self::Pick(_) => match cx.value()? {
                NO_TEMPLATE => None,
                picked => Some(find(cx, picked).await?),
            },
            Self::Save(_) => {
                let template = setup(&panel, cx.field("name")?).check()?;
                cx.show.save_template(cx.guild, &template).await?;
                Some(template)
            }
            Self::Delete(_, picked) => {
                cx.show.delete_template(cx.guild, find(cx, picked).await?.name()).await?;
                None
            }
        };
        id.edit(cx, |panel| {
            if let Some(template) = &template {
                (panel.way, panel.odd_players) = (Way::Drawn, template.odd_players());
            }
            if let Self::Save(_) = self {
                panel.rules.clear();
            }
            panel.template.clone_from(&template);
        })
        .await?;
        Rules::Show(id).run(cx).await
    }
}

async fn find(cx: &Context<'_>, picked: u64) -> Result<Template<UserId, RoleId>, Fault> {
    let templates = cx.show.templates(cx.guild).await?;
    templates.into_iter().find(|template| key(template) == picked).ok_or(Fault::Stale)
}

/// Everything on the panel that a template can hold.
fn setup(panel: &Panel, name: String) -> TemplateSetup<UserId, RoleId> {
    let (format, rules) = panel.format_and_rules();
    let base = panel.template.as_ref();
    TemplateSetup::new(name)
        .format(format.or_else(|| base.map(|base| base.format().clone())).unwrap_or_default())
        .odd_players(panel.odd_players)
        .rules(base.into_iter().flat_map(Template::rules).cloned().chain(rules))
}

fn key(template: &Template<UserId, RoleId>) -> u64 {
    fingerprint(template.name())
}

pub(super) async fn select(cx: &Context<'_>, panel: &Panel) -> Result<Select, Fault> {
    let current = panel.template.as_ref().map(key);
    let templates = cx.show.templates(cx.guild).await?;
    let choices =
        templates.iter().map(|t| Choice::new(key(t), t.name()).selected(current == Some(key(t))));
    Ok(Select::of([Choice::new(NO_TEMPLATE, "No template")].into_iter().chain(choices))
        .placeholder("Template"))
}

pub(super) fn buttons(panel: &Panel) -> impl Iterator<Item = Button> {
    let own = panel.template.as_ref().filter(|template| !Template::built_in().contains(template));
    let delete = own
        .map(|own| Button::new(&Templates::Delete(panel.id, key(own)), "Delete template").danger());
    [Button::new(&Templates::AskName(panel.id), "Save as template")].into_iter().chain(delete)
}
