"""Drivers for buttons, peg sensors, OLED, buzzer and serial lines. They know no games."""
