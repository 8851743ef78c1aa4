"""Founding a club, joining and leaving it, and its settings."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from citow.server.clubs.model import Club, Member, Visit
from citow.server.errors import Conflict, Invalid, NotFound
from citow.server.model import Player, hashed, new_id, new_token
from citow.server.store.clubs import ClubStore, Edit

MOST_MEMBERS = 150


@contextmanager
def editing(store: ClubStore, visit: Visit) -> Iterator[tuple[Edit, Visit]]:
    """With the visit as it is now, since the club may have changed after the request came in."""
    with store.editing(visit.club.id) as edit:
        yield edit, edit.club.visited_by(visit.me.player_id)


@contextmanager
def organising(store: ClubStore, visit: Visit) -> Iterator[Edit]:
    with editing(store, visit) as (edit, now):
        now.require_organiser()
        yield edit


def found(store: ClubStore, founder: Player, name: str) -> tuple[str, str]:
    """Returns the club's id and its invitation."""
    invitation = new_token()
    club = Club(new_id(), name, hashed(invitation))
    store.add(club, replace(_new_member(founder), is_organiser=True))
    return club.id, invitation


def invited_to(club: Club, invitation: str) -> Club:
    if hashed(invitation) != club.invitation_hash:
        raise NotFound("no-club")
    return club


def join(store: ClubStore, club_id: str, player: Player, invitation: str) -> None:
    """Somebody who comes back gets their old record."""
    with store.editing(club_id) as edit:
        club = invited_to(edit.club, invitation)
        member = _new_member(player)
        known = next((one for one in club.members.values() if one.player_id == player.id), None)
        if known and known.is_current:
            return
        if len(club.current_members) >= MOST_MEMBERS:
            raise Conflict("club-full", limit=MOST_MEMBERS)
        edit.put(replace(member, id=known.id) if known else member)


def renew_invitation(store: ClubStore, visit: Visit) -> str:
    invitation = new_token()
    change_settings(store, visit, invitation_hash=hashed(invitation))
    return invitation


def change_settings(store: ClubStore, visit: Visit, **changes: Any) -> None:
    with organising(store, visit) as edit:
        edit.save(replace(edit.club, **changes))


def set_organiser(store: ClubStore, visit: Visit, member_id: str, is_organiser: bool) -> None:
    with organising(store, visit) as edit:
        member, organisers = edit.club.member(member_id), edit.club.organisers
        if not is_organiser and organisers == [member]:
            raise Conflict("last-organiser")
        for one in organisers:  # one who took over stays an organiser beside the new one
            edit.put(replace(one, is_organiser=True))
        edit.put(replace(member, is_organiser=is_organiser))


def set_away(store: ClubStore, visit: Visit, member_id: str, is_away: bool) -> None:
    with editing(store, visit) as (edit, now):
        if member_id != now.me.id:
            now.require_organiser()
        edit.put(replace(now.club.member(member_id), is_away=is_away))


def remove(store: ClubStore, visit: Visit, member_id: str) -> None:
    """The member leaves, or is removed. The club ends with its last member."""
    with editing(store, visit) as (edit, now):
        if member_id != now.me.id:
            now.require_organiser()
            edit.save(replace(now.club, invitation_hash=None))  # or they could come straight back
        edit.put(replace(now.club.member(member_id), has_left=True, is_organiser=False))
        edit.drop_if_deserted()


def _new_member(player: Player) -> Member:
    if not player.name:
        raise Invalid("no-name")
    return Member(new_id(), player.id, time.time())
