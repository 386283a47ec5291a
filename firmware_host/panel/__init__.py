"""The box as a person meets it: keys, menus, pegs, screens and sounds."""
