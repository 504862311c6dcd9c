"""Runs one network on one thread.

ONNX Runtime does it. That has no wheels for the newest Python, where OpenCV's slower one stands in.
"""

import os
from collections.abc import Callable
from importlib.resources.abc import Traversable
from importlib.util import find_spec
from threading import Lock

import cv2
import numpy as np

from farkle_pi.support.errors import InvalidInputError
from farkle_pi.vision.net_io import Array

Network = Callable[[Array], Array]  # from pictures to their answers; any thread may call it
ONLY_FATAL = 4  # Its errors are raised too, so it need not print them.


def _in_onnx_runtime(model: bytes) -> Network:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # It is read as the library loads.
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = ONLY_FATAL
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    return lambda pictures: session.run(None, {"x": np.ascontiguousarray(pictures)})[0]


def _in_opencv(model: bytes) -> Network:
    net, lock = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8)), Lock()

    def answers(pictures: Array) -> Array:
        with lock:
            net.setInput(np.ascontiguousarray(pictures))
            return np.array(net.forward())

    return answers


def load_network(file: Traversable, example: Array) -> tuple[Network, Array]:
    """The network in an ONNX file, and its answer to an example that it must take.

    Raises:
        InvalidInputError: It cannot be loaded, or does not take the example.
    """
    try:
        model = file.read_bytes()
    except OSError as error:
        raise InvalidInputError(f"{file}: {error.strerror}") from error
    try:
        network = (_in_onnx_runtime if find_spec("onnxruntime") else _in_opencv)(model)
        return network, network(example)
    except ImportError:
        raise
    except Exception as error:  # ONNX Runtime's errors have no base of their own.
        raise InvalidInputError(f"{file}: not a network that the reader can run") from error
