# Installed files keep the build tree's layout, which is how programs find their resources.

INSTALLED_DATA := $(patsubst $(BUILD)/%,%,$(RESOURCES) $(MAN_PAGES) $(COMPLETIONS))
UNIT := lib/systemd/system/ethoduct@.service

.PHONY: install uninstall

install: all
	install -D -t '$(DESTDIR)$(PREFIX)/bin' $(PROGRAMS)
	@for file in $(INSTALLED_DATA); do \
		install -D -m 644 $(BUILD)/$$file '$(DESTDIR)$(PREFIX)'/$$file || exit; done
	sed 's|@PREFIX@|$(PREFIX)|' systemd/ethoduct@.service.in | \
		install -D -m 644 /dev/stdin '$(DESTDIR)$(PREFIX)/$(UNIT)'

uninstall:
	cd '$(DESTDIR)$(PREFIX)' && rm -f $(COMMANDS:%=bin/%) $(INSTALLED_DATA) $(UNIT)
