"""Every drawing, by file name."""

from dueltable.table_file.loader import parse_table
from dueltable.table_file.pin_map import pin_map
from dueltable.tools.init.presets import PRESETS, preset_text
from tools.drawings import circuits, nodes, pi_header, woodwork


def drawings() -> dict[str, str]:
    tables = {name: parse_table(preset_text(name)) for name in PRESETS}
    pins = pin_map()
    sheets = {
        "pi-buttons": pi_header.wiring("buttons", tables["buttons"]),
        "pi-gpio": pi_header.wiring("gpio", tables["gpio"]),
        "sensor-nodes": nodes.sensor_nodes(tables["full"], pins),
        "panel-node": nodes.panel_node(tables["full"], pins),
        "piezo-circuit": circuits.piezo(pins),
        "beam-circuit": circuits.beam(pins),
        "edge-tray": woodwork.edge_tray(),
        "block-socket": woodwork.block_socket(),
        "block-overhead": woodwork.block_overhead(),
        "camera-mount": woodwork.camera_mount(tables["full"]),
    }
    return {f"{name}.svg": drawing.svg() for name, drawing in sheets.items()}
