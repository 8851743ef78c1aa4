"""`python -m citow`."""

from citow.cli import main

if __name__ == "__main__":
    main()
