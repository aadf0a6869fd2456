"""The working as data: steps, notation, exercises and marking."""
