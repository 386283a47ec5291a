"""From a serial port's bytes to lines."""

import codecs

from hw.inputs import SerialLine

MAX_LINE = 1000
# Noise seldom ends in a line break. After this much quiet it no longer spoils the next line.
QUIET_MS = 1000
NOISE = "that was noise, not text; check the baud rate and the ground wire"
TOO_LONG = f"a line is at most {MAX_LINE:,} characters"


class Lines:
    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._text = ""
        self._refused = False
        self._heard_at = 0

    @property
    def due(self) -> int | None:
        return self._heard_at + QUIET_MS if self._refused else None

    def feed(self, data: bytes, now: int) -> list[SerialLine]:
        if self.due is not None and now >= self.due:
            self._decoder.reset()
            self._refused = False
        if not data:
            return []
        self._heard_at = now
        lines: list[SerialLine] = []
        # CRLF then reads as a line and an empty one, and empty lines are skipped.
        *ended, rest = self._decoder.decode(data).replace("\r", "\n").split("\n")
        for text in ended:
            lines += self._add(text, now)
            if self._text.strip():
                lines.append(SerialLine(self._text, now))
            self._text, self._refused = "", False
        return lines + self._add(rest, now)

    def _add(self, text: str, now: int) -> list[SerialLine]:
        """A line is refused once, as soon as it is known to be bad, since it may never end."""
        if self._refused:
            return []
        self._text += text.replace("\ufeff", "")
        if any(_is_noise(character) for character in text):
            problem = NOISE
        elif len(self._text) > MAX_LINE:
            problem = TOO_LONG
        else:
            return []
        self._text, self._refused = "", True
        return [SerialLine("", now, problem)]


def _is_noise(character: str) -> bool:
    return (
        (character < " " and character != "\t")
        or "\x7f" <= character <= "\x9f"
        or character == "\ufffd"
    )
