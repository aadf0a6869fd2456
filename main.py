"""Starts Regression Lab, exactly as the `regression-lab` command does."""

from gui.command import main

if __name__ == "__main__":
    raise SystemExit(main())
