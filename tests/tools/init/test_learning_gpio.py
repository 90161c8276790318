import asyncio

from dueltable.messages.readings import BUTTONS
from dueltable.tools.init.presets import preset_text
from tools.init.builder import QUICK, Builder, panel, sensor, table_of

THREE_BUTTONS = table_of(panel(move=5, ok=6, back=12))


async def test_bouncing_buttons_wired_in_any_order_are_learnt(tmp_path):
    soldered = dict(zip(BUTTONS, [25, 26, 21, 4, 19, 16, 13, 12, 6, 5], strict=True))
    async with Builder(tmp_path, preset_text("buttons")) as builder:
        builder.begin()
        for button, gpio in soldered.items():
            await builder.reads(f"] Press {button.upper()}.")
            builder.pulses(gpio, times=4)
        assert await builder.finished()
    assert builder.wiring() == {button: f"GPIO {gpio}" for button, gpio in soldered.items()}
    assert "Wire each button between its pin and ground" in builder.file.read_text()


async def test_a_taken_input_is_named_and_asked_for_again(tmp_path):
    async with Builder(tmp_path, THREE_BUTTONS) as builder:
        builder.begin()
        await builder.reads("Press MOVE")
        builder.pulses(17)
        await builder.reads("Press OK")
        builder.pulses(17)
        await builder.reads('GPIO 17, which is already panel "shared", button "move"')
        builder.pulses(18)
        await builder.reads("Press BACK")
    assert builder.wiring()["ok"] == "GPIO 18"


async def test_letting_go_of_the_last_button_is_no_answer(tmp_path):
    async with Builder(tmp_path, THREE_BUTTONS) as builder:
        builder.begin()
        await builder.reads("Press MOVE")
        builder.pins.pin(17).drive_low()
        await builder.reads("Press OK")
        builder.pins.pin(17).drive_high()
        builder.pulses(18)
        assert "It is GPIO 18" in await builder.reads("GPIO")


async def test_keys_skip_keep_and_go_back(tmp_path):
    async with Builder(tmp_path, THREE_BUTTONS) as builder:
        builder.begin()
        await builder.reads("Press MOVE")
        builder.pulses(17)
        await builder.reads("Press OK")
        builder.types("b")
        await builder.reads("Press MOVE")
        builder.pulses(18)
        await builder.reads("Press OK")
        builder.types("what?\nk\n")
        assert await builder.finished()
    assert builder.wiring() == {"move": "GPIO 18", "ok": "GPIO 6"}


async def test_the_first_module_to_fire_wins_and_its_polarity_is_learnt(tmp_path):
    toml = table_of(sensor("block-1", gpio=4), sensor("top", "surface", gpio=17), panel(ok=5))
    async with Builder(tmp_path, toml) as builder:
        builder.begin(QUICK._replace(stillness=0.2))
        await builder.reads("Keep the table still")
        builder.pins.pin(22).drive_low()
        await builder.reads("Tap block-1")
        builder.pulses(22)
        builder.pulses(9)
        await builder.reads("above top")
        builder.pulses(9)
        await builder.reads("Press OK")
        builder.pulses(9)
        builder.pulses(27)
        assert await builder.finished()
    assert builder.wiring() == {"block-1": "GPIO 22 inverted", "top": "GPIO 9", "ok": "GPIO 27"}


async def test_an_interrupted_wizard_goes_on_where_it_stopped(tmp_path):
    async with Builder(tmp_path, THREE_BUTTONS) as builder:
        builder.begin()
        await builder.reads("Press MOVE")
        builder.pulses(6)
        await builder.reads("Press OK")
        builder.wizard.cancel()
        await asyncio.wait([builder.wizard])
        assert builder.wiring() == {"move": "GPIO 6", "ok": "GPIO 5", "back": "GPIO 12"}
        assert "is put on GPIO 5. That is a guess" in builder.said[-1]
    async with Builder(tmp_path, builder.file.read_text()) as builder:
        builder.begin()
        assert await builder.reads("Press") == "[1/2] Press OK."


async def test_with_no_keyboard_and_no_taps_it_gives_up(tmp_path):
    async with Builder(tmp_path, THREE_BUTTONS) as builder:
        builder.begin(QUICK._replace(patience=0.05), keyboard=False)
        assert not await builder.finished()
    assert builder.file.read_text() == THREE_BUTTONS
