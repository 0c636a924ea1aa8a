from snapcheck.tooling.cli import main

main()
