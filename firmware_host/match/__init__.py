"""From events to state: undo, the match file, the journal and box scores."""
