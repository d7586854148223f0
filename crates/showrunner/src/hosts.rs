//! Who is a host, and what hosts and players may do.

use crate::{GuildId, GuildMember, Id, PortError, Showrunner};

pub(crate) type HostRule<P, T> = Box<dyn Fn(&GuildId, &GuildMember<P, T>) -> bool + Send + Sync>;

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Whether `member` is a host: by the bot's [rule](crate::Builder::hosts), or else by their
    /// [`is_host`](GuildMember::is_host). A front end asks this about whoever gives a command.
    ///
    /// ```
    #[doc = scene!(roles)]
    /// assert!(show.is_host(&guild, &GuildMember::new(host, "Jeff", []).host(true)));
    /// assert!(!show.is_host(&guild, &GuildMember::new(ana, "Ana", [reef])));
    /// # Ok(()) }
    /// ```
    pub fn is_host(&self, guild: &GuildId, member: &GuildMember<P, T>) -> bool {
        self.host_rule().map_or(member.is_host, |rule| rule(guild, member))
    }

    /// Whether it was given a [`Builder::hosts`](crate::Builder::hosts), so that a front end's own
    /// idea of a host is not the last word.
    ///
    /// ```
    #[doc = scene!(empty)]
    /// assert!(!show.has_host_rule());
    /// # Ok(()) }
    /// ```
    pub fn has_host_rule(&self) -> bool {
        self.host_rule().is_some()
    }

    /// Asks the roster whether `roles` may be given and taken in the name of `host`.
    ///
    /// ```
    #[doc = scene!(request)]
    /// let roles = show.roles_touched(&guild, RoleAction::Swap(&request)).await?;
    /// show.check_host(&guild, &host, &roles).await?;
    /// show.start_swap(&guild, &request).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// What [`Roster::check_host`](crate::Roster::check_host) reports or, if the bot has its own
    /// rule for hosts, [`Roster::check_appointed_host`](crate::Roster::check_appointed_host).
    pub async fn check_host(
        &self,
        guild: &GuildId,
        host: &P,
        roles: &[T],
    ) -> Result<(), PortError> {
        if self.has_host_rule() {
            self.roster().check_appointed_host(guild, host, roles).await
        } else {
            self.roster().check_host(guild, host, roles).await
        }
    }
}

#[cfg(feature = "avalon")]
impl<P: Id> crate::AvalonTable<P> {
    /// Whether `who` may configure, start and cancel the game: its own host, or one of the guild's.
    pub fn may_manage(&self, who: &P, is_host: bool) -> bool {
        is_host || *who == self.host
    }

    /// Whether `who` may pause and resume the game's timers: any of its players, or a manager.
    pub fn may_pause(&self, who: &P, is_host: bool) -> bool {
        self.may_manage(who, is_host)
            || matches!(&self.state, crate::AvalonState::Playing(view) if view.players.contains(who))
    }
}

#[cfg(feature = "rotation")]
impl<P: Id, T> crate::RotationTable<P, T> {
    /// Whether `who` may pause or end the rotation, and seat, appoint or score others: whoever
    /// opened it, or one of the guild's hosts.
    pub fn may_manage(&self, who: &P, is_host: bool) -> bool {
        is_host || *who == self.host
    }

    /// Whether `who` may end the turn. A manager or a holder may. While nobody who holds the turn
    /// is there, so may any player.
    pub fn may_end_turn(&self, who: &P, is_host: bool) -> bool {
        let holders = self.rotation.holders();
        let holds = |player: &P| holders.iter().any(|holder| holder.player == *player);
        let is_attended = self.rotation.players().any(|it| !it.is_away && holds(it.id));
        self.may_manage(who, is_host)
            || holds(who)
            || (!is_attended && self.rotation.role_of(who).is_some())
    }

    /// Whether `who` may give `command`. Beyond [ending a turn](Self::may_end_turn), someone who
    /// is no [manager](Self::may_manage) decides only about their own seat. But a holder may give
    /// points for their turn, and any player may resume a table that has paused itself.
    ///
    /// ```
    #[doc = scene!(rotation)]
    /// use showrunner::rotation::Command;
    ///
    /// assert!(table.may_play(&bo, false, &Command::Leave(bo)));
    /// assert!(!table.may_play(&bo, false, &Command::Leave(cy)));
    /// assert!(table.may_play(&host, false, &Command::Leave(cy)));
    /// # Ok(()) }
    /// ```
    pub fn may_play(&self, who: &P, is_host: bool, command: &crate::rotation::Command<P>) -> bool {
        use crate::rotation::Command::{
            Advance, Award, ChangeTeam, ComeBack, GoAway, Join, JoinTeam, Leave, Resume, SignOfLife,
        };
        let is_seated = || self.rotation.role_of(who).is_some();
        match command {
            Advance(_) => self.may_end_turn(who, is_host),
            Award(..) if self.rotation.holders().iter().any(|it| it.player == *who) => true,
            Resume if self.rotation.is_idle() && is_seated() => true,
            SignOfLife if is_seated() => true,
            Join(seat)
            | JoinTeam(seat, _)
            | ChangeTeam(seat, _)
            | Leave(seat)
            | GoAway(seat)
            | ComeBack(seat) => seat == who || self.may_manage(who, is_host),
            _ => self.may_manage(who, is_host),
        }
    }
}

#[cfg(all(feature = "castlist", feature = "swap"))]
impl<P: Id, T> crate::DraftStatus<P, T> {
    /// The captain whose pick `who` may make now: their own, or as a host that of an absent one.
    pub fn picks_as(&self, who: &P, is_host: bool) -> Option<&P> {
        let captain = &self.due.as_ref()?.captain.id;
        (is_host || captain == who).then_some(captain)
    }
}
