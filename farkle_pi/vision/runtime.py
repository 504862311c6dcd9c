"""One network, run by ONNX Runtime on one thread."""

import os
from importlib.resources.abc import Traversable

import numpy as np

from farkle_pi.support.errors import InvalidInputError
from farkle_pi.vision.net_io import Array

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # It is read as the library loads.

import onnxruntime
from onnxruntime.capi import onnxruntime_pybind11_state as errors

ONLY_FATAL = 4  # Its errors are raised too, so it need not print them.


class Network:
    """The network in an ONNX file. Raises `InvalidInputError` if that cannot be loaded."""

    def __init__(self, file: Traversable) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = ONLY_FATAL
        try:
            self._session = onnxruntime.InferenceSession(
                file.read_bytes(), options, providers=["CPUExecutionProvider"]
            )
        except OSError as error:
            raise InvalidInputError(f"{file}: {error.strerror}") from error
        except (
            errors.InvalidProtobuf,
            errors.InvalidGraph,
            errors.InvalidArgument,
            errors.Fail,
            ValueError,
        ) as error:
            raise InvalidInputError(f"{file}: not a network in ONNX format") from error

    @property
    def answer_shape(self) -> list[object]:
        """The shape of its answer for one picture."""
        return list(self._session.get_outputs()[0].shape[1:])

    def __call__(self, pictures: Array) -> Array:
        return np.asarray(self._session.run(None, {"x": np.ascontiguousarray(pictures)})[0])
