"""What descent's parameters are called."""

from dataclasses import dataclass

from engine.fitting.descent.cost import Cost
from engine.working.notation import Notation, Symbol, Symbols, numbered, symbols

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

    @property
    def letters(self) -> Symbols:
        return symbols(self.notation, "descent")

    @property
    def scaling(self) -> str:
        """The word for the terms that descent runs on."""
        return (
            "decorrelated" if self.cost.decorrelated else "standardized" if self.cost.standardized else "raw"
        )

    def factor(self, index: int) -> Symbol | None:
        """What a weight multiplies. The intercept has none."""
        cost = self.cost
        return None if index == cost.terms else numbered("z" if cost.standardized else "x", index, cost.terms)

    def reported(self, index: int) -> Symbol:
        """In the data's units."""
        names = self.letters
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
        scaled = self.scaling if self.cost.standardized else "weight of"
        return f"{self.descended(index).text} ({scaled} {self.meaning(index)})"
