//! Giving a seat to someone else in mid-game.
//!
//! Taking a seat shows its secrets, so nobody can do it alone: not a stranger, not the table's
//! host, who is a player, and not a host of the guild. The newcomer offers, and then the seat's
//! holder agrees, or else most of the other players do. Evil is never most of the others at a full
//! table. Nothing here asks whether the seat is awaited, since that would find the assassin.

use super::end_vote::majority;
use super::news::News;
use super::stored::{Offer, Stored};
use super::{AvalonError, AvalonEvent, AvalonId, SeatOffer};
use crate::avalon::{MAX_PLAYERS, MoveError};
use crate::{Error, GuildId, Id, Showrunner};

/// Past this many open offers, the oldest lapses.
const MOST_OFFERS: usize = MAX_PLAYERS;

impl<P: Id> Stored<P> {
    fn seat_of(&self, player: &P) -> Result<usize, MoveError<P>> {
        let seat = self.players().iter().position(|seated| seated == player);
        seat.ok_or_else(|| MoveError::UnknownPlayer(player.clone()))
    }

    /// How many players it takes to give away the seat of `holder`.
    fn needed_to_replace(&self, holder: &P, gone: &[P]) -> usize {
        majority(self.players().iter().filter(|it| *it != holder && !gone.contains(it)).count())
    }

    fn seat_substitute(
        &mut self,
        Offer { substitute, holder, .. }: Offer<P>,
        gone: &[P],
        news: &mut News<P>,
    ) -> Result<(), AvalonError<P>> {
        let seat = self.seat_of(&holder)?;
        self.game()?.substitute(&holder, substitute.clone())?;
        self.replaced.retain(|(player, _)| *player != substitute);
        self.replaced.push((holder.clone(), seat));
        self.end_votes.retain(|(voter, _)| *voter != holder);
        self.offers.retain(|offer| offer.holder != holder);
        for offer in &mut self.offers {
            offer.agreed.retain(|player| *player != holder);
        }
        if let Some(watch) = &mut self.watch {
            watch.forget_step();
        }
        self.replace_absent_host(gone, news);

        let known = self.seat_view(&substitute)?;
        let view = Box::new(known.public);
        let (role, findings, turned_cards) =
            (Box::new(known.role), known.findings, known.turned_cards);
        let player = substitute.clone();
        news.announce(AvalonEvent::Substituted { substitute, replaced: holder, view });
        news.whisper(player, AvalonEvent::Inherited { role, findings, turned_cards });
        Ok(())
    }
}

impl<P: Id, T: Id> Showrunner<P, T> {
    /// Has `substitute`, who goes by `name`, offer to take the seat of `holder`. They learn nothing
    /// until the offer is [agreed to](Self::answer_avalon_offer). It replaces any other of theirs.
    ///
    /// # Errors
    /// [`AvalonError::KnowsAnotherSeat`] if they have held another seat in this game, another
    /// [`Error::Avalon`] if they have one now, the holder has none or the game is not in play, or a
    /// failure of the store.
    pub async fn offer_avalon_substitute(
        &self,
        guild: &GuildId,
        id: &AvalonId,
        substitute: &P,
        name: Option<&str>,
        holder: &P,
    ) -> Result<SeatOffer, Error<P, T>> {
        let gone = self.departed_from_avalon(guild, id).await?;
        let offered = self
            .change_avalon::<SeatOffer>(guild, id, &|stored, news| {
                stored.undecided_game()?;
                if stored.players().contains(substitute) {
                    return Err(MoveError::AlreadySeated(substitute.clone()).into());
                }
                let seat = stored.seat_of(holder)?;
                if stored
                    .replaced
                    .iter()
                    .any(|(player, held)| player == substitute && *held != seat)
                {
                    return Err(AvalonError::KnowsAnotherSeat);
                }
                let is_theirs = |offer: &Offer<P>| offer.substitute == *substitute;
                if let Some(same) =
                    stored.offers.iter().find(|it| is_theirs(it) && it.holder == *holder)
                {
                    return Ok(same.number);
                }
                stored.offers.retain(|offer| !is_theirs(offer));
                if stored.offers.len() >= MOST_OFFERS {
                    stored.offers.remove(0);
                }
                stored.set_name(substitute, name.unwrap_or_default());
                let offer = SeatOffer(stored.last_offer.map_or(1, |last| last.0.wrapping_add(1)));
                stored.last_offer = Some(offer);
                let needed = stored.needed_to_replace(holder, &gone);
                let (substitute, holder) = (substitute.clone(), holder.clone());
                stored.offers.push(Offer {
                    number: offer,
                    substitute: substitute.clone(),
                    holder: holder.clone(),
                    agreed: Vec::new(),
                });
                news.announce(AvalonEvent::SeatOffered { offer, substitute, holder, needed });
                Ok(offer)
            })
            .await?;
        Ok(offered.0)
    }

    /// Gives a player's answer to an offer. Says how many more have to agree: 0 if the seat has just
    /// changed hands, and `None` if the offer is now closed.
    ///
    /// The holder's answer decides at once, and the substitute may withdraw by refusing. Otherwise
    /// it takes a majority of the other players who are still in the guild. The substitute is then
    /// sent all that the seat knows, and the open step gets its whole time again. The replaced
    /// player sees only what a spectator does, and may come back to that seat alone.
    ///
    /// # Errors
    /// [`AvalonError::UnknownOffer`], another [`Error::Avalon`] if they have no seat or the game is
    /// not in play, or a failure of the store.
    pub async fn answer_avalon_offer(
        &self,
        guild: &GuildId,
        id: &AvalonId,
        player: &P,
        offer: SeatOffer,
        agrees: bool,
    ) -> Result<Option<usize>, Error<P, T>> {
        let mut gone = self.departed_from_avalon(guild, id).await?;
        gone.retain(|absent| absent != player);
        let answered = self
            .change_avalon::<Option<usize>>(guild, id, &|stored, news| {
                stored.undecided_game()?;
                let place = stored.offers.iter().position(|open| open.number == offer);
                let place = place.ok_or(AvalonError::UnknownOffer)?;
                let mut open = stored.offers.remove(place);
                let is_holder = open.holder == *player;
                if !agrees && (is_holder || open.substitute == *player) {
                    let Offer { substitute, holder, .. } = open;
                    news.announce(AvalonEvent::OfferClosed { substitute, holder });
                    return Ok(None);
                }
                if !stored.players().contains(player) {
                    return Err(MoveError::NotSeated.into());
                }
                open.agreed.retain(|other| other != player && !gone.contains(other));
                open.agreed.extend(agrees.then(|| player.clone()));
                let needed = stored.needed_to_replace(&open.holder, &gone);
                let missing = if is_holder { 0 } else { needed.saturating_sub(open.agreed.len()) };
                if missing == 0 {
                    stored.seat_substitute(open, &gone, news)?;
                } else {
                    stored.offers.insert(place, open);
                }
                Ok(Some(missing))
            })
            .await?;
        Ok(answered.0)
    }
}
