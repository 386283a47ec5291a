"""One report when a part fails, and one when it is back."""

from hw.inputs import Fault, Report

RETRY_MS = 1000


class Health:
    def __init__(self, part: str, report: Report) -> None:
        self._part, self._report = part, report
        self.fault: str | None = None

    def failed(self, text: str) -> None:
        self._set(text)

    def works(self) -> None:
        self._set(None)

    def _set(self, text: str | None) -> None:
        if text != self.fault:
            self.fault = text
            self._report(Fault(self._part, text))
