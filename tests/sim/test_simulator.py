from random import Random

import pytest
from pymunk import Vec2d

from dueltable.sim.arena import FASTEST, Arena
from dueltable.sim.figures import Cost, Figures
from dueltable.sim.motion import Impact, Motion
from dueltable.sim.noise import NOISES
from dueltable.sim.sensors import SimSensors
from dueltable.sim.simulate import Plan, simulate


@pytest.mark.parametrize("speed", [300, 1500])
def test_a_disc_slides_as_far_as_its_friction_says(speed):
    arena = Arena(3000, 1000, 0, Random(1))
    arena.place("A1", (100, 500))
    arena.flick("A1", Vec2d(speed, 0))
    assert arena.positions["A1"].x - 100 == pytest.approx(speed**2 / (2 * arena.slowing), rel=0.05)


def test_the_hardest_flick_passes_through_no_disc():
    arena = Arena(1000, 1000, 0, Random(1))
    for offset in range(-28, 29, 4):
        arena.place("A1", (100, 500 + offset))
        arena.place("B1", (300, 500))
        motion = arena.flick("A1", Vec2d(FASTEST, 0))
        assert {motion.impacts[0].disc, motion.impacts[0].other} == {"A1", "B1"}
        for disc in ("A1", "B1"):
            arena.remove(disc)


@pytest.mark.parametrize(
    ("noise", "silent"),
    [("clean", 0), ("typical", 0.03 * 0.97 * 0.95), ("harsh", 0.15 * 0.7 * 0.85)],
)
def test_a_firm_clack_goes_unheard_as_often_as_the_noise_says(noise, silent):
    sensors = SimSensors(Plan(0).table_file(), NOISES[noise], Random(1))
    motion = Motion(0.5, [Impact(0.2, "A1", "B1", 2000)])
    unheard = sum(not sensors.of_flick(motion) for _ in range(10_000)) / 10_000
    assert unheard == pytest.approx(silent, abs=0.007)


def test_the_figures_are_shares_of_every_flick():
    costs = [Cost(), Cost(damage=1, silent_error=True, presses=4), Cost(2, 1), Cost(1, 3)]
    report = Figures(turns=2, presses=13, flicks=costs).report()
    names = ("auto", "within_one_press", "silent_errors", "damaging", "auto_damaging")
    assert [report[name] for name in names] == [0.5, 0.75, 0.25, 0.75, 0.3333]
    assert (report["presses_per_turn"], report["by_hand_per_turn"]) == (6.5, 3)


def test_the_same_seed_gives_the_same_figures():
    first, again, other = (simulate(Plan(seed), 1, None) for seed in (5, 5, 6))
    assert first == again and first["flicks"] != other["flicks"]


@pytest.mark.parametrize(
    "plan",
    [
        Plan(2, players=3, noise="harsh"),
        Plan(2, players=3, declare="none"),
        Plan(2, players=6, sensors="panels"),
        Plan(2, sensors="panels"),
        Plan(2, noise="deaf", declare="attacks", options={"friendly_fire": False}),
    ],
)
def test_bots_finish_their_matches(plan):
    assert simulate(plan, 1, None)["finished"] == 1


def test_the_referee_stays_near_its_figures():
    """A short run, so the bounds are wide. docs/figures.md has the long ones."""
    report = simulate(Plan(4), None, 800)
    assert report["auto"] > 0.36 and report["within_one_press"] > 0.88
    assert report["silent_errors"] < 0.01 and 0.4 < report["damaging"] < 0.6
