"""The parts of the drop-in for TeX's patgen."""
