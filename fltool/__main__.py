from fltool.cli.main import main

raise SystemExit(main())
