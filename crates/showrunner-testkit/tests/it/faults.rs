use showrunner::{GuildId, GuildMember, MemoryRoster, PortError, Roster};
use showrunner_testkit::{Call, Fault, Faults};

fn roster(guild: &GuildId) -> MemoryRoster<u8, u8> {
    let roster = MemoryRoster::new();
    roster.add_member(guild, GuildMember::new(1, "Wren", []));
    roster
}

fn failure() -> Fault {
    Fault::fail(PortError::retry("down"))
}

#[tokio::test]
async fn a_failure_comes_before_or_after_the_effect() {
    let (guild, faults) = (GuildId::new(1), Faults::new());
    let inner = roster(&guild);
    let port = faults.wrap(inner.clone());
    faults.inject(failure());
    faults.inject(failure().after_effect().skip(1));

    assert!(port.grant(&guild, &1, &10).await.is_err());
    assert!(port.grant(&guild, &1, &20).await.is_err());
    assert!(port.grant(&guild, &1, &30).await.is_ok());
    assert_eq!(inner.member(&guild, &1).unwrap().roles, [20, 30]);
}

#[tokio::test]
async fn a_fault_strikes_only_its_method_and_guild() {
    let (guild, faults) = (GuildId::new(1), Faults::new());
    let port = faults.wrap(roster(&guild));
    faults.inject(failure().on(Call::Members).in_guild(&guild).skip(1).times(2));

    for works in [true, false, false, true] {
        assert!(port.roles(&guild).await.is_ok());
        assert!(port.members(&GuildId::new(2)).await.is_ok());
        assert_eq!(port.members(&guild).await.is_ok(), works);
    }
    assert_eq!(faults.calls(), [Call::Roles, Call::Members, Call::Members].repeat(4));
}

#[tokio::test]
async fn a_call_hangs_until_it_is_healed() {
    let (guild, faults) = (GuildId::new(1), Faults::new());
    let inner = roster(&guild);
    let port = faults.wrap(inner.clone());
    faults.inject(Fault::hang().always());

    let call = tokio::spawn(async move { port.grant(&GuildId::new(1), &1, &10).await });
    faults.hung().await;
    assert!(inner.member(&guild, &1).unwrap().roles.is_empty());
    faults.clear();
    call.await.unwrap().unwrap();
    assert_eq!(inner.member(&guild, &1).unwrap().roles, [10]);
}
