from dataclasses import dataclass
from typing import Literal

SamplePicture = Literal["histogram", "intervals", "pair", "bias"]


@dataclass(frozen=True)
class InferenceSettings:
    """The Inference tab's choices. Its decimals and confidence level are those of the Least squares tab."""

    term: str = ""  # the one whose weight is worked through; empty for the first
    # Sampling
    shuffle: bool = False
    picture: SamplePicture = "histogram"
    seed: int = 0
