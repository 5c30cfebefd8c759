import sys

from refdialog.cli.main import main

sys.exit(main())
