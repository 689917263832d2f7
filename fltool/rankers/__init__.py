"""Spectrum formulas and the ONNX models."""
