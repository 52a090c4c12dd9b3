from tischrunde.cli import main

main()
