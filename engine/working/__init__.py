"""Working as data: steps, notation, and the writing of numbers and arithmetic."""
