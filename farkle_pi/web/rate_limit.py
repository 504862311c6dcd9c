"""A limit on how often something may be sent."""

import time
from collections import deque
from collections.abc import Callable

from starlette.exceptions import HTTPException


class RateLimit:
    """Allows `most` requests in any span of so many seconds. `things` names them in a refusal."""

    def __init__(
        self, most: int, seconds: int, things: str, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._seconds = seconds
        self._refusal = f"Too many {things}: the limit is {most} in {seconds} s"
        self._clock = clock
        self._allowed_at: deque[float] = deque(maxlen=most)

    def count_one(self) -> None:
        """Count a request.

        Raises:
            HTTPException: It is one too many (429). It is then not counted.
        """
        now = self._clock()
        is_full = len(self._allowed_at) == self._allowed_at.maxlen
        if is_full and now - self._allowed_at[0] < self._seconds:
            raise HTTPException(429, self._refusal)
        self._allowed_at.append(now)
