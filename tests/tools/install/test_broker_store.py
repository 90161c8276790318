"""A broker's store that a power cut has zeroed must not keep the broker from starting."""

import os

import pytest

from dueltable.bus.address import BrokerAddress
from dueltable.bus.broker import free_port
from dueltable.tools.install.venue import write_venue
from live import TIMEOUT, listens, wait_until
from system import needs_program


def table_settings(stage, port):
    stage.install(port=port)
    settings = (stage / "etc/mosquitto/conf.d/dueltable.conf").read_text()
    return settings.replace(" /etc/", f" {stage.root}/etc/")


def venue_settings(stage, port):
    write_venue(stage.root, BrokerAddress(port=port), ["1"])
    return (stage / "venue.conf").read_text()


def start_as_debian_does(stage, lab, settings):
    folder = stage.put("conf.d/ours.conf", settings).parent
    stage.put("mosquitto.db", "\0" * 4096)
    main = f"persistence true\npersistence_location {stage.root}/\ninclude_dir {folder}\n"
    file = stage.put("mosquitto.conf", main + "user root\n" * (os.geteuid() == 0))
    return lab.spawn(needs_program("mosquitto", "mosquitto"), "-c", file)


@pytest.mark.parametrize("settings_of", [table_settings, venue_settings])
def test_a_zeroed_store_does_not_stop_the_broker(stage, lab, settings_of):
    settings = settings_of(stage, port := free_port())
    without = start_as_debian_does(stage, lab, settings.replace("persistence false", ""))
    assert without.wait(TIMEOUT) != 0
    start_as_debian_does(stage, lab, settings)
    wait_until(lambda: listens(port), "Mosquitto")
