"""The parts of the five-step page."""
