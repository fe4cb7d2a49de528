"""Ways to question a run: what the teaching pages compute."""
