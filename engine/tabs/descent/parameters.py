"""What descent's parameters are called."""

from dataclasses import dataclass

from engine.fitting.descent.cost import Cost
from engine.working.notation import Notation, Symbol, symbols

INTERCEPT = "(intercept)"


@dataclass(frozen=True)
class Parameters:
    """The names of descent's parameters.

    A parameter's index is its place in a point. A prime marks one that acts on standardized terms.
    """

    cost: Cost
    notation: Notation

    @property
    def keys(self) -> list[str]:
        """How settings name the parameters."""
        return [*self.cost.problem.terms.names, INTERCEPT][: self.cost.size]

    def reported(self, index: int) -> Symbol:
        """In the data's units."""
        names = symbols(self.notation, "descent")
        return names.weight(index, self.cost.terms) if index < self.cost.terms else names.intercept

    def descended(self, index: int) -> Symbol:
        """In the units in which descent runs."""
        symbol = self.reported(index)
        return Symbol(symbol.text + "′", f"{{{symbol.tex}}}'") if self.cost.standardized else symbol

    def meaning(self, index: int) -> str:
        return self.keys[index] if index < self.cost.terms else "intercept"

    def title(self, index: int) -> str:
        return f"{self.reported(index).text} ({self.meaning(index)})"

    def axis_title(self, index: int) -> str:
        if index == self.cost.terms:
            return f"{self.descended(index).text} (intercept)"
        scaled = "standardized" if self.cost.standardized else "weight of"
        return f"{self.descended(index).text} ({scaled} {self.meaning(index)})"
