import pygame

from dueltable_display.sounds import RATE, TUNES, Speaker, synthesise


def test_every_tune_is_short_audible_and_ends_in_silence():
    for kind, tune in TUNES.items():
        samples = synthesise(tune)
        assert len(samples) < 1.5 * RATE, kind
        assert max(map(abs, samples)) > 10_000, kind
        assert samples[0] == samples[-1] == 0, kind


def test_an_event_is_sounded(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    speaker = Speaker()
    speaker.switch(True)
    speaker.play(["unheard-of"])
    assert not pygame.mixer.get_busy()
    speaker.play(["over"])
    assert pygame.mixer.get_busy()
    speaker.switch(False)


def test_no_audio_device_means_silence(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    speaker = Speaker()
    speaker.switch(True)
    speaker.play(["over"])
    assert not pygame.mixer.get_init()
    assert "cannot be opened" in speaker.output.problem
