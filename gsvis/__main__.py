from gsvis.cli import main

raise SystemExit(main())
