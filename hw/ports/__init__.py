"""Serial ports: lines of text both ways, and a Daktronics scoreboard feed."""
