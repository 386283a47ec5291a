"""What the box says and hears on its serial ports."""
