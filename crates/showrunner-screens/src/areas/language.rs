//! `/game-language`: the language of a guild's public messages.

use crate::prelude::*;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Language {
    /// With the page of the languages.
    Show(usize),
    Pick(usize),
}

impl Action for Language {
    const AREA: &'static str = "lang";
}

impl<P: Id, T: Id> Handler<P, T> for Language {
    /// Not `language`, which a bot may well have of its own.
    fn commands() -> Vec<Command> {
        vec![Command::new("game-language")]
    }

    fn from_command(_: &Invocation) -> Result<Self, Fault> {
        Ok(Self::Show(0))
    }

    fn access(&self) -> Access {
        Access::Host
    }

    async fn run(self, cx: &Context<'_, P, T>) -> Result<Reply, Fault> {
        let locales: Vec<&str> = cx.wording.locales().collect();
        let (Self::Show(page) | Self::Pick(page)) = self;
        if let Self::Pick(_) = self {
            let picked: String = cx.value()?;
            if !locales.contains(&picked.as_str()) {
                return Err(Fault::Stale);
            }
            cx.show.set_locale(cx.guild, Some(&picked)).await?;
        }

        let stored = cx.show.locale(cx.guild).await?;
        let current = stored.and_then(|locale| cx.wording.suiting(&locale).into_iter().next());
        let current = current.unwrap_or(cx.wording.default_language()).tag();
        let pager = Pager::new(locales.len(), cx.limits.choices, page);
        let choice = |tag: &&str| Choice::new(tag, name(cx, tag)).selected(*tag == current);
        let select = Select::of(pager.of(&locales).iter().map(choice));
        let turns = pager.turns(Self::Show, msg!("previous"), msg!("next"));
        let card = Card::from(msg!("language-title", language = name(cx, current)))
            .select(&Self::Pick(pager.page), select.placeholder(msg!("language-pick")))
            .buttons(turns.into_iter().filter(|_| pager.count > 1));
        Ok(cx.privately(card))
    }
}

/// What a language calls itself, or its tag if its catalogue does not say.
fn name<P, T>(cx: &Context<'_, P, T>, tag: &str) -> Text {
    let language = cx.wording.suiting(tag).into_iter().next();
    let name = language.and_then(|language| language.format("language-name", None, None)?.ok());
    Text::literal(name.unwrap_or(tag.into()))
}
