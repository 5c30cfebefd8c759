# colcon does not look inside a package, so it would miss refdialog_interfaces.
build: {base-paths: [., refdialog_interfaces]}
list: {base-paths: [., refdialog_interfaces]}
test: {base-paths: [., refdialog_interfaces]}
