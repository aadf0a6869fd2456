"""The mistakes that marking can name."""

from enum import Enum


class Mistake(Enum):
    """A mistake that marking can name. Each has a name, and advice that puts it right."""

    NEW_WEIGHT_USED = "the new slope was used for the intercept", "Both gradients use the old values."
    HALF_FORGOTTEN = "the ½ was forgotten", "J is half the MSE, and the ½ cancels the 2 in its gradients."
    SSE_FOR_COST = "the SSE was given for J", "Divide it by twice the number of rows."
    OLD_COST = "the old line was scored again", "Work out fresh errors from the updated line."
    SIGN_FLIPPED = "the sign was flipped", "Check which way round the subtraction goes."
    MINUS_LOST = "a minus sign was lost", "A negative number keeps its sign when it is multiplied or added."
    STEPPED_UPHILL = "the sign was flipped", "Subtract the step, to go against the gradient and downhill."
    RATE_FORGOTTEN = "the learning rate was left out", "Multiply the gradient by it before subtracting."
    START_FORGOTTEN = "the old value was left out", "The step is taken from where the parameter was."
    GRADIENTS_SWAPPED = "the two gradients were swapped", "Only the slope's has each error multiplied by x."
    X_AND_Y_SWAPPED = "x and y were swapped", "x is the feature, and y is what is predicted."
    UPSIDE_DOWN = "the fraction is upside down", "Check which number goes on top."
    NOT_CENTRED = "the means were not subtracted", "Take each value from its mean before multiplying."
    NOT_AVERAGED = "the sum was not averaged", "Divide it by the number of rows."
    AVERAGED = "the sum was averaged", "This line is a plain total."
    N_MINUS_ONE = "n − 1 was used for n", "These averages divide by the number of rows itself."
    SQUARED_AFTER_ADDING = "the sum was squared", "Square each number first, then add."
    MULTIPLIED_AFTER_ADDING = "the two sums were multiplied", "Multiply each x by its y first, then add."
    NOT_SQUARED = "the squaring was left out", "Square each number before adding."
    NEGATIVE_SQUARE = "a square came out negative", "A negative number squared is positive."
    SIGNS_KEPT = "the signs were kept", "Take absolute values, or the numbers cancel."
    MSE_FOR_RMSE = "the MSE was given for the RMSE", "Take its square root."
    RMSE_FOR_MSE = "the RMSE was given for the MSE", "The MSE has no square root."
    ROOT_OF_SUM = "the sum was not averaged", "Take the root of the MSE, not of the sum of squares."
    UNEXPLAINED_SHARE = "this is the share left unexplained", "Subtract it from 1."
    INTERCEPT_NOT_COUNTED = "n − k was used for n − k − 1", "The intercept uses up a row too."
    R2_SQUARED = "R² was squared again", "The number given is already R²."
    INTERCEPT_FORGOTTEN = "the intercept was left out", "Add it to the products."
    PARAMETERS_SWAPPED = "the slope and the intercept were swapped", "The slope is the one that multiplies x."
    ADDED_FOR_MULTIPLIED = "the numbers were added", "A weight multiplies its feature."
    INTERCEPT_PENALIZED = "the intercept was penalized", "Only the weights go into a penalty."
    PENALTIES_SWAPPED = "ridge and lasso were swapped", "Ridge adds squares, and the lasso absolute values."
    ALPHA_FORGOTTEN = "α was left out", "Multiply the penalty by α."
    SSE_FORGOTTEN = "the SSE was left out", "The objective is the SSE plus the penalty."
    ALPHA_ON_EVERYTHING = "α multiplied the SSE too", "It multiplies the penalty alone."
    WRONG_UNITS = "the digits are right, but not the units", "Keep to the units of the numbers given."
    PERCENT_SIGN = "a percentage was given without its sign", "Divide it by 100, or type the %."

    def __init__(self, title: str, advice: str) -> None:
        self.title, self.advice = title, advice
