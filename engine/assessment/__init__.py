"""How far a fit can be trusted: inference, assumptions and influence."""
