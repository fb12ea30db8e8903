"""The files that the gate owns: baseline, protocol, accepted findings and local state."""
