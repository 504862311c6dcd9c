from farkle_pi.cli import main

main()
