"""The parts of the window. Each shows the state and asks for changes to it."""
