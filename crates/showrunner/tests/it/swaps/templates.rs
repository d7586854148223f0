//! A guild's own templates.

use showrunner::swap::{Format, Template, TemplateSetup};
use showrunner::{Error, GuildId, MAX_TEMPLATES, SwapError};

use crate::camp::{Camp, request};

fn template(name: &str, format: Format<u64, u64>) -> Template<u64, u64> {
    TemplateSetup::new(name).format(format).check().unwrap()
}

#[tokio::test]
async fn a_saved_template_runs_a_swap_and_is_named_in_the_history() {
    let camp = Camp::new(&[3, 2]).await;
    camp.show.save_template(&camp.guild, &template("Ours", Format::Manual)).await.unwrap();
    camp.show.save_template(&camp.guild, &template("OURS", Format::Exile)).await.unwrap();
    let saved = camp.show.template(&camp.guild, " ours ").await.unwrap();
    camp.swap(&request(&[200, 201]).template(&saved)).await;

    assert_eq!((camp.reveals().len(), camp.summary().unplaced.len()), (4, 1));
    assert!(serde_json::to_string(&camp.castlists().await).unwrap().contains("\"OURS\""));
    assert_eq!(camp.show.templates(&GuildId::new(2)).await.unwrap(), Template::built_in());
}

#[tokio::test]
async fn a_guilds_template_hides_a_built_in_one_until_it_is_deleted() {
    let Camp { show, guild, .. } = Camp::new(&[2]).await;
    let ours = template("dissolve", Format::Manual);
    show.save_template(&guild, &ours).await.unwrap();
    assert_eq!(show.template(&guild, "Dissolve").await.unwrap(), ours);
    assert_eq!(show.templates(&guild).await.unwrap().len(), Template::<u64, u64>::built_in().len());

    show.delete_template(&guild, "Dissolve").await.unwrap();
    assert_eq!(show.templates(&guild).await.unwrap(), Template::built_in());
    let again = show.delete_template(&guild, "Dissolve").await;
    assert!(matches!(again, Err(Error::Swap(SwapError::UnknownTemplate(_)))));
}

#[tokio::test]
async fn a_full_list_takes_replacements_only() {
    let Camp { show, guild, .. } = Camp::new(&[2]).await;
    for number in 0..MAX_TEMPLATES {
        show.save_template(&guild, &template(&number.to_string(), Format::Random)).await.unwrap();
    }
    let extra = show.save_template(&guild, &template("extra", Format::Random)).await;
    assert!(matches!(extra, Err(Error::Swap(SwapError::TooManyTemplates))));
    show.save_template(&guild, &template("0", Format::Exile)).await.unwrap();
    assert!(show.templates(&guild).await.unwrap().len() <= 25);
}
