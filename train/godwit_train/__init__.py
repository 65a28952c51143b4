"""Trains small language models on Godwit's map questions."""
