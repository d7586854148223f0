use showrunner::AvalonError;
use showrunner::avalon::{
    DealSetup, Game, MerlinMode, Move, MoveError, Role, RoleConfig, SetupProblem, SetupWarning,
    Step, Target, Token,
};

use super::{check, worded};
use crate::variants::{assert_covers, variant};

#[test]
fn every_refusal_of_a_lobby() {
    use AvalonError as E;
    check(
        "showrunner::AvalonError",
        &[
            E::<u64>::ChannelBusy,
            E::UnknownGame,
            E::AlreadyStarted,
            E::NotStarted,
            E::AlreadyJoined,
            E::NotJoined,
            E::LobbyFull,
            E::Setup(RoleConfig::new().lunatic(true).brute(true).check(5).unwrap_err()),
            E::Move(MoveError::GameOver),
            E::TimerOutOfRange,
            E::NoTimers,
            E::KnowsAnotherSeat,
            E::UnknownOffer,
        ],
    );
}

#[test]
fn every_refused_move() {
    use MoveError as E;
    let roles = [Role::Servant, Role::Servant, Role::Servant, Role::Minion, Role::Minion];
    let deal = DealSetup::new((1_u64..).zip(roles)).check().unwrap();
    let mut game = Game::with_leader(deal, &1).unwrap();
    let (step, alone) = (game.step(), Move::Propose(vec![1]));
    check(
        "showrunner-avalon::MoveError",
        &[
            E::NotSeated,
            E::GameOver,
            game.play(&1, Step::new(9), &alone).unwrap_err(),
            E::WrongMove,
            E::NotYourMove,
            E::AlreadyMoved,
            game.play(&1, step, &alone).unwrap_err(),
            E::RepeatedPlayer(1),
            E::UnknownPlayer(1),
            E::CardNotAllowed,
            E::TargetIsSelf,
            E::HeldTheLady(1),
            E::HeldTheToken(1, Token::RefOfTheRain),
            E::NotOnTheTeam(1),
            E::TargetNotInPlay(Target::Cleric),
            E::WrongNumberNamed(Target::Guinevere),
            E::WrongNumberNamed(Target::Lovers),
            E::RoleNotOnOffer(Role::Merlin),
            E::AlreadySeated(1),
        ],
    );
}

#[test]
fn every_problem_of_a_deal() {
    use SetupProblem as E;
    let crowded = RoleConfig::new().morgana(true).mordred(true).brute(true).check(5).unwrap_err();
    let all_good = DealSetup::new((1..).zip([Role::Servant; 5])).check().unwrap_err();
    let lovers = RoleConfig::new().percival(true).role(Role::Tristan, true).check(5).unwrap_err();
    let mut samples = [crowded.problems(), all_good.problems(), lovers.problems()].concat();
    samples.extend([
        E::TooFewPlayers(3),
        E::TooManyPlayers,
        E::RepeatedPlayer(1, 2),
        E::ModesClash(MerlinMode::Decoy, MerlinMode::SplitIntel),
        E::ModeNeedsMerlin(MerlinMode::Decoy),
        E::NoVisibleEvil,
        E::ModeNeedsStandardOberon,
        E::RingTooSmall(2),
        E::RepeatedRole(Role::Merlin),
        E::RolesContradictConfig,
        E::InvalidAssassin,
        E::IntelMissing(MerlinMode::Decoy),
        E::IntelUnexpected(MerlinMode::Standard),
        E::InvalidCertainGroup,
        E::InvalidMixedEvil,
        E::InvalidMixedGood,
        E::InvalidDecoy,
        E::InvalidRing,
        E::LeaderNotSeated,
        E::IllegalHistory(Step::new(4)),
        E::RoleNeedsRole(Role::Moregano, Role::Morgana),
        E::RolesClash(Role::Melron, Role::MerlinPure),
        E::ModeExcludesRole(MerlinMode::Decoy, Role::MerlinPure),
        E::TokensClash(Token::LadyOfTheLake, Token::LadyOfTheSea),
        E::QuizNeedsMerlin,
        E::NobodyCanStrike(vec![Role::Hitberon, Role::EvilLancelot]),
        E::RingLeavesOut(Role::Hitberon),
        E::InvalidFalseSight,
        E::InvalidLoyaltyDeck,
        E::InvalidDisguise,
    ]);
    check("showrunner-avalon::SetupProblem", &samples);
}

#[test]
fn every_warning_of_a_deal() {
    use SetupWarning as W;
    check(
        "showrunner-avalon::SetupWarning",
        &[
            W::PercivalWithoutMorgana,
            W::MorganaWithoutPercival,
            W::PercivalWithoutMerlin,
            W::LadyUnderSevenPlayers,
            W::MordredWithChaosOberon,
            W::UnknownKey("gawain".into()),
            W::NoCheckToFool(Role::Trickster),
        ],
    );
}

#[test]
fn every_role_and_mode() {
    use MerlinMode as M;
    for role in Role::all() {
        assert_eq!(worded(role)[0], role.to_string());
    }
    for token in Token::all() {
        assert_eq!(worded(token)[0], token.to_string());
    }
    let targets = [Target::Merlin, Target::Lovers, Target::Guinevere, Target::Cleric];
    assert_covers("showrunner-avalon::Target", targets.iter().map(variant));
    for target in targets {
        assert_eq!(worded(&target)[0], target.to_string());
    }
    let modes = [M::Standard, M::Decoy, M::SplitIntel, M::OberonSplitIntel];
    assert_covers("showrunner-avalon::MerlinMode", modes.iter().map(variant));
    for mode in modes {
        assert_eq!(worded(&mode)[0], mode.to_string());
    }
}
