"""Where the `solo` command starts, and `python -m solo`."""

import gc

# Starting up makes many objects and no garbage. Looking for some, then and at exit, is a tenth of a short command.
OBJECTS_BETWEEN_COLLECTIONS = 200_000


def run() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    from solo.cli.main import main

    try:
        main(prog_name="solo")
    finally:
        gc.freeze()


if __name__ == "__main__":
    run()
