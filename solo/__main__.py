"""`python -m solo` is the `solo` command."""

from solo.cli.main import main

main(prog_name="solo")
