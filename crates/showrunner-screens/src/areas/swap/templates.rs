//! Choosing a template for a swap, and keeping a guild's own.

use showrunner::swap::{MAX_TEMPLATE_NAME_CHARS, Template, TemplateSetup};

use super::actions::{Rules, Templates};
use super::panel::{Panel, Way};
use crate::errors::template_name;
use crate::prelude::*;

const NO_TEMPLATE: u64 = 0;

impl<P: Id, T: Id> Handler<P, T> for Templates {
    fn access(&self) -> Access {
        Access::Host
    }

    fn form(&self, _: &Request<P>) -> Option<Form> {
        let Self::AskName(id) = *self else { return None };
        let (label, help) = (msg!("templates-name"), msg!("templates-name-help"));
        let form = Form::new(&Self::Save(id), msg!("templates-save"));
        Some(form.text("name", label, help, TextInput::line(MAX_TEMPLATE_NAME_CHARS)))
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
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
        let edit = |panel: &mut Panel<P, T>| {
            if let Some(template) = &template {
                (panel.way, panel.odd_players) = (Way::Drawn, template.odd_players());
            }
            if let Self::Save(_) = self {
                panel.rules.clear();
            }
            panel.template.clone_from(&template);
        };
        id.edit(cx, &edit).await?;
        Rules::<T>::Show(id).run(cx).await
    }
}

async fn find<P: Id, T: Id>(cx: &Context<'_, P, T>, picked: u64) -> Result<Template<P, T>, Fault> {
    let templates = cx.show.templates(cx.guild).await?;
    templates.into_iter().find(|template| key(template) == picked).ok_or(Fault::Stale)
}

/// Everything on the panel that a template can hold.
fn setup<P: Id, T: Id>(panel: &Panel<P, T>, name: String) -> TemplateSetup<P, T> {
    let (format, rules) = panel.format_and_rules();
    let base = panel.template.as_ref();
    TemplateSetup::new(name)
        .format(format.or_else(|| base.map(|base| base.format().clone())).unwrap_or_default())
        .odd_players(panel.odd_players)
        .rules(base.into_iter().flat_map(Template::rules).cloned().chain(rules))
}

fn key<P: Id, T: Id>(template: &Template<P, T>) -> u64 {
    fingerprint(template.name())
}

pub(super) async fn select<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    panel: &Panel<P, T>,
) -> Result<Select, Fault> {
    let current = panel.template.as_ref().map(key);
    let templates = cx.show.templates(cx.guild).await?;
    let choices = templates.iter().map(|it| {
        Choice::new(key(it), template_name(it.name())).selected(current == Some(key(it)))
    });
    let none = Choice::new(NO_TEMPLATE, msg!("templates-none"));
    Ok(Select::of([none].into_iter().chain(choices)).placeholder(msg!("templates-pick")))
}

pub(super) fn buttons<P: Id, T: Id>(panel: &Panel<P, T>) -> impl Iterator<Item = Button> {
    let own = panel.template.as_ref().filter(|template| !Template::built_in().contains(template));
    let delete = own.map(|own| Templates::Delete(panel.id, key(own)));
    let delete = delete.map(|action| Button::new(&action, msg!("templates-delete")).danger());
    [Button::new(&Templates::AskName(panel.id), msg!("templates-save"))].into_iter().chain(delete)
}
