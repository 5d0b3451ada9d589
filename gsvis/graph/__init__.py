"""Neighbours, edge weights, density and linear solvers."""
