//! The players' strengths, and the rules that read them.

use showrunner::castlist::{Castlists, Profile};
use showrunner::swap::{MAX_EXTREMES, MAX_STRENGTH, Rule};

use super::actions::{PanelId, Preview, Rules, Strengths};
use super::names::player_mention;
use super::panel::Panel;
use super::rules;
use crate::areas::season::decimal;
use crate::prelude::*;
use crate::request::{Input, read};

impl<P: Id, T: Id> Handler<P, T> for Strengths<P> {
    fn access(&self) -> Access {
        Access::Host
    }

    fn form(&self, request: &Request<P>) -> Option<Form> {
        let number = |example| TextInput::line(20).optional().placeholder(Text::literal(example));
        match (self, &request.input) {
            (Self::AskRating(id), Input::Click { values, .. }) => {
                let rate = Self::Rate(*id, read(values.first()?).ok()?);
                let (label, help) = (msg!("strengths-rating"), msg!("strengths-rating-help"));
                Some(Form::new(&rate, msg!("strengths-rate")).text(
                    "strength",
                    label,
                    help,
                    number("7"),
                ))
            }
            (Self::AskRules(id), _) => Some(
                Form::new(&Self::SetRules(*id), msg!("strengths-rules"))
                    .text("gap", msg!("strengths-gap"), msg!("strengths-gap-help"), number("1.5"))
                    .text("each", msg!("strengths-each"), msg!("strengths-each-help"), number("1")),
            ),
            _ => None,
        }
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        let panel = match self {
            Self::Show(id) => id.load(cx).await?,
            Self::Rate(id, who) => rate(cx, id, &who).await?,
            Self::SetRules(id) => {
                let rules = typed_rules(cx)?;
                let edit = |panel: &mut Panel<P, T>| {
                    panel.rules.retain(|rule| !rule.reads_strengths());
                    panel.rules.extend_from_slice(&rules);
                };
                id.edit(cx, &edit).await?
            }
            Self::AskRating(_) | Self::AskRules(_) => return Err(Fault::Malformed),
        };
        Ok(cx.privately(screen(&panel, &cx.show.castlists(cx.guild).await?)))
    }
}

/// None for a field that was left empty.
fn number<P: Id, T: Id>(cx: &Context<'_, P, T>, field: &str) -> Result<Option<f64>, Fault> {
    match cx.fields::<String>(field)?.concat().trim() {
        "" => Ok(None),
        text => match decimal(text).filter(|it| it.abs() <= MAX_STRENGTH.into()) {
            Some(number) => Ok(Some(number)),
            None => Err(Fault::Refused(msg!("strengths-not-a-number", limit = MAX_STRENGTH))),
        },
    }
}

async fn rate<P: Id, T: Id>(
    cx: &Context<'_, P, T>,
    id: PanelId,
    who: &P,
) -> Result<Panel<P, T>, Fault> {
    let strength = number(cx, "strength")?;
    if !in_game(&cx.show.castlists(cx.guild).await?).any(|other| other == who) {
        return Err(Fault::Refused(msg!("odds-not-in-draw", player = player(who))));
    }
    // The odds change with it, so a preview from before can no longer be confirmed.
    let panel = id.edit(cx, &|_| ()).await?;
    let rated = |mut profile: Profile<T>| {
        profile.strength = None;
        strength.into_iter().fold(profile, Profile::strength)
    };
    cx.show
        .edit_castlists(cx.guild, |castlists| castlists.edit_profile(who.clone(), rated))
        .await?;
    Ok(panel)
}

fn typed_rules<P: Id, T: Id>(cx: &Context<'_, P, T>) -> Result<Vec<Rule<P, T>>, Fault> {
    let gap = number(cx, "gap")?;
    if gap.is_some_and(|gap| gap < 0.0) {
        return Err(Fault::Refused(msg!("strengths-negative-gap")));
    }
    let each = match cx.fields::<String>("each")?.concat().trim() {
        "" => None,
        text => {
            Some(text.parse().ok().filter(|each| (1..=MAX_EXTREMES).contains(each)).ok_or_else(
                || Fault::Refused(msg!("strengths-each-unreadable", limit = MAX_EXTREMES)),
            )?)
        }
    };
    Ok(gap.map(Rule::mean_gap).into_iter().chain(each.map(Rule::spread_extremes)).collect())
}

fn in_game<P: Id, T: Id>(castlists: &Castlists<P, T>) -> impl Iterator<Item = &P> {
    let players = castlists.lineup().players();
    players.filter(|(_, status)| status.is_in_game()).map(|(player, _)| player)
}

fn screen<P: Id, T: Id>(panel: &Panel<P, T>, castlists: &Castlists<P, T>) -> Card {
    let (mut rated, mut unrated) = (Vec::new(), Vec::new());
    for who in in_game(castlists).filter(|who| !panel.left_out.contains(who)) {
        let name = player_mention(castlists, who);
        match castlists.profile(who).and_then(|profile| profile.strength) {
            Some(strength) => rated.push((f64::from(strength), name)),
            None => unrated.push(name),
        }
    }
    rated.sort_by(|a, b| b.0.total_cmp(&a.0));
    let line = |(strength, name): &(f64, Text)| md!("- {}: {}", name, strength.to_string());

    let mut card =
        Card::from(msg!("strengths-title")).text(Text::list(rated.iter().map(line), "\n", 1300));
    if !unrated.is_empty() {
        card = card.text(msg!("strengths-unrated", players = Text::list(unrated, ", ", 700)));
    }
    let (id, players) = (panel.id, Select::users::<P>(&[]).placeholder(msg!("strengths-rate")));
    card.text(rules::listed(panel, &|tribe| role(tribe)))
        .select(&Strengths::<P>::AskRating(id), players)
        .buttons([
            Button::new(&Preview::Show(id), msg!("swap-preview")).primary(),
            Button::new(&Strengths::<P>::AskRules(id), msg!("strengths-rules")),
            Button::new(&Rules::<T>::Show(id), msg!("back")),
        ])
}
