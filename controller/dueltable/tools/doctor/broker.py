"""The broker, and the services on it."""

from collections.abc import Iterator

from dueltable.tools.doctor.broker_probe import BrokerReport
from dueltable.tools.doctor.findings import Check, Finding
from dueltable.tools.doctor.target import Target

BROKER, SERVICES = Check("broker"), Check("services")

_NAGLE_SECONDS = 0.035
_ACCOUNT_REMEDY = (
    "Set DUELTABLE_BROKER to mqtt://USER:PASSWORD@HOST:PORT with the operator's account. "
    "On an installed table, it is in /etc/dueltable/operator.env."
)


def service_remedy(service: str) -> str:
    unit = f"dueltable-{service}"
    return f"See why with `sudo journalctl -u {unit} -n 30`, then: sudo systemctl restart {unit}"


def refuses_account(found: BrokerReport) -> bool:
    return any(word in (found.problem or "").lower() for word in ("authorized", "password"))


def check_broker(found: BrokerReport, *, embedded: bool = False) -> Finding:
    name = "The embedded broker" if embedded else f"The broker at {found.broker}"
    if refuses_account(found):
        who = f'the account "{found.broker.username}"' if found.broker.username else "guests"
        return BROKER.failure(f"{name} refuses {who}.", _ACCOUNT_REMEDY)
    if found.problem:
        return BROKER.failure(
            f"{name} cannot be reached: {found.problem}.",
            "Check the address. On the broker's machine, run `sudo systemctl restart mosquitto`; "
            "if that fails, /var/log/mosquitto/mosquitto.log says why.",
        )
    if found.echo_seconds is None:
        return BROKER.warning(
            f"{name} answers, but this account may not publish for this table.", _ACCOUNT_REMEDY
        )
    summary = f"{name} relays a message and its answer in {found.echo_seconds * 1000:.1f} ms."
    if found.echo_seconds > _NAGLE_SECONDS:
        return BROKER.warning(
            summary,
            "Mosquitto waits 40 ms unless its settings have `set_tcp_nodelay true`. Add that and "
            "restart it. If it is there already, the network is slow: use a cable.",
        )
    return BROKER.ok(summary)


def check_services(target: Target, found: BrokerReport | None) -> Iterator[Finding]:
    if found is None or found.problem:
        reason = "The broker cannot be asked." if found else "The table is not running."
        yield SERVICES.skipped(reason)
        return
    for service in ("daemon", "bridge"):
        if finding := _check_service(target, found, service):
            yield finding


def _check_service(target: Target, found: BrokerReport, service: str) -> Finding | None:
    if found.is_running(service):
        if problem := found.health[service].problem:
            remedy = f"Free some space for {target.files.folder}. Play resumes by itself."
            return SERVICES.failure(f"The {service} says: {problem}", remedy)
        return SERVICES.ok(f"The {service} is running.")
    remedy = service_remedy(service) if target.installed else "Start it with `dueltable run`."
    if found.is_silent(service):
        return SERVICES.failure(f"The {service} is frozen, or lost its power.", remedy)
    if target.installed:
        return SERVICES.failure(f"The {service} is not running.", remedy)
    if service == "bridge" and not (target.has_wires and found.is_running("daemon")):
        return None
    return SERVICES.warning(f"The {service} is not running.", remedy)
