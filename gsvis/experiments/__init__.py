"""Runs, label draws, trials, sweeps and the papers' figures."""
