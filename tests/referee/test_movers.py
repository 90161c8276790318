"""Which piece each track came from."""

from dueltable.referee.motion.movers import movers_of
from dueltable.referee.motion.tracks import Blob, Resting, Sample, Track

WHITE = (60, 60, 60)


def track(first_frame, *blobs):
    made = Track([], WHITE, 1, first_frame / 30, blobs[0].at)
    for frame, blob in enumerate(blobs, first_frame):
        made.add(Sample(frame / 30, blob))
    return made


def test_a_glimpse_of_a_fingertip_is_not_the_flicked_disc():
    missing = {1: Resting(0j, WHITE), 2: Resting(-0.7 + 4j, WHITE, seen_at=2 / 30)}
    places = (-0.2 + 1.6j, -0.2 + 2.9j, -0.2 + 3.26j, *[-0.1 + 3.37j] * 8)
    flicked = track(1, *(Blob(at, WHITE) for at in places))
    falling = (
        Blob(-1 + 4.7j, WHITE),
        Blob(-1.3 + 5.5j, WHITE),
        Blob(-1.6 + 6.2j, WHITE, free=False),
    )
    struck = track(3, *falling)
    fingertip = track(10, Blob(0.3 + 0.3j, WHITE, 0.7, 0.7, free=False))
    movers = movers_of([flicked, struck, fingertip], missing, [2], 11 / 30)
    assert {mover.piece: mover.tracks for mover in movers} == {1: [flicked], 2: [struck]}
