"""The algorithms, as plain typed functions."""

import os

# These libraries report usage, or install packages, unless told otherwise before they are imported.
os.environ.update(
    DAGSTER_DISABLE_TELEMETRY="1",
    HF_HUB_DISABLE_TELEMETRY="1",
    OPENVINO_TELEMETRY_OPTOUT="1",
    YOLO_AUTOINSTALL="false",
    YOLO_OFFLINE="true",
)
os.environ.setdefault("HF_HUB_VERBOSITY", "error")
# By default torch's threads spin while they wait, which on a busy machine makes training ten times slower.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
