"""The build guide's drawings. Pins come from the pin map and the presets, never from here."""
