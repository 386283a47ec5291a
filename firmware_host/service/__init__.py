"""The loop that joins the match to the panel, the disk, the serial ports and the web."""
