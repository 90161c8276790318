"""When the web server's join codes belong on the screen."""

from dueltable.messages.join import Join, JoinSeat
from dueltable_display.view import View


def in_corrections(view: View) -> bool:
    """Their first page only: the later ones are about the match, which must stay in sight."""
    return view.correcting and not (view.prompt and view.prompt.follow_up)


def unasked_codes(invitation: Join, view: View) -> list[JoinSeat]:
    """The seats that are shown by themselves: in the lobby, and as a match opens."""
    if view.correcting:
        return []
    if view.game is None or (view.over and view.prompt and view.prompt.follow_up):
        return list(invitation.seats)
    if view.over:
        people = {player.seat for player in view.players if not player.bot}
        return [code for code in invitation.seats if code.seat in people]
    return [code for code in invitation.seats if invitation.opening and not code.taken]
